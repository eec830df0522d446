package catalogue

import (
	"fmt"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// pageList is the list of pages. An entry is a page's code, and its text the title.
type pageList struct{}

func (pageList) entryOf(code string) string { return code }

func (pageList) wouldChange(t *db.Tx) (bool, error) {
	return db.One[bool](t, `
		SELECT EXISTS (
		  SELECT 1
		  FROM temp.tally_incoming AS incoming
		  WHERE incoming.text IS NOT (SELECT pages.title FROM pages WHERE pages.page_code = incoming.entry)
		)`)
}

// titleClash is the first page that a file gives two titles.
type titleClash struct {
	Code, Title string
	// Pages counts all such pages.
	Pages int64
}

// warnings returns one if the file gives any page two titles.
func (pageList) warnings(t *db.Tx) ([]problem.Problem, error) {
	clash, err := db.One[titleClash](t, `
		SELECT entry AS code, text AS title, count(*) OVER () AS pages
		FROM temp.tally_incoming
		WHERE clashes
		ORDER BY rowid
		LIMIT 1`)
	if err != nil || clash.Pages == 0 {
		return nil, err
	}
	cause := fmt.Sprintf("more than one title for %s; the first stands, as %q does for %q",
		problem.Plural(clash.Pages, "page"), clash.Title, clash.Code)
	remedy := problem.WithFlag("if the pages differ by their query, load both pages and visits with", "keep-query", "")
	return []problem.Problem{{Cause: cause, Remedies: []problem.Remedy{remedy}}}, nil
}

// store gives each page its incoming title. WHERE true keeps SQLite from reading ON CONFLICT as part of a join.
func (pageList) store(t *db.Tx, load int64) error {
	// The titles that it replaces are remembered as they stand, so that an edit by hand comes back after an unload.
	// The load 0 has the pages that were added by hand.
	err := t.Exec(`
		INSERT INTO tally_entries (load_id, table_name, entry, text)
		SELECT coalesce(pages.load_id, 0), 'pages', pages.page_code, pages.title
		FROM temp.tally_incoming AS incoming
		JOIN pages ON pages.page_code = incoming.entry
		WHERE true
		ON CONFLICT DO UPDATE SET text = excluded.text`)
	if err != nil {
		return err
	}
	return t.Exec(`
		INSERT INTO pages (page_code, title, load_id)
		SELECT entry, text, ?1
		FROM temp.tally_incoming
		WHERE true
		ORDER BY rowid
		ON CONFLICT (page_code) DO UPDATE SET title = excluded.title, load_id = ?1`, load)
}

// restore gives each affected page the title from the latest load that still lists it, and deletes it if none does.
func (pageList) restore(t *db.Tx) error {
	// A page is not affected if its title came from another load, or if it was deleted by hand.
	const spareOthers = `
		DELETE FROM temp.tally_affected AS affected
		WHERE gone_from IS NOT NULL
		  AND gone_from IS NOT (SELECT pages.load_id FROM pages WHERE pages.page_code = affected.entry)`
	// Beside max, SQLite takes text from the row that has the maximum.
	const takeLatestTitle = `
		INSERT INTO pages (page_code, title, load_id)
		SELECT entry, text, nullif(max(load_id), 0)
		FROM tally_entries
		WHERE table_name = 'pages' AND dropped_by IS NULL AND entry IN (SELECT entry FROM temp.tally_affected)
		GROUP BY entry
		ON CONFLICT (page_code) DO UPDATE SET title = excluded.title, load_id = excluded.load_id
		WHERE pages.load_id IS NOT excluded.load_id`
	const deleteTheRest = `
		DELETE FROM pages
		WHERE (page_code, load_id) IN (SELECT entry, gone_from FROM temp.tally_affected)`
	return t.Script([]string{spareOthers, takeLatestTitle, deleteTheRest})
}

// viewsByPage is a query with a row for each page that has visits: its code in the column name, and its views in
// amount. It reads the stored totals, so outside a write it gives the views as of the last one.
var viewsByPage = totals.Visits.Stored(0)

// Unmatched counts the visits that match no page. It returns 0 for any table but Pages, and for nil.
func Unmatched(t *db.Tx, table *tables.Table) (int64, error) {
	if table != tables.Pages {
		return 0, nil
	}
	return db.One[int64](t, `
		SELECT coalesce(sum(amount), 0)
		FROM (`+viewsByPage+`)
		WHERE name NOT IN (SELECT page_code FROM pages)`)
}

// MostlyRetitled returns the loads whose titles the pages that were last received would replace. It returns none unless
// most of the codes that are already stored would get another title.
func MostlyRetitled(t *db.Tx) ([]int64, error) {
	return db.All[int64](t, `
		WITH stored AS (
		  SELECT pages.load_id, incoming.text <> pages.title AS differs
		  FROM temp.tally_incoming AS incoming
		  JOIN pages ON pages.page_code = incoming.entry
		)
		SELECT DISTINCT load_id
		FROM stored
		WHERE differs AND load_id IS NOT NULL AND (SELECT 2 * sum(differs) > count(*) FROM stored)`)
}
