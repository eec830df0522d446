// Package ledger owns the record of what was loaded: what each file is
// recognised by, and what undoing its load takes.
package ledger

import (
	"database/sql"
	"encoding/json"
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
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
func Add(t *db.Tx, table *dataset.Table, e Entry) (int64, error) {
	return db.One[int64](t, `
		INSERT INTO loads (table_name, file, rows, loaded_at, format, left_out, bad_rows, first_date, last_date, continues, query)
		VALUES (?, coalesce(nullif(?, ''), '-'), ?, ?, ?, ?, ?, nullif(?, ''), nullif(?, ''), nullif(?, 0), ?)
		RETURNING id`,
		table.Name, e.Path, e.Rows, time.Now().UTC().Format(time.RFC3339), e.Format, e.LeftOut, e.BadRows,
		e.Span.First.String(), e.Span.Last.String(), e.Continues, sql.NullString{String: db.JSON(e.Query), Valid: e.Query != nil})
}

// SetRows corrects the number of rows that a load added.
func SetRows(t *db.Tx, load, rows int64) error {
	return t.Exec("UPDATE loads SET rows = ? WHERE id = ?", rows, load)
}

// Move gives the loads of one path another, after their file has moved.
func Move(t *db.Tx, table *dataset.Table, from, to string) error {
	return t.Exec("UPDATE loads SET file = ? WHERE file = ? AND table_name = ?", to, from, table.Name)
}

// Load is a load that stands. Its zero value is none.
type Load struct {
	ID          int64
	Table, File string
	Rows        int64
	// FirstRow and LastRow bound the ids of its rows.
	FirstRow, LastRow int64
	// FirstDate and LastDate are empty if its file had no dates.
	FirstDate, LastDate string
}

const selectLoad = `
	SELECT id, table_name AS "table", file, rows, first_row AS firstrow, last_row AS lastrow,
	       coalesce(first_date, '') AS firstdate, coalesce(last_date, '') AS lastdate
	FROM loads
	JOIN load_prints ON load_prints.load_id = id `

// Find returns the load with an id.
func Find(t *db.Tx, id int64) (Load, error) { return db.One[Load](t, selectLoad+"WHERE id = ?", id) }

// Latest returns the last load of a path.
func Latest(t *db.Tx, table *dataset.Table, path string) (Load, error) {
	return db.One[Load](t, selectLoad+"WHERE file = ? AND table_name = ? ORDER BY id DESC LIMIT 1", path, table.Name)
}

// Needing returns the last load that left rows out because of another.
func Needing(t *db.Tx, id int64) (Load, error) {
	return db.One[Load](t, selectLoad+"WHERE id IN (SELECT load_id FROM load_needs WHERE needs = ?) ORDER BY id DESC LIMIT 1", id)
}

// AddNeeds records the loads that one has left rows out because of.
func AddNeeds(t *db.Tx, load int64, needs []int64) error {
	_, err := db.BulkEach(t, "INSERT INTO load_needs "+db.Rows+" ON CONFLICT DO NOTHING", needs, func(row []db.Value, id int64) []db.Value {
		return append(row, db.Int(load), db.Int(id))
	})
	return err
}

// Delete forgets a load, with the sightings and stamps that rest on it.
func Delete(t *db.Tx, id int64) error {
	return t.Script([]string{
		"DELETE FROM load_sightings WHERE record_sum IN (SELECT record_sum FROM load_sightings WHERE load_id = ?1)",
		"DELETE FROM load_files WHERE ?1 BETWEEN first_load AND last_load",
		"DELETE FROM loads WHERE id = ?1",
	}, id)
}

// Besides returns a query for the id of every load but some.
func Besides(ids ...int64) string {
	return "SELECT id FROM loads WHERE id NOT IN (SELECT value FROM json_each('" + db.JSON(ids) + "'))"
}

// TableOf returns the table of a load, or "" if there is no such load.
func TableOf(t *db.Tx, id int64) (string, error) {
	return db.One[string](t, "SELECT table_name FROM loads WHERE id = ?", id)
}

// NextID returns the lowest id above those of all the loads that stand. The next load has that, or a higher one.
func NextID(t *db.Tx) (int64, error) {
	return db.One[int64](t, "SELECT coalesce(max(id), 0) + 1 FROM loads")
}

// Query returns the names in the query of a log's last counted file, or nil if there is none.
func Query(t *db.Tx, log *dataset.Table) (names []string, err error) {
	query, err := db.One[string](t, "SELECT query FROM loads WHERE table_name = ? AND query IS NOT NULL ORDER BY id DESC LIMIT 1", log.Name)
	if query == "" {
		return nil, err
	}
	err = json.Unmarshal([]byte(query), &names)
	return names, err
}

// LastLoaded returns when a table was last loaded, or the zero time. A counted file loads its catalogue too.
func LastLoaded(t *db.Tx, table *dataset.Table) (time.Time, error) {
	itsLog := ""
	for _, log := range dataset.All {
		if log.Catalogue == table {
			itsLog = log.Name
		}
	}
	text, err := db.One[string](t, "SELECT coalesce(max(loaded_at), '') FROM loads WHERE table_name = ? OR table_name = ? AND format = 'counted'", table.Name, itsLog)
	at, _ := time.Parse(time.RFC3339, text)
	return at, err
}

// Chain returns the latest load of a path with the loads that it continues,
// latest first. One path can feed several loads, a sheet or a --where each, so
// one with the same flags is preferred.
func Chain(t *db.Tx, table *dataset.Table, path, flags string) ([]int64, error) {
	return db.All[int64](t, `
		WITH RECURSIVE chain (id) AS (
		  SELECT * FROM (
		    SELECT id
		    FROM loads
		    JOIN load_prints ON load_id = id
		    WHERE file = ?1 AND table_name = ?2
		    ORDER BY scope = ?3 DESC, id DESC
		    LIMIT 1
		  )
		  UNION
		  SELECT continues FROM loads JOIN chain USING (id) WHERE continues IS NOT NULL
		  UNION
		  SELECT loads.id FROM loads JOIN chain ON continues = chain.id WHERE file = ?1
		)
		SELECT id FROM chain ORDER BY id DESC`, path, table.Name, flags)
}

// How says whether any load in a series was a merge, or a refresh.
type How struct{ Merged, Refreshed bool }

// HowLoaded returns how a load's series was loaded. A refresh that met no earlier load does not count as one.
func HowLoaded(t *db.Tx, id int64) (How, error) {
	return db.One[How](t, `
		SELECT max(merged) AS merged, coalesce(max(refreshed AND load_id IN (SELECT load_id FROM load_needs)), 0) AS refreshed
		FROM load_prints
		LEFT JOIN load_sources USING (load_id)
		WHERE series = (SELECT series FROM load_prints WHERE load_id = ?)`, id)
}

// HasDays reports whether any load of a table has a day of a span.
func HasDays(t *db.Tx, table *dataset.Table, span cell.Span) (bool, error) {
	return db.One[bool](t, "SELECT EXISTS (SELECT 1 FROM loads WHERE table_name = ? AND first_date <= ? AND last_date >= ?)",
		table.Name, span.Last.String(), span.First.String())
}
