package load

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/read/columns"
)

// This file has an export that was first loaded before format 10 go on being read from the columns that were chosen
// then, until it is replaced. That reading is called unrevised. The revised one may take a column of words in place of
// one of codes, or find a date where there was none. Its rows would not match the stored ones, and so would raise a
// question or count twice.

// keepEarlierColumns reads again each of some files that continues such an export.
func (r *reading) keepEarlierColumns(t *db.Tx, files []*file) error {
	for _, f := range files {
		if f.fault != nil || f.Revisions == (columns.Revisions{}) || f.options.Mode == api.Replace {
			continue
		}
		continues, err := continuesUnrevised(t, f)
		if err != nil {
			return err
		}
		if continues {
			f.parsed.Columns.Unrevised = true
			r.readAgain(f)
		}
	}
	return nil
}

// continuesUnrevised reports whether a file's export is read unrevised. It goes by the last version with the file's
// headers. Failing that it looks for one from before format 10, of which the headers are not known.
func continuesUnrevised(t *db.Tx, f *file) (bool, error) {
	latest, err := ledger.LastWithHeaders(t, f.table, &f.version, f.Headers, f.UnrevisedHeaders)
	if err != nil {
		return false, err
	}
	if len(latest) > 0 {
		return latest[0].Headers == f.UnrevisedHeaders, nil
	}
	earlier, err := ledger.LastWithHeaders(t, f.table, &f.version, 0)
	if err != nil || !slices.ContainsFunc(earlier, f.mayBeUnrevised) {
		return false, err
	}
	if f.Revisions.Code == "" {
		return true, nil
	}
	stored, err := names.InUse(t, f.Revisions.CodeField)
	isCode := func(name string) bool { return cell.Key(name) == cell.Key(f.Revisions.Code) }
	return slices.ContainsFunc(stored, isCode) || earlier[0].HasPathOf(&f.version), err
}

// mayBeUnrevised reports whether a version from before format 10 may be an earlier one of the file's export.
func (f *file) mayBeUnrevised(v *reload.Version) bool {
	hasDates := v.First != 0
	if f.Revisions.JoinsDate && hasDates {
		return false
	}
	return v.HasPathOf(&f.version) || v.Reading == f.version.Reading
}
