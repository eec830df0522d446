package ledger

import (
	"fmt"

	"github.com/tally/tally/store/api"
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
func (l Log) Near(span match.Span, path string, withoutKind int) ([]*reload.Version, error) {
	kinds := []int64{0}
	for kind := 1; kind <= reload.MostKinds; kind++ {
		if kind != withoutKind {
			kinds = append(kinds, int64(kind))
		}
	}
	const hasADay = "last >= max(?3, 1) AND first <= ?4"
	ids := `
		SELECT id FROM tally_versions
		WHERE table_name = ?1 AND fingerprinted IN (SELECT value FROM json_each(?5)) AND ` + hasADay + `
		UNION ALL
		SELECT id FROM tally_versions WHERE id IN (` + latestAtPath + `) AND (` + hasADay + ` OR (undated > 0 AND ?6))`
	if span.Undated > 0 {
		ids += fmt.Sprintf(`
			UNION ALL
			SELECT * FROM (
			  SELECT id FROM tally_versions
			  WHERE table_name = ?1 AND fingerprinted = 0 AND last = 0 AND first = 0
			  ORDER BY id DESC
			  LIMIT %d
			)`, mostUndated)
	}
	days := span.WholeDays()
	return db.All[*reload.Version](l.Tx, selectVersions+"WHERE id IN ("+ids+") ORDER BY id",
		l.Table.Name, path, days.First, days.Last, db.JSON(kinds), span.Undated > 0)
}

// Of implements reload.History.
func (l Log) Of(export int64, span match.Span) ([]*reload.Version, error) {
	ids := `
		SELECT id FROM tally_versions WHERE export = ?1 AND last >= max(?2, 1) AND first <= ?3
		UNION ALL
		SELECT max(id) FROM tally_versions WHERE export = ?1`
	if span.Undated > 0 {
		ids += " UNION ALL SELECT id FROM tally_versions WHERE export = ?1 AND undated > 0"
	}
	days := span.WholeDays()
	query := selectVersions + "WHERE id IN (" + ids + ") ORDER BY id"
	return db.All[*reload.Version](l.Tx, query, export, days.First, days.Last)
}

// HasOtherPaths implements reload.History.
func (l Log) HasOtherPaths(v *reload.Version) (bool, error) {
	// Before format 10, any two files that shared most of their rows became one export. So any other path counts.
	return db.One[bool](l.Tx, `
		SELECT EXISTS (
		  SELECT 1 FROM tally_versions
		  WHERE export = ?1 AND path <> ?2 AND +load_id > 0
		    AND (id > (SELECT min(id) FROM tally_versions WHERE export = ?1 AND path = ?2) OR last > ?3 OR ?4)
		)`, v.Export, v.Path, match.EndOf(v.Last.Day()), v.PredatesFormat10())
}

// Overwritten implements reload.History.
func (l Log) Overwritten(export int64, file *reload.Version) (*reload.Version, error) {
	found, err := db.All[*reload.Version](l.Tx, selectVersions+`
		WHERE export = ?1 AND path = ?2 AND path <> '' AND (sets, filters) = (?3, ?4) AND (sheet IN ('', ?5) OR ?5 = '')
		  AND (site IN ('', ?6, ?7) OR ?6 = '')
		ORDER BY id DESC
		LIMIT 1`, export, file.Path, file.Sets, file.Filters, file.Sheet, file.NamedSite(), api.AutoSite)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}
