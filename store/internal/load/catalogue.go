package load

import (
	"database/sql"

	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/stage"
)

// storeCatalogue loads a list of flavors or pages. It takes effect whether or not it was seen before.
func storeCatalogue(s *session, f *file, r *Result) error {
	r.warn(f.cutLines(&overlap.Plan{})...)
	last, err := ledger.Latest(s.tx, s.table, f.path)
	if err != nil {
		return err
	}
	r.Completed, err = withdrawFragment(s, f, last.ID)
	if err != nil {
		return err
	}
	entries, changes, err := stageEntries(s, f.Rows, r)
	if err != nil || entries == 0 || !changes && f.mode != Again {
		r.Known = entries
		return err
	}
	entry := ledger.Entry{Path: f.path, Format: r.Format, Rows: entries, BadRows: r.Bad}
	grown, err := catalogue.Covers(s.tx, s.table, last.ID)
	if err != nil {
		return err
	}
	if grown {
		entry.Continues = last.ID
	}
	r.Added = entries
	r.ID, err = ledger.Add(s.tx, s.table, entry)
	if err != nil {
		return err
	}
	if err := catalogue.Apply(s.tx, s.table, r.ID); err != nil {
		return err
	}
	r.warn(f.badRowWarnings(0)...)
	print := &overlap.Print{Load: r.ID, Series: r.ID, Name: f.origin().Name, OpenLine: f.Open.Line, OpenText: f.Open.Text}
	extras := ledger.Extras{Flags: f.flags(), FirstRow: 1, Catalogue: catalogueDigest(f.Rows), OpenEntry: f.Open.Entry}
	return ledger.AddPrint(s.tx, print, extras)
}

// stageEntries readies a catalogue's entries for catalogue.Apply, and reports whether they are worth a load.
func stageEntries(s *session, rows *stage.Rows, r *Result) (entries int64, changes bool, err error) {
	staged, err := catalogue.Stage(s.tx, s.catalogue(), rows)
	if err != nil {
		return 0, false, err
	}
	r.warn(staged.Warnings...)
	// A new list claims even entries that other files gave, so that they outlast the unloading of those.
	known, err := ledger.HasCatalogue(s.tx, rows.RecordSum)
	return staged.Entries, staged.Differs || !known, err
}

// withdrawFragment takes back the entry that a load read from a line which the file now shows to have been cut off.
func withdrawFragment(s *session, f *file, load int64) (withdrawn bool, err error) {
	cut, err := ledger.FragmentOf(s.tx, load)
	if err != nil || cut.Line == 0 {
		return false, err
	}
	if line, err := f.TextAt(stage.Place{Line: cut.Line}); err != nil || !overlap.Completes(line, cut.Text) {
		return false, err
	}
	if err := ledger.ForgetEntry(s.tx, load); err != nil {
		return false, err
	}
	if err := catalogue.WithdrawEntry(s.tx, s.table, load, cut.Entry); err != nil {
		return false, err
	}
	return true, catalogue.Prune(s.tx, ledger.Besides(load))
}

// catalogueDigest returns what a catalogue's entries are recognised by, or NULL for none.
func catalogueDigest(entries *stage.Rows) sql.NullInt64 {
	if entries == nil {
		return sql.NullInt64{}
	}
	return sql.NullInt64{Int64: int64(entries.RecordSum), Valid: true}
}
