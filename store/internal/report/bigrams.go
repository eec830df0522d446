package report

import (
	"strings"

	"github.com/tally/tally/store/internal/dataset"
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
	if b.period.Since != "" && b.period.Until != "" && b.period.Days() <= 20 {
		return b.define("tally_visited", once, visited) + " AS visited\nCROSS JOIN " + pairs + " USING (page_code)"
	}
	// Most pages are visited in a longer period, and the pairs in their stored order need no sorting.
	if b.lasting {
		visited = b.define("tally_visited", once, visited)
	} else {
		visited = "temp." + b.gather(slice, visited)
	}
	return pairs + "\nCROSS JOIN " + visited + " AS visited USING (page_code)"
}
