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

// This file reads stored rows as their files had them, whatever was edited by hand since.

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

// loadsOf returns the loads of some versions, and the ids that bound their rows.
func loadsOf(versions []*reload.Version) (loads []int64, ids logs.IDs) {
	for _, v := range versions {
		if !v.AddedRows() {
			continue
		}
		if loads == nil {
			ids.First = v.FirstID
		}
		loads = append(loads, v.Load)
		ids = logs.IDs{First: min(ids.First, v.FirstID), Last: max(ids.Last, v.LastID)}
	}
	return loads, ids
}

// queriesFor returns a query for the dated rows of a span, and one for its undated rows, as far as it has them.
func (l Log) queriesFor(loads []int64, ids logs.IDs, span match.Span) (queries []string, err error) {
	someWereEdited, err := db.One[bool](l.Tx, `
		SELECT EXISTS (SELECT 1 FROM tally_originals WHERE load_id IN (SELECT value FROM json_each(?)))`,
		db.JSON(loads))
	if err != nil {
		return nil, err
	}
	if span.HasDates() {
		days := span.Days()
		from, where := l.Writer.Dated(days, ids)
		queries = append(queries, l.sql(rowQuery{
			from: from, where: where, withOriginals: someWereEdited,
			whereOriginal: fmt.Sprintf("kept.columns ->> 'date' BETWEEN '%s' AND '%s'", days.First, days.Last),
		}))
	}
	if span.Undated > 0 {
		queries = append(queries, l.sql(rowQuery{
			where:         fmt.Sprintf("log.id BETWEEN %d AND %d AND log.date IS NULL", ids.First, ids.Last),
			withOriginals: someWereEdited, whereOriginal: "kept.columns ->> 'date' IS NULL",
		}))
	}
	return queries, nil
}

// Show returns a stored row's fields as text, as its file had them.
func (l Log) Show(r match.Row) (texts []string, err error) {
	query := l.sql(rowQuery{
		where:         fmt.Sprint("log.id = ", r.ID),
		withOriginals: true, whereOriginal: fmt.Sprint("kept.row_id = ", r.ID),
	})
	err = l.Tx.Scan(query, []api.Value{db.Str(db.JSON([]int64{int64(r.Load)}))}, func(row db.Row) bool {
		for i := range l.Fields {
			texts = append(texts, row.Text(firstFieldColumn+int32(i)))
		}
		return false
	})
	return texts, err
}

// rowQuery says which rows to select, of the loads in the JSON array ?1.
type rowQuery struct {
	// from and where give the table's rows, under the name log. from may be left out.
	from, where string
	// withOriginals has edited rows come from tally_originals, under the name kept. whereOriginal chooses those.
	withOriginals bool
	whereOriginal string
}

// The columns that a rowQuery gives. The fields follow the first three.
const (
	idColumn int32 = iota
	loadColumn
	deletedColumn
	firstFieldColumn
)

func (l Log) sql(q rowQuery) string {
	stored := fmt.Sprintf(`
		SELECT log.id, log.load_id, 0, %s
		FROM %s
		WHERE %s AND +log.load_id IN (SELECT value FROM json_each(?1))`,
		listed("log.", columnsOf(l.Fields)), cmp.Or(q.from, "main."+l.Table.Name+" AS log"), q.where)
	if !q.withOriginals {
		return stored
	}
	var originals []string
	for _, f := range l.Fields {
		if f.Role == tables.Own {
			// The triggers keep no copy of the user's columns.
			originals = append(originals, "log."+sqltext.Name(f.Column))
		} else {
			originals = append(originals, "kept.columns ->> "+sqltext.Quote(f.Column))
		}
	}
	return stored + fmt.Sprintf(`
		  AND NOT EXISTS (SELECT 1 FROM tally_originals AS kept WHERE (kept.load_id, row_id) = (log.load_id, log.id))
		UNION ALL
		SELECT kept.row_id, kept.load_id, log.id IS NULL, %s
		FROM tally_originals AS kept
		LEFT JOIN %s AS log ON log.id = kept.row_id AND log.load_id = kept.load_id
		WHERE kept.load_id IN (SELECT value FROM json_each(?1)) AND %s
		ORDER BY 1`, strings.Join(originals, ", "), l.Table.Name, q.whereOriginal)
}

// rowReducer makes a match.Row of each row that a rowQuery gives.
type rowReducer struct {
	fields []tables.Field
	row    match.Row
	// names holds the digests of the names that were met lately, since folding one is slow.
	names cell.Memo[int64]
}

// reduce returns a row that is valid until the next.
func (rr *rowReducer) reduce(r db.Row) *match.Row {
	rr.row = match.Row{ID: r.Int(idColumn), Load: int32(r.Int(loadColumn)), Deleted: r.Int(deletedColumn) != 0}
	for place := range rr.fields {
		f := &rr.fields[place]
		if value, isGiven := rr.value(f, r, firstFieldColumn+int32(place)); isGiven {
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
