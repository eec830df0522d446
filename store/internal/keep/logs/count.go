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

// CountByWho counts rows by the spelling of their kiosk or runner, or all under "" if the log has neither. It counts
// the rows of some loads, which must lie in a range of ids. If loads is nil, it counts every row.
func CountByWho(t *db.Tx, log *totals.Log, loads []int64, ids IDs, today string) (map[string]*RowCount, error) {
	who := log.Columns[0]
	if log == totals.Visits {
		who = "''"
	}
	query := "SELECT " + who + ", date FROM " + log.Name
	if loads != nil {
		query += " WHERE " + ids.ofLoads(loads)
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
