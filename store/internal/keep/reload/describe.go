package reload

import (
	"encoding/json"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
)

// Describe fills in what a version says of its rows: those of a file from a position on.
// unended says that the last had no line end.
func (v *Version) Describe(file *checked.Rows, from int64, unended bool) error {
	v.Rows, v.Span, v.RowsDigest, v.Unended = file.Count-from, Span{}, 0, ""
	var rises, falls bool
	var lastDay cell.Day
	for r, err := range rowsOf(file, from) {
		if err != nil {
			return err
		}
		if r.ID == from {
			v.OnlyWho, v.FirstRow = int64(r.Who), int64(mix(r.key(marks|what|amount), uint64(r.Day)))
		}
		if int64(r.Who) != v.OnlyWho {
			v.OnlyWho = 0
		}
		v.RowsDigest += int64(mix(r.key(marks|values)+uint64(r.Day), uint64(r.Detail)<<32|uint64(r.Own)))
		v.add(r)
		if r.Day != 0 && r.Day != lastDay {
			rises, falls = rises || lastDay != 0 && r.Day > lastDay, falls || r.Day < lastDay
			lastDay = r.Day
		}
		if unended && r.ID == file.Count-1 {
			text, _ := json.Marshal(r)
			v.Unended = string(text)
		}
	}
	v.InOrder = !rises || !falls
	return nil
}
