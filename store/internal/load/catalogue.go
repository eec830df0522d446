package load

import (
	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/ledger"
)

// storeCatalogue loads a list of flavors or pages. It takes effect whether or not it was seen before.
func storeCatalogue(s *session, f *file, r *Result) error {
	r.warn(f.cutLines(nil)...)
	entries, err := catalogue.Stage(s.tx, s.table, f.Rows)
	if err != nil {
		return err
	}
	r.warn(entries.Warnings...)
	replaced, err := replacedLists(s, f)
	if err != nil {
		return err
	}
	if r.TakenBack, err = catalogue.CountUnstaged(s.tx, s.table, replaced); err != nil {
		return err
	}
	if entries.Entries == 0 || !entries.IsNews && r.TakenBack == 0 && f.options.Mode != api.Again {
		r.Known, r.TakenBack = entries.Entries, 0
		return nil
	}
	r.Added = entries.Entries
	r.warn(f.badRowWarnings(0)...)
	if r.ID, err = ledger.Add(s.tx, s.table, ledger.Entry{Path: f.version.Path, Format: r.Format, Rows: r.Added, BadRows: r.Bad}); err != nil {
		return err
	}
	if err := catalogue.Apply(s.tx, s.table, r.ID, replaced); err != nil {
		return err
	}
	f.version.Load = r.ID
	if err := ledger.AddVersion(s.tx, s.table, &f.version, nil); err != nil || r.TakenBack == 0 {
		return err
	}
	return catalogue.Prune(s.tx, ledger.Besides(replaced...))
}

// replacedLists returns the loads whose entries go if the file lacks them: under Replace, those of
// its path; and otherwise one whose last line had no line end, if the file has grown from it.
func replacedLists(s *session, f *file) ([]int64, error) {
	if f.options.Mode == api.Replace {
		last, err := replaced(s, f)
		if last == nil {
			return nil, err
		}
		return ledger.LoadsFrom(s.tx, s.table, last.Path, last.Scope)
	}
	grown, err := grownFrom(s, f)
	if grown == nil || grown.Unended == "" || !f.version.Overwrites(grown) || f.readsAnew(grown) {
		return nil, err
	}
	return []int64{grown.Load}, nil
}
