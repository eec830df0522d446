package ledger

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/logs"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/internal/tables"
)

// Log is one of the three logs, with the record of its loads. It has the methods of reload.History that read the database.
type Log struct {
	Tx     *db.Tx
	Table  *tables.Table
	Writer *logs.Writer
	// Fields are those of the file in hand, which may fill columns of the user's.
	Fields []tables.Field
}

// Near implements reload.History.
func (l Log) Near(span reload.Span, path string) ([]*reload.Version, error) {
	days, ids := span.WholeDays(), "SELECT id FROM tally_versions WHERE table_name = ?1 AND last >= max(?3, 1) AND first <= ?4"
	if span.Undated > 0 {
		ids += `
			UNION ALL SELECT * FROM (SELECT id FROM tally_versions WHERE table_name = ?1 AND last = 0 AND first = 0 ORDER BY id DESC LIMIT 50)
			UNION ALL SELECT id FROM tally_versions WHERE undated > 0 AND id IN (` + lastAtPath + ")"
	}
	return versions(l.Tx, l.Table, ids, path, days.First, days.Last)
}

// Of implements reload.History.
func (l Log) Of(source int64, span reload.Span) ([]*reload.Version, error) {
	days := span.WholeDays()
	ids := `
		SELECT id FROM tally_versions WHERE table_name = ?1 AND last >= max(?3, 1) AND first <= ?4 AND +source = ?2
		UNION ALL SELECT max(id) FROM tally_versions WHERE source = ?2`
	if span.Undated > 0 {
		ids += " UNION ALL SELECT id FROM tally_versions WHERE source = ?2 AND undated > 0"
	}
	return versions(l.Tx, l.Table, ids, source, days.First, days.Last)
}

// Overwritten implements reload.History.
func (l Log) Overwritten(source int64, file *reload.Version) (*reload.Version, error) {
	found, err := versions(l.Tx, l.Table, `
		SELECT id FROM tally_versions
		WHERE source = ?2 AND path = ?3 AND path <> '' AND (sets, filters) = (?4, ?5) AND (sheet IN ('', ?6) OR ?6 = '')
		ORDER BY id DESC LIMIT 1`, source, file.Path, file.Sets, file.Filters, file.Sheet)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

// Rows implements reload.History.
func (l Log) Rows(of []*reload.Version, span reload.Span) iter.Seq2[*reload.Row, error] {
	return func(yield func(*reload.Row, error) bool) {
		loads, ids := loadsOf(of)
		originals := "SELECT row_id, load_id FROM tally_originals WHERE load_id IN (SELECT value FROM json_each(?1))"
		edited, err := db.One[bool](l.Tx, "SELECT EXISTS ("+originals+")", db.JSON(loads))
		var queries []string
		if span.First != 0 {
			from, condition := l.Writer.Dated(span.Days(), ids)
			days := fmt.Sprintf("BETWEEN '%s' AND '%s'", span.First.Day(), span.Last.Day())
			queries = append(queries, l.selectRows(from, condition, days, edited))
		}
		if span.Undated > 0 {
			condition := fmt.Sprintf("log.id BETWEEN %d AND %d AND log.date IS NULL", ids.First, ids.Last)
			queries = append(queries, l.selectRows("main."+l.Table.Name+" AS log", condition, "IS NULL", edited))
		}
		reader, more := rowReader{fields: l.Fields}, true
		for i := 0; i < len(queries) && more && err == nil; i++ {
			err = l.Tx.Scan(queries[i], []db.Value{db.Str(db.JSON(loads))}, func(r db.Row) bool {
				more = yield(reader.read(r), nil)
				return more
			})
		}
		if err != nil && more {
			yield(nil, err)
		}
	}
}

// loadsOf returns the loads of some versions, and the ids that bound their rows.
func loadsOf(versions []*reload.Version) (loads []int64, ids logs.IDs) {
	for _, v := range versions {
		if v.FirstID > v.LastID {
			continue
		}
		if loads == nil {
			ids.First = v.FirstID
		}
		loads, ids = append(loads, v.Load), logs.IDs{First: min(ids.First, v.FirstID), Last: max(ids.Last, v.LastID)}
	}
	return loads, ids
}

// selectRows returns a query for the rows of the loads ?1 that meet a condition: id, load, whether
// the row was deleted, and the fields. If any was edited, the originals whose dates pass a test stand in for those.
func (l Log) selectRows(from, condition, dateTest string, edited bool) string {
	const ofLoads = "IN (SELECT value FROM json_each(?1))"
	stored := l.each(func(f tables.Field, column string) string { return "log." + column })
	query := fmt.Sprintf("SELECT log.id, log.load_id, 0, %s FROM %s WHERE %s AND +log.load_id %s", stored, from, condition, ofLoads)
	if !edited {
		return query
	}
	original := l.each(func(f tables.Field, column string) string {
		if f.Role == tables.Own {
			return "log." + column
		}
		return "kept.columns ->> " + sqltext.Quote(f.Column)
	})
	return fmt.Sprintf(`%s AND NOT EXISTS (SELECT 1 FROM tally_originals AS kept WHERE kept.load_id = log.load_id AND kept.row_id = log.id)
		UNION ALL
		SELECT kept.row_id, kept.load_id, log.id IS NULL, %s
		FROM tally_originals AS kept
		LEFT JOIN %s AS log ON log.id = kept.row_id AND log.load_id = kept.load_id
		WHERE kept.load_id %s AND kept.columns ->> 'date' %s
		ORDER BY 1`, query, original, l.Table.Name, ofLoads, dateTest)
}

// each joins with commas what sql makes of each field and its quoted column.
func (l Log) each(sql func(f tables.Field, column string) string) string {
	parts := make([]string, len(l.Fields))
	for i, f := range l.Fields {
		parts[i] = sql(f, sqltext.Name(f.Column))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// rowReader reads the result of selectRows.
type rowReader struct {
	fields []tables.Field
	row    reload.Row
	// names holds the digests of the names that were met lately, since folding one is slow.
	names map[string]int64
}

func (rr *rowReader) read(r db.Row) *reload.Row {
	rr.row = reload.Row{ID: r.Int(0), Load: int32(r.Int(1)), Deleted: r.Int(2) != 0}
	for i := range rr.fields {
		f, column := &rr.fields[i], int32(3+i)
		if f.Type == tables.Number {
			if n := r.Int(column); n != 0 || !r.IsNull(column) {
				rr.row.Set(i, f.Role, n)
			}
		} else if text := r.Bytes(column); len(text) > 0 {
			rr.row.Set(i, f.Role, rr.parse(f, text))
		}
	}
	return &rr.row
}

func (rr *rowReader) parse(f *tables.Field, text []byte) (value int64) {
	switch f.Type {
	case tables.Day:
		return int64(cell.ISODay(text))
	case tables.Clock:
		for part := range bytes.SplitSeq(text, []byte(":")) {
			n, _ := cell.Digits(part)
			value = value*60 + n
		}
		return value
	case tables.Name:
		value, known := rr.names[string(text)]
		if !known {
			if rr.names == nil || len(rr.names) > 10_000 {
				rr.names = map[string]int64{}
			}
			value = reload.Digest(f, string(text))
			rr.names[string(text)] = value
		}
		return value
	}
	return reload.Digest(f, string(text))
}

// Show returns a stored row's fields as text, as its file had them.
func (l Log) Show(r reload.Row) (texts []string, err error) {
	query := l.selectRows("main."+l.Table.Name+" AS log", fmt.Sprint("log.id = ", r.ID), fmt.Sprint("IS NOT 0 AND kept.row_id = ", r.ID), true)
	err = l.Tx.Scan(query, []db.Value{db.Str(fmt.Sprintf("[%d]", r.Load))}, func(row db.Row) bool {
		for i := range l.Fields {
			texts = append(texts, row.Text(int32(3+i)))
		}
		return false
	})
	return texts, err
}
