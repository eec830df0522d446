package catalogue

import (
	"fmt"

	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/totals"
)

// viewsByPage selects the page_code and views of each visited page.
var viewsByPage = totals.Slice{Log: dataset.Visits, By: []dataset.Part{dataset.FirstText}}.SQL()

const (
	chosenPages = " AND (?2 IS NULL OR page_code = ?2)"
	// replacedTitles are those that the load being withdrawn took the place of.
	replacedTitles = "(SELECT page_code AS code, title, given_by FROM load_titles WHERE load_id = ?1" + chosenPages + ") AS replaced"
)

// A staged page's entry is its code, and its text the title.
var pages = list{
	entry:   func(code string) string { return code },
	differs: "staged.text IS NOT (SELECT pages.title FROM pages WHERE pages.page_code = staged.entry)",
	given:   "SELECT page_code FROM pages WHERE load_id = ?1",
	apply: []string{
		`INSERT INTO load_titles
		 SELECT ?1, pages.page_code, pages.title, pages.load_id FROM temp.tally_catalogue AS staged JOIN pages ON pages.page_code = staged.entry`,
		`INSERT INTO pages (page_code, title, load_id)
		 SELECT entry, text, ?1 FROM temp.tally_catalogue WHERE true ORDER BY rowid
		 ON CONFLICT (page_code) DO UPDATE SET title = excluded.title, load_id = ?1`,
	},
	withdraw: []string{
		// Where a later load has replaced this one's title, it inherits what this one replaced.
		`UPDATE load_titles AS later SET title = replaced.title, given_by = replaced.given_by
		 FROM ` + replacedTitles + `
		 WHERE later.given_by = ?1 AND later.page_code = replaced.code`,
		`DELETE FROM load_titles WHERE given_by = ?1` + chosenPages,
		`UPDATE pages SET title = replaced.title, load_id = replaced.given_by
		 FROM ` + replacedTitles + `
		 WHERE pages.load_id = ?1 AND pages.page_code = replaced.code`,
		`DELETE FROM pages WHERE load_id = ?1` + chosenPages,
		`DELETE FROM load_titles WHERE load_id = ?1` + chosenPages,
	},
	clashes:   titleClashes,
	unmatched: "SELECT coalesce(sum(views), 0) FROM (" + viewsByPage + ") WHERE page_code NOT IN (SELECT page_code FROM pages)",
}

// ViewCopiers names the triggers that copy a page's views to its bigrams, a page at a time.
var ViewCopiers = []string{"visit_totals_added", "visit_totals_changed"}

// CopyViews does their work for all pages, in the order in which the bigrams are stored.
func CopyViews(t *db.Tx) error {
	return t.Exec("UPDATE page_bigrams SET views = coalesce((SELECT views FROM (" + viewsByPage + ") WHERE page_code = page_bigrams.page_code), 0)")
}

func titleClashes(t *db.Tx) ([]problem.Problem, error) {
	clash, err := db.One[struct {
		Pages       int64
		Entry, Text string
	}](t, "SELECT count(*) OVER () AS pages, entry, text FROM temp.tally_catalogue WHERE clashes ORDER BY rowid LIMIT 1")
	if clash.Pages == 0 {
		return nil, err
	}
	return []problem.Problem{{
		Cause: fmt.Sprintf("more than one title for %s; the first stands, as %q does for %q", problem.Plural(clash.Pages, "page"), clash.Text, clash.Entry),
		Hint:  "if the pages differ by their query, load both pages and visits with --keep-query",
	}}, nil
}
