package logs

import (
	"fmt"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
)

// Tally is how many rows a kiosk or runner has, and the last of their dates that is not in the future.
type Tally struct {
	Rows     int64
	LastDate string
	IsDated  bool
}

// TallyByWho counts rows by the spelling of their kiosk or runner, or all under "" if the log
// has neither. It takes those of some loads in a range of ids or, if loads is nil, all.
func TallyByWho(t *db.Tx, log *totals.Log, loads []int64, ids IDs, today string) (map[string]*Tally, error) {
	who, condition := "''", "true"
	if len(log.Columns) > 1 {
		who = log.Columns[0]
	}
	if loads != nil {
		condition = fmt.Sprintf("id BETWEEN %d AND %d AND +load_id IN (SELECT value FROM json_each('%s'))", ids.First, ids.Last, db.JSON(loads))
	}
	// SQLite would sort the rows to group them, which takes several times as long.
	tallies := map[string]*Tally{}
	return tallies, t.Scan("SELECT "+who+", date FROM "+log.Name+" WHERE "+condition, nil, func(r db.Row) bool {
		tally := tallies[string(r.Bytes(0))]
		if tally == nil {
			tally = &Tally{}
			tallies[r.Text(0)] = tally
		}
		tally.Rows++
		date := r.Bytes(1)
		tally.IsDated = tally.IsDated || len(date) > 0
		if string(date) > tally.LastDate && string(date) <= today {
			tally.LastDate = string(date)
		}
		return true
	})
}
