package logs

import (
	"encoding/json"
	"fmt"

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

// condition returns SQL that is true of the chosen rows, and false of all others.
func (c *Chosen) condition() string {
	isShared := "+id IN (SELECT value FROM json_each('" + db.JSON(c.Shared) + "'))"
	return "((" + c.IDs.ofLoads(c.Loads) + ") IS TRUE OR " + isShared + ")"
}

// Counter counts a log's rows by the spelling of their kiosk or runner, or all under "" if the log has neither.
type Counter struct {
	Tx    *db.Tx
	Log   *totals.Log
	Today string
}

// All counts every row.
func (c Counter) All() (map[string]*RowCount, error) { return c.count([]IDs{AllIDs}, "true") }

// Chosen counts the chosen rows that are within some ranges, which may overlap.
func (c Counter) Chosen(chosen *Chosen, within []IDs) (map[string]*RowCount, error) {
	return c.count(within, chosen.condition())
}

// Others counts the rows within some ranges that are not chosen.
func (c Counter) Others(chosen *Chosen, within []IDs) (map[string]*RowCount, error) {
	return c.count(within, "NOT "+chosen.condition())
}

func (c Counter) count(within []IDs, condition string) (map[string]*RowCount, error) {
	who := c.Log.Columns[0]
	if c.Log == totals.Visits {
		who = "''"
	}
	ranges, err := json.Marshal(merged(within))
	if err != nil {
		return nil, err
	}
	query := fmt.Sprintf(`
		SELECT %s, date
		FROM (SELECT value ->> 'First' AS tally_first, value ->> 'Last' AS tally_last FROM json_each(?))
		CROSS JOIN %s ON id BETWEEN tally_first AND tally_last
		WHERE %s`, who, c.Log.Name, condition)
	// SQLite would sort the rows to group them, which takes several times as long.
	counts := map[string]*RowCount{}
	err = c.Tx.Scan(query, []db.Value{db.Str(string(ranges))}, func(r db.Row) bool {
		count := counts[string(r.Bytes(0))]
		if count == nil {
			count = &RowCount{}
			counts[r.Text(0)] = count
		}
		count.add(r.Bytes(1), c.Today)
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
