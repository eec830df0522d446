package fields

import (
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/tables"
)

// ParseText returns a cell as a field of text stores it. A name or a page's code must not be blank. It does not turn an
// address into a page's code, since flags decide how that is done.
func ParseText(f *tables.Field, b []byte) (string, error) {
	if f.Type == tables.Name {
		return cell.Name(b)
	}
	text, err := cell.Text(b)
	if err != nil {
		return "", err
	}
	if text == "" && f.Type == tables.Page {
		return "", cell.ErrBlank
	}
	return text, nil
}
