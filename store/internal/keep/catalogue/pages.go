package catalogue

import (
	"fmt"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/problem"
)

// A staged page's entry is its code, and its text the title.
var pages = list{
	entry:   func(code string) string { return code },
	differs: "staged.text IS NOT (SELECT pages.title FROM pages WHERE pages.page_code = staged.entry)",
	apply: []string{
		// A title that was edited or added by hand comes back as it is now.
		`INSERT INTO tally_entries
		 SELECT coalesce(pages.load_id, 0), 'pages', pages.page_code, pages.title, NULL
		 FROM temp.tally_catalogue AS staged
		 JOIN pages ON pages.page_code = staged.entry
		 WHERE true
		 ON CONFLICT DO UPDATE SET text = excluded.text`,
		`INSERT INTO pages (page_code, title, load_id)
		 SELECT entry, text, ?1 FROM temp.tally_catalogue WHERE true ORDER BY rowid
		 ON CONFLICT (page_code) DO UPDATE SET title = excluded.title, load_id = ?1`,
	},
	settle: []string{
		// A page keeps a title that another load gave it, or that it lacks because it was deleted by hand.
		`DELETE FROM temp.tally_unsettled AS gone
		 WHERE gone_from IS NOT NULL AND gone_from IS NOT (SELECT pages.load_id FROM pages WHERE pages.page_code = gone.entry)`,
		`INSERT INTO pages (page_code, title, load_id)
		 SELECT entry, text, nullif(max(load_id), 0)
		 FROM tally_entries
		 WHERE table_name = 'pages' AND dropped_by IS NULL AND entry IN (SELECT entry FROM temp.tally_unsettled)
		 GROUP BY entry
		 ON CONFLICT (page_code) DO UPDATE SET title = excluded.title, load_id = excluded.load_id WHERE pages.load_id IS NOT excluded.load_id`,
		`DELETE FROM pages WHERE (page_code, load_id) IN (SELECT entry, gone_from FROM temp.tally_unsettled)`,
	},
	clashes:   titleClashes,
	unmatched: "SELECT coalesce(sum(amount), 0) FROM (" + totals.Visits.Stored(0) + ") WHERE name NOT IN (SELECT page_code FROM pages)",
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
		Cause:    fmt.Sprintf("more than one title for %s; the first stands, as %q does for %q", problem.Plural(clash.Pages, "page"), clash.Text, clash.Entry),
		Remedies: []problem.Remedy{problem.WithFlag("if the pages differ by their query, load both pages and visits with", "keep-query", "")},
	}}, nil
}
