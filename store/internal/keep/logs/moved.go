package logs

import (
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
)

//go:fix inline
type Tally = RowCount

//go:fix inline
func TallyByWho(t *db.Tx, log *totals.Log, loads []int64, ids IDs, today string) (map[string]*RowCount, error) {
	return CountByWho(t, log, loads, ids, today)
}
