package logs

import (
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
)

// RowCount is how many rows a kiosk or runner has, and how recent they are.
type RowCount struct {
	Rows int64
	// LastDate is the last of their dates that is not in the future, or "".
	LastDate string
	// IsDated is set if any has a date, even one in the future.
	IsDated bool
}

// Chosen are some of a log's rows: those of Loads, which must lie within IDs, and those whose ids are in Shared.
type Chosen struct {
	Loads  []int64
	IDs    IDs
	Shared []int64
}

// CountByWho counts rows by the spelling of their kiosk or runner, or all under "" if the log has neither. If chosen is
// nil, it counts every row.
func CountByWho(t *db.Tx, log *totals.Log, chosen *Chosen, today string) (map[string]*RowCount, error) {
	who := log.Columns[0]
	if log == totals.Visits {
		who = "''"
	}
	everyRow := "SELECT " + who + ", date FROM " + log.Name
	query := everyRow
	if chosen != nil {
		query += " WHERE " + chosen.IDs.ofLoads(chosen.Loads)
	}
	if chosen != nil && len(chosen.Shared) > 0 {
		isShared := "id IN (SELECT value FROM json_each('" + db.JSON(chosen.Shared) + "'))"
		query += " UNION ALL " + everyRow + " WHERE " + isShared
	}
	// SQLite would sort the rows to group them, which takes several times as long.
	counts := map[string]*RowCount{}
	err := t.Scan(query, nil, func(r db.Row) bool {
		count := counts[string(r.Bytes(0))]
		if count == nil {
			count = &RowCount{}
			counts[r.Text(0)] = count
		}
		count.add(r.Bytes(1), today)
		return true
	})
	return counts, err
}

// add counts a row, whose date may be empty.
func (c *RowCount) add(date []byte, today string) {
	c.Rows++
	if len(date) > 0 {
		c.IsDated = true
	}
	if string(date) > c.LastDate && string(date) <= today {
		c.LastDate = string(date)
	}
}
