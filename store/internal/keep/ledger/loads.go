package ledger

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/tables"
)

// List selects what `tally loads` shows.
const List = `
	SELECT id, table_name AS "table", file, rows, loaded_at, first_date, last_date, left_out, bad_rows, continues
	FROM loads
	ORDER BY id`

// Entry is a new row of loads.
type Entry struct {
	// Path is empty for a stream.
	Path, Format           string
	Rows, LeftOut, BadRows int64
	Span                   cell.Span
	// Continues is the load of this file before it grew, or 0.
	Continues int64
	// Query is nil unless the file is a counted one that has a query.
	Query []string
}

// Add records a load, and returns its id.
func Add(t *db.Tx, table *tables.Table, e Entry) (int64, error) {
	now := time.Now().UTC().Format(time.RFC3339)
	query := sql.NullString{String: db.JSON(e.Query), Valid: e.Query != nil}
	return db.One[int64](t, `
		INSERT INTO loads (table_name, file, rows, loaded_at, format, left_out, bad_rows,
		                   first_date, last_date, continues, query)
		VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, ''), nullif(?, ''), nullif(?, 0), ?)
		RETURNING id`,
		table.Name, cmp.Or(e.Path, "-"), e.Rows, now, e.Format, e.LeftOut, e.BadRows,
		e.Span.First.String(), e.Span.Last.String(), e.Continues, query)
}

// SetRows corrects the number of rows that a load added.
func SetRows(t *db.Tx, load, rows int64) error {
	return t.Exec("UPDATE loads SET rows = ? WHERE id = ?", rows, load)
}

// Load is a load that stands. Its zero value is none.
type Load struct {
	ID                  int64
	Table, File, Format string
	Rows                int64
	BadRows             int64 `db:"bad_rows"`
	// First and Last are the span of its file's dates, or empty.
	First, Last string
}

const selectLoad = `
	SELECT id, table_name AS "table", file, format, rows, bad_rows,
	       coalesce(first_date, '') AS first, coalesce(last_date, '') AS last
	FROM loads `

// Loads returns all that stand, in order.
func Loads(t *db.Tx) ([]Load, error) { return db.All[Load](t, selectLoad+"ORDER BY id") }

// Besides returns a query for the id of every load but some. It is for catalogue.Prune.
func Besides(ids ...int64) string {
	return "SELECT id FROM loads WHERE id NOT IN (SELECT value FROM json_each('" + db.JSON(ids) + "'))"
}

// NextID returns the lowest id above those of all the loads that stand. The next load has that, or a higher one.
func NextID(t *db.Tx) (int64, error) {
	return db.One[int64](t, "SELECT coalesce(max(id), 0) + 1 FROM loads")
}

// Query returns the names in the query of a log's last counted file, or nil if there is none.
func Query(t *db.Tx, log string) (names []string, err error) {
	query, err := db.One[string](t, `
		SELECT query FROM loads WHERE table_name = ? AND query IS NOT NULL ORDER BY id DESC LIMIT 1`, log)
	if query == "" {
		return nil, err
	}
	err = json.Unmarshal([]byte(query), &names)
	return names, err
}

// LastLoaded returns when a table was last loaded, or the zero time. A counted file loads its catalogue too.
func LastLoaded(t *db.Tx, table *tables.Table) (time.Time, error) {
	itsLog := ""
	for _, log := range tables.All {
		if log.Catalogue == table {
			itsLog = log.Name
		}
	}
	text, err := db.One[string](t, `
		SELECT coalesce(max(loaded_at), '')
		FROM loads
		WHERE table_name = ? OR (table_name = ? AND format = 'counted')`, table.Name, itsLog)
	at, _ := time.Parse(time.RFC3339, text)
	return at, err
}

// LastLoadedOf returns the date of the last of some loads, in UTC, or "".
func LastLoadedOf(t *db.Tx, loads []int64) (string, error) {
	return db.One[string](t, `
		SELECT coalesce(date(max(loaded_at)), '')
		FROM loads
		WHERE id IN (SELECT value FROM json_each(?))`, db.JSON(loads))
}
