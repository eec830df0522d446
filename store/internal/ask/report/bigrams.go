package report

import (
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/totals"
)

// bigrams returns the query of selected_bigrams, from the cache. name is for its temporary tables.
func (r *Reader) bigrams(name string, s Selection) (string, error) {
	pairs, err := r.pairs()
	if err != nil {
		return "", err
	}
	// Each pair is stored with its page's views for all time, so only the pages that differ from that need summing.
	differing, err := r.differing(s)
	if err != nil {
		return "", err
	}
	from, views := pairs+" AS pairs", "pairs.views"
	if differing == nil || len(differing) > 0 {
		visited, count, err := r.visited(name, s, differing)
		if err != nil {
			return "", err
		}
		pages, err := db.One[int](r.tx, "SELECT count(*) FROM main.pages")
		switch {
		case err != nil:
			return "", err
		case differing != nil:
			from, views = from+" LEFT JOIN "+visited+" USING (page_code)", "coalesce(visited.views, pairs.views)"
		case 5*count < pages:
			// To find a page's pairs, and sort them, takes five times as long as to find a pair's page.
			from, views = visited+" CROSS JOIN "+from+" USING (page_code)", "visited.views"
		default:
			from, views = from+" CROSS JOIN "+visited+" USING (page_code)", "visited.views"
		}
	}
	return "SELECT first, second, times * " + views + " AS count FROM " + from + where([]string{views + " > 0", r.naming.Sparing(s.Ignore)}), nil
}

// differing returns the pages whose selected views may not be those that are stored with their pairs, or nil if that is any page.
func (r *Reader) differing(s Selection) (pages []string, err error) {
	state, err := r.naming.Totals.State(totals.Visits.Name)
	if err != nil || !state.IsTrusted() || s.period().IsSet() || s.weekday != 0 || s.Pages != nil {
		return nil, err
	}
	pages, err = r.naming.Totals.Touched(totals.Visits)
	if err != nil || !r.naming.HasRules("page") {
		return append([]string{}, pages...), err
	}
	spellings, err := r.naming.Of("page")
	if err != nil {
		return nil, err
	}
	for _, spelling := range spellings.All {
		if spelling.CountsAs != spelling.Text {
			pages = append(pages, spelling.Text, spelling.CountsAs)
		}
	}
	return append([]string{}, pages...), nil
}

// visited fills a table with the views of some pages, be they 0, or else of all that are selected. It counts its rows.
func (r *Reader) visited(name string, s Selection, pages []string) (table string, count int, err error) {
	if pages != nil {
		s.Pages, s.oneOf = pages, ""
	}
	sums, err := r.sum(totals.Query{Log: totals.Visits, By: totals.First, Through: totals.Amount}, s)
	if err != nil {
		return "", 0, err
	}
	views := make(map[string]int64, len(sums))
	for _, page := range pages {
		views[page] = 0
	}
	for _, total := range sums {
		views[total.Names[0]] += total.Sums[totals.Amount]
	}
	cells := make([]db.Value, 0, 2*len(views))
	for _, page := range slices.Sorted(maps.Keys(views)) {
		cells = append(cells, db.Str(page), db.Int(views[page]))
	}
	table, err = r.fill(name, []string{"page_code TEXT PRIMARY KEY", "views INTEGER"}, byKey, cells)
	return table + " AS visited", len(views), err
}

// pairs returns the relation of tally_bigrams as it would be if it had the titles that were edited by hand.
func (r *Reader) pairs() (string, error) {
	if r.titlePairs != "" {
		return r.titlePairs, nil
	}
	pairs, err := catalogue.CurrentBigrams(r.tx)
	r.titlePairs = pairs
	return pairs, err
}
