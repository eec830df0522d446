package ledger

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/logs"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/internal/tables"
)

// This file reads stored rows as their files had them, whatever was edited by hand or by another export since.

// Rows implements reload.History.
func (l Log) Rows(versions []*reload.Version, span match.Span) iter.Seq2[*match.Row, error] {
	return func(yield func(*match.Row, error) bool) {
		loads, ids := loadsOf(versions)
		queries, err := l.queriesFor(loads, ids, span)
		if err != nil {
			yield(nil, err)
			return
		}
		reducer := rowReducer{fields: l.Fields}
		for _, query := range queries {
			wantsMore := true
			err := l.Tx.Scan(query, []api.Value{db.Str(db.JSON(loads))}, func(r db.Row) bool {
				wantsMore = yield(reducer.reduce(r), nil)
				return wantsMore
			})
			if !wantsMore {
				return
			}
			if err != nil {
				yield(nil, err)
				return
			}
		}
	}
}

// loadsOf returns the loads of some versions, and the ids that bound the rows which those added.
func loadsOf(versions []*reload.Version) (loads []int64, ids logs.IDs) {
	ids = logs.NoIDs
	for _, v := range versions {
		if v.Load != 0 {
			loads = append(loads, v.Load)
		}
		ids = ids.Joined(logs.IDs{First: v.FirstID, Last: v.LastID})
	}
	return loads, ids
}

// queriesFor returns a query for the dated rows of a span, and one for its undated rows, as far as it has them.
func (l Log) queriesFor(loads []int64, ids logs.IDs, span match.Span) (queries []string, err error) {
	if loads == nil {
		return nil, nil
	}
	// Most loads have no row that was edited by hand or is shared, and their rows are then read much faster.
	needsLedger, err := db.One[bool](l.Tx, `
		SELECT EXISTS (SELECT 1 FROM tally_originals WHERE load_id `+ofLoads+`)
		    OR EXISTS (SELECT 1 FROM tally_claims WHERE load_id `+ofLoads+`)`, db.JSON(loads))
	if err != nil {
		return nil, err
	}
	if span.HasDates() {
		days := span.Days()
		from, where := l.dated(days, ids)
		queries = append(queries, l.sql(rowQuery{
			from: from, where: where, withLedger: needsLedger,
			whereKept: fmt.Sprintf("kept.date BETWEEN '%s' AND '%s'", days.First, days.Last),
		}))
	}
	if span.Undated > 0 {
		queries = append(queries, l.sql(rowQuery{
			where:      fmt.Sprintf("log.id BETWEEN %d AND %d AND log.date IS NULL", ids.First, ids.Last),
			withLedger: needsLedger, whereKept: "kept.date IS NULL",
		}))
	}
	return queries, nil
}

// fewIDs is the widest range of ids that is quicker to read whole than through the totals' blocks that have its days. A
// block is read from its start, and may hold the rows of many small files.
const fewIDs = 4096

// dated returns the from and where of a rowQuery for the rows of some days that have some ids.
func (l Log) dated(days cell.Span, ids logs.IDs) (from, where string) {
	if ids.Last-ids.First >= fewIDs {
		return l.Writer.Dated(days, ids)
	}
	const condition = "log.id BETWEEN %d AND %d AND +log.date BETWEEN '%s' AND '%s'"
	return "", fmt.Sprintf(condition, ids.First, ids.Last, days.First, days.Last)
}

// Show returns a stored row's fields as text, as its file had them.
func (l Log) Show(r match.Row) (texts []string, err error) {
	query := l.sql(rowQuery{
		where:      fmt.Sprint("log.id = ", r.ID),
		withLedger: true, whereKept: fmt.Sprintf("(kept.from_load, kept.row_id) = (%d, %d)", r.Load, r.ID),
	})
	err = l.Tx.Scan(query, []api.Value{db.Str(db.JSON([]int64{int64(r.StatedBy)}))}, func(row db.Row) bool {
		for i, f := range l.Fields {
			column := firstFieldColumn + int32(i)
			text := row.Text(column)
			if f.Type == tables.Scoops {
				// SQLite may write a fraction with the errors of its float.
				text = row.Value(column).String()
			}
			texts = append(texts, text)
		}
		return false
	})
	return texts, err
}

// ofLoads tests a load's id against the JSON array that a rowQuery takes.
const ofLoads = "IN (SELECT value FROM json_each(?1))"

// rowQuery says which rows to select, of some loads.
type rowQuery struct {
	// from and where give the table's rows, under the name log. from may be left out.
	from, where string
	// withLedger has a row come from the ledger if that has a claim or an original for it.
	// whereKept chooses among those, which have the name kept.
	withLedger bool
	whereKept  string
}

// The columns that a rowQuery gives. The fields follow.
const (
	idColumn int32 = iota
	loadColumn
	statedByColumn
	factsColumn
	firstFieldColumn
)

func (l Log) sql(q rowQuery) string {
	stored := fmt.Sprintf(`
		SELECT log.id, log.load_id, log.load_id, 0, %s
		FROM %s
		WHERE %s AND +log.load_id %s`,
		listed("log.", columnsOf(l.Fields)), cmp.Or(q.from, "main."+l.Table.Name+" AS log"), q.where, ofLoads)
	if !q.withLedger {
		return stored
	}
	var fields []string
	for _, f := range l.Fields {
		if f.Role == tables.Own {
			// The ledger keeps no copy of the user's columns.
			fields = append(fields, "log."+sqltext.Name(f.Column))
		} else {
			fields = append(fields, "kept.columns ->> "+sqltext.Quote(f.Column))
		}
	}
	return keptRows + stored + fmt.Sprintf(`
		  AND NOT EXISTS (SELECT 1 FROM tally_originals AS o WHERE (o.load_id, o.row_id) = (log.load_id, log.id))
		  AND NOT EXISTS (SELECT 1 FROM claims WHERE (claims.from_load, claims.row_id) = (log.load_id, log.id))
		UNION ALL
		SELECT kept.row_id, kept.from_load, kept.load_id, kept.facts + %d * (log.id IS NULL), %s
		FROM kept
		LEFT JOIN main.%s AS log ON log.id = kept.row_id AND log.load_id = kept.from_load
		WHERE %s
		ORDER BY 1`, match.Deleted, strings.Join(fields, ", "), l.Table.Name, q.whereKept)
}

// keptRows defines claims, which are those that stand, and kept: what the ledger has in place of some loads' rows.
var keptRows = fmt.Sprintf(`
	WITH claims AS NOT MATERIALIZED (
	  SELECT * FROM tally_claims WHERE +ended_by IS NULL
	), kept AS NOT MATERIALIZED (
	  SELECT load_id AS from_load, row_id, load_id, columns ->> 'date' AS date, columns, %[1]d AS facts
	  FROM tally_originals AS o
	  WHERE load_id %[5]s
	    AND NOT EXISTS (SELECT 1 FROM claims WHERE (claims.from_load, claims.row_id) = (o.load_id, o.row_id))
	  UNION ALL
	  SELECT from_load, row_id, load_id, date, columns, %[2]d
	    + %[1]d * EXISTS (SELECT 1 FROM tally_originals AS o WHERE (o.load_id, o.row_id) = (c.from_load, c.row_id))
	    + (
	      SELECT %[3]d * (count(*) > 0) + %[4]d * coalesce(max(NOT v.is_track), 0)
	      FROM claims AS other
	      CROSS JOIN tally_versions AS v ON v.load_id = other.load_id
	      WHERE (other.from_load, other.row_id) = (c.from_load, c.row_id) AND other.load_id <> c.load_id
	    )
	  FROM claims AS c
	  WHERE load_id %[5]s
	)`, match.Edited, match.Claimed, match.Shared, match.SharedWithTable, ofLoads)

// rowReducer makes a match.Row of each row that a rowQuery gives.
type rowReducer struct {
	fields []tables.Field
	row    match.Row
	// names holds the digests of the names that were met lately, since folding one is slow.
	names cell.Memo[int64]
}

// reduce returns a row that is valid until the next.
func (rr *rowReducer) reduce(r db.Row) *match.Row {
	rr.row = match.Row{
		ID: r.Int(idColumn), Load: int32(r.Int(loadColumn)),
		StatedBy: int32(r.Int(statedByColumn)), Facts: match.Facts(r.Int(factsColumn)),
	}
	for place := range rr.fields {
		f := &rr.fields[place]
		column := firstFieldColumn + int32(place)
		if f.Type == tables.Scoops {
			rr.row.SetScoops(place, r.Scoops(column))
		} else if value, isGiven := rr.value(f, r, column); isGiven {
			rr.row.Set(place, f.Role, value)
		}
	}
	return &rr.row
}

// value returns a field as match.Row.Set takes it.
func (rr *rowReducer) value(f *tables.Field, r db.Row, column int32) (value int64, isGiven bool) {
	if f.Type == tables.Number {
		value = r.Int(column)
		return value, value != 0 || !r.IsNull(column)
	}
	text := r.Bytes(column)
	switch {
	case len(text) == 0:
		return 0, false
	case f.Type == tables.Day:
		return int64(cell.ISODay(text)), true
	case f.Type == tables.Clock:
		return secondOfDay(text), true
	case f.Type != tables.Name:
		return match.Digest(f, string(text)), true
	}
	value, isKnown := rr.names.Get(text)
	if !isKnown {
		value = match.Digest(f, string(text))
		rr.names.Put(text, value)
	}
	return value, true
}

// secondOfDay reads HH:MM:SS.
func secondOfDay(text []byte) (second int64) {
	for part := range bytes.SplitSeq(text, []byte(":")) {
		n, _ := cell.Digits(part)
		second = second*60 + n
	}
	return second
}
