package ledger

import (
	"fmt"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/logs"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/tables"
)

// Log is one of the three logs, with the record of its loads.
// It has the methods of reload.History that read the database.
type Log struct {
	Tx     *db.Tx
	Table  *tables.Table
	Writer *logs.Writer
	// Fields are those of the file in hand, which may fill columns of the user's.
	Fields []tables.Field
}

// Near implements reload.History.
func (l Log) Near(span match.Span, path string) ([]*reload.Version, error) {
	days := span.WholeDays()
	ids := "SELECT id FROM tally_versions WHERE table_name = ?1 AND last >= max(?3, 1) AND first <= ?4"
	if span.Undated > 0 {
		ids += fmt.Sprintf(`
			UNION ALL
			SELECT * FROM (
			  SELECT id FROM tally_versions WHERE table_name = ?1 AND last = 0 AND first = 0 ORDER BY id DESC LIMIT %d
			)
			UNION ALL
			SELECT id FROM tally_versions WHERE undated > 0 AND id IN (%s)`, mostUndated, latestAtPath)
	}
	query := selectVersions + "WHERE id IN (" + ids + ") ORDER BY id"
	return db.All[*reload.Version](l.Tx, query, l.Table.Name, path, days.First, days.Last)
}

// Of implements reload.History.
func (l Log) Of(export int64, span match.Span) ([]*reload.Version, error) {
	days := span.WholeDays()
	ids := `
		SELECT id FROM tally_versions WHERE table_name = ?1 AND last >= max(?3, 1) AND first <= ?4 AND +source = ?2
		UNION ALL
		SELECT max(id) FROM tally_versions WHERE source = ?2`
	if span.Undated > 0 {
		ids += " UNION ALL SELECT id FROM tally_versions WHERE source = ?2 AND undated > 0"
	}
	query := selectVersions + "WHERE id IN (" + ids + ") ORDER BY id"
	return db.All[*reload.Version](l.Tx, query, l.Table.Name, export, days.First, days.Last)
}

// Overwritten implements reload.History.
func (l Log) Overwritten(export int64, file *reload.Version) (*reload.Version, error) {
	found, err := db.All[*reload.Version](l.Tx, selectVersions+`
		WHERE source = ?1 AND path = ?2 AND path <> '' AND (sets, filters) = (?3, ?4) AND (sheet IN ('', ?5) OR ?5 = '')
		ORDER BY id DESC
		LIMIT 1`, export, file.Path, file.Sets, file.Filters, file.Sheet)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}
