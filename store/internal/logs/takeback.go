package logs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
)

func among(ids []int64) string { return "id IN (SELECT value FROM json_each('" + db.JSON(ids) + "'))" }

// TakeBack deletes rows by id, and counts them. First it gives keep queries for
// them: of each, the load_id, the id, and every other column as JSON.
func (w *Writer) TakeBack(ids []int64, keep func(rows string) error) (int64, error) {
	columns, err := w.otherColumns()
	if err != nil {
		return 0, err
	}
	var pairs []string
	for _, name := range columns {
		pairs = append(pairs, fmt.Sprintf("%s, iif(typeof(%[2]s) = 'blob', json_array(hex(%[2]s)), %[2]s)", sqltext.Quote(name), sqltext.Name(name)))
	}
	var conditions []string
	for some := range slices.Chunk(ids, removalStep) {
		if err := keep("SELECT load_id, id, json_object(" + strings.Join(pairs, ", ") + ") FROM " + w.log.Name + " WHERE " + among(some)); err != nil {
			return 0, err
		}
		conditions = append(conditions, among(some))
	}
	return w.remove(slices.Values(conditions))
}

// otherColumns lists the log's columns besides id and load_id, the user's own included.
func (w *Writer) otherColumns() ([]string, error) {
	return db.All[string](w.tx, "SELECT name FROM pragma_table_info(?) WHERE name NOT IN ('id', 'load_id')", w.log.Name)
}

// Restore puts back a load's rows, given a query for the row_id and columns of each. A row whose id
// has been taken meanwhile gets a new one. It counts the rows, and returns the highest new id, or 0.
func (w *Writer) Restore(load int64, rows string) (restored, renumbered int64, err error) {
	if err := w.Begin(); err != nil {
		return 0, 0, err
	}
	insert, err := w.restoring(load, rows)
	if err != nil {
		return 0, 0, err
	}
	free, err := db.All[int64](w.tx, "SELECT row_id FROM ("+rows+") WHERE row_id NOT IN (SELECT id FROM "+w.log.Name+")")
	if err != nil {
		return 0, 0, err
	}
	isFree := " IN (SELECT value FROM json_each(?))"
	restored, err = w.tx.Change(insert("row_id")+" WHERE row_id"+isFree, db.JSON(free))
	if err != nil {
		return 0, 0, err
	}
	last, err := w.lastID()
	if err != nil {
		return 0, 0, err
	}
	moved, err := w.tx.Change(insert("NULL")+" WHERE row_id NOT"+isFree, db.JSON(free))
	if err != nil {
		return 0, 0, err
	}
	if moved > 0 {
		renumbered = last + moved
	}
	if w.watched {
		_, err = w.settle(load)
		return restored + moved, renumbered, err
	}
	names, err := sumRows(w.tx, w.log, 1, fmt.Sprintf("SELECT %s FROM %s WHERE %s OR id > %d", summed(w.log, ""), w.log.Name, among(free), last))
	if err == nil {
		_, err = catalogue.ListSold(w.tx, load, names)
	}
	return restored + moved, renumbered, err
}

// restoring returns a function for the statement that inserts kept rows under some id.
// A column that was added since they were taken back gets its default.
func (w *Writer) restoring(load int64, rows string) (func(id string) string, error) {
	columns, err := w.otherColumns()
	if err != nil {
		return nil, err
	}
	kept, err := db.All[string](w.tx, "SELECT key FROM json_each((SELECT columns FROM ("+rows+") LIMIT 1))")
	var names, values string
	for _, name := range columns {
		if slices.Contains(kept, name) {
			names += ", " + sqltext.Name(name)
			values += ", (SELECT iif(type = 'array', unhex(value ->> 0), value) FROM json_each(kept.columns) WHERE key = " + sqltext.Quote(name) + ")"
		}
	}
	return func(id string) string {
		return fmt.Sprintf("INSERT INTO %s (id, load_id%s) SELECT %s, %d%s FROM (%s) AS kept", w.log.Name, names, id, load, values, rows)
	}, err
}
