package logs

import (
	"fmt"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/stage"
	"github.com/tally/tally/store/internal/totals"
)

// Records passes on the rows that some loads have in a range of ids, in order, until use returns
// false: those dated in a span or, if that is zero, all. They have their stored values alone.
func Records(t *db.Tx, log *dataset.Table, loads []int64, ids IDs, span cell.Span, use func(stage.Record) bool) error {
	from, condition := "main."+log.Name+" AS log", fmt.Sprintf("log.id BETWEEN %d AND %d", ids.First, ids.Last)
	if span != (cell.Span{}) {
		from, condition = totals.Rows(log, calendar.Period{Since: span.First.String(), Until: span.Last.String()})
		condition += " AND " + totals.Within(ids.First, ids.Last)
	}
	query := fmt.Sprintf("SELECT log.id, log.load_id, log.%s, log.%s, coalesce(log.%s, %d), log.date FROM %s WHERE %s AND +log.load_id IN (SELECT value FROM json_each(?))",
		log.Texts[0].Name, log.Texts[1].Name, log.Amount.Name, stage.Unknown, from, condition)
	hashes := [2]map[string]uint64{{}, {}}
	hash := func(part int, text []byte) uint64 {
		h, known := hashes[part][string(text)]
		if !known {
			h = stage.TextHash(&log.Texts[part], string(text))
		}
		if !known && len(hashes[part]) < 10_000 {
			hashes[part][string(text)] = h
		}
		return h
	}
	return t.Scan(query, []db.Value{db.Str(db.JSON(loads))}, func(r db.Row) bool {
		record := stage.NewRecord(hash(0, r.Bytes(2)), hash(1, r.Bytes(3)), r.Int(4), cell.ISODay(r.Bytes(5)))
		record.At, record.Load = r.Int(0), r.Int(1)
		return use(record)
	})
}

// IDsByLoad returns the range of each load's ids. It reads the whole log.
func IDsByLoad(t *db.Tx, log *dataset.Table) (map[int64]IDs, error) {
	ids := map[int64]IDs{}
	return ids, t.Scan("SELECT load_id, min(id), max(id) FROM "+log.Name+" WHERE load_id IS NOT NULL GROUP BY load_id", nil, func(r db.Row) bool {
		ids[r.Int(0)] = IDs{r.Int(1), r.Int(2)}
		return true
	})
}
