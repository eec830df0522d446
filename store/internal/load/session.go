package load

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/forgotten"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/logs"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// session is a transaction that changes one table.
type session struct {
	tx    *db.Tx
	table *tables.Table
	rows  *logs.Writer
	// masker keeps the names of forgotten runners out of what is stored.
	masker *forgotten.Masker
	// firstLoad is the lowest id that a load of this session can have.
	firstLoad int64
	// hasUpgraded is set if the table has loads from before format 9.
	hasUpgraded bool
	// explains is set in a dry run, whose results and questions give their reasons.
	explains bool
	// counted is the table's size, or nil if that has changed since it was last counted.
	counted *tableSize
}

type tableSize struct {
	rows int64
	// unmatched counts the visits that match no page.
	unmatched int64
}

// inSession calls change with a session for a table.
func inSession(t *db.Tx, table *tables.Table, change func(*session) error) (err error) {
	s := &session{tx: t, table: table, rows: logs.NewWriter(t, table)}
	s.firstLoad, err = ledger.NextID(t)
	if err != nil {
		return err
	}
	s.hasUpgraded, err = ledger.HasUpgraded(t, table)
	if err != nil {
		return err
	}
	s.masker, err = newMasker(t)
	if err != nil {
		return err
	}
	if err := change(s); err != nil {
		return err
	}
	return s.rows.Close()
}

// store stores one file.
func (s *session) store(f *file) (api.Loaded, error) {
	if err := s.hideForgotten(f); err != nil {
		return api.Loaded{}, err
	}
	result := f.result()
	var err error
	switch {
	case f.isForgotten:
		result.Format = ""
	case f.fault != nil:
		err = f.fault
	case f.upgraded != nil:
		err = reportUpgraded(s, f, &result)
	case s.table.IsCatalogue():
		err = storeCatalogue(s, f, &result)
	case s.table == tables.Diary:
		err = storeDiary(s, f, &result)
	default:
		err = storeAndCorrect(s, f, &result)
	}
	if db.IsConstraint(err) {
		return result, f.refusal(problem.Problem{
			Cause: "a row breaks a rule that was added to the database: " + err.Error(),
			Remedies: []problem.Remedy{
				problem.WithFlag("mend the file, or leave such rows out with", "where", "HEADER!=VALUE"),
			},
		})
	}
	if err != nil {
		f.nameSheetIn(err)
		return result, err
	}
	if err := ledger.SetVacated(s.tx, f.version.Path, false); err != nil {
		return result, err
	}
	if result.ID != 0 {
		result.Warnings = slices.Concat(f.named(f.Notes...), result.Warnings)
		s.counted = nil
		if err := recordZone(s.tx, f); err != nil {
			return result, err
		}
	}
	size, err := s.size()
	result.Total, result.Unmatched = size.rows, size.unmatched
	return result, err
}

// log returns the table with the record of its loads, for rows that have some fields.
func (s *session) log(fields []tables.Field) ledger.Log {
	return ledger.Log{Tx: s.tx, Table: s.table, Writer: s.rows, Fields: fields}
}

// catalogue returns the table itself if it is a catalogue, or else the log's catalogue, which may be nil.
func (s *session) catalogue() *tables.Table {
	if s.table.IsCatalogue() {
		return s.table
	}
	return s.table.Catalogue
}

func (s *session) size() (size tableSize, err error) {
	if s.counted != nil {
		return *s.counted, nil
	}
	size.unmatched, err = catalogue.Unmatched(s.tx, s.catalogue())
	if err != nil {
		return size, err
	}
	if s.table.IsCatalogue() {
		size.rows, err = catalogue.Count(s.tx, s.table)
	} else {
		size.rows, err = s.rows.Count()
	}
	s.counted = &size
	return size, err
}
