package report

import (
	"strings"

	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
)

// bigrams returns the query of selected_bigrams.
func (b *builder) bigrams() string {
	from, views := b.survey.pairs+" AS pairs", "pairs.views"
	var conditions []string
	if b.period.IsSet() {
		from, views = b.visitedPairs(), "visited.views"
	} else {
		if b.survey.naming.HasRules("page") {
			from += "\nLEFT JOIN " + b.define("tally_moved", once, b.survey.naming.MovedViews()) + " AS moved USING (page_code)"
			views = "(pairs.views + coalesce(moved.views, 0))"
		}
		conditions = append(conditions, views+" > 0")
	}
	if ignored := b.survey.naming.Ignored(b.selection.Ignore); ignored != "" {
		conditions = append(conditions, "NOT ("+ignored+")")
	}
	sql := "SELECT first, second, times * " + views + " AS count\nFROM " + from
	if conditions != nil {
		sql += "\nWHERE " + strings.Join(conditions, " AND ")
	}
	return sql
}

// visitedPairs returns the join of the titles' pairs and the pages that have views in the period.
func (b *builder) visitedPairs() string {
	slice, pairs := b.slice(dataset.Visits, dataset.FirstText), b.survey.pairs+" AS pairs"
	slice.NoRows = true
	visited := b.named(slice, "tally_page_views", slice.By, "views") + "\nWHERE views > 0"
	if b.lasting {
		visited = b.define("tally_visited", once, visited)
	} else {
		visited = "temp." + b.gather(slice, visited)
		// To find a page's pairs, and sort them, takes five times as long as to find a pair's page.
		few, err := db.One[bool](b.survey.tx, "SELECT 5 * count(*) < (SELECT count(*) FROM main.pages) FROM "+visited)
		b.fail(err)
		if few {
			return visited + " AS visited\nCROSS JOIN " + pairs + " USING (page_code)"
		}
	}
	return pairs + "\nCROSS JOIN " + visited + " AS visited USING (page_code)"
}
