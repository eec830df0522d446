package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/totals"
)

// bigramCounter defines selected_bigrams from the stored pairs of words.
//
// Each pair is stored with its page's views for all time. A selection of all visits can use those, except for the few
// pages that an edit or a rule has changed. Any other selection joins the pairs to the views that it selects.
type bigramCounter struct {
	tx       *db.Tx
	resolver *names.Resolver
	sums     *summer
	tables   *tempTables
	copies   *db.SortedCopies
	// pairs is the table of pairs, with the titles that were edited by hand. It is "" until it is needed.
	pairs string
	// pages is how many there are, or 0 until that is needed.
	pages int
}

// countedPairs is a FROM clause that has the pairs, and the expression for their views.
type countedPairs struct{ from, views string }

// define returns the query of selected_bigrams. purpose is for its temporary table.
func (b *bigramCounter) define(purpose string, s selection) (string, error) {
	counted, err := b.count(purpose, s)
	if err != nil {
		return "", err
	}
	conditions := []string{counted.views + " > 0"}
	if notIgnored := b.resolver.NotIgnored(s.Ignore); notIgnored != "" {
		conditions = append(conditions, notIgnored)
	}
	return "SELECT first, second, times * " + counted.views + " AS count FROM " + counted.from + where(conditions), nil
}

func (b *bigramCounter) count(purpose string, s selection) (countedPairs, error) {
	if b.pairs == "" {
		pairs, err := catalogue.CurrentBigrams(b.tx)
		if err != nil {
			return countedPairs{}, err
		}
		b.pairs = pairs
	}
	visits, err := b.resolver.Totals.State(totals.Visits.Name)
	if err != nil {
		return countedPairs{}, err
	}
	selectsAll := !s.period().IsSet() && s.Weekday == 0 && s.Pages == nil
	if selectsAll && visits.IsTrusted() {
		return b.withStoredViews(purpose, s)
	}
	return b.withSelectedViews(purpose, s)
}

func (b *bigramCounter) withStoredViews(purpose string, s selection) (countedPairs, error) {
	changed, err := b.changedPages()
	if err != nil || len(changed) == 0 {
		return countedPairs{from: b.pairs + " AS pairs", views: "pairs.views"}, err
	}
	s.Pages = changed
	s.siblings = siblings{}
	views, err := b.viewsByPage(s)
	if err != nil {
		return countedPairs{}, err
	}
	// A changed page that has no visits left needs its 0, or its stored views would count.
	for _, page := range changed {
		if _, isVisited := views[page]; !isVisited {
			views[page] = 0
		}
	}
	visited, err := b.fillVisited(purpose, views)
	return countedPairs{
		from:  b.pairs + " AS pairs LEFT JOIN " + visited + " USING (page_code)",
		views: "coalesce(visited.views, pairs.views)",
	}, err
}

func (b *bigramCounter) withSelectedViews(purpose string, s selection) (countedPairs, error) {
	views, err := b.viewsByPage(s)
	if err != nil {
		return countedPairs{}, err
	}
	visited, err := b.fillVisited(purpose, views)
	if err != nil {
		return countedPairs{}, err
	}
	if b.pages == 0 {
		if b.pages, err = db.One[int](b.tx, "SELECT count(*) FROM main.pages"); err != nil {
			return countedPairs{}, err
		}
	}
	// CROSS JOIN makes SQLite go through the first table, and look rows up in the second.
	join := b.pairs + " AS pairs CROSS JOIN " + visited
	if areFewPages(len(views), b.pages) {
		var byPage string
		byPage, err = b.pairsByPage()
		join = visited + " CROSS JOIN " + byPage + " AS pairs"
	}
	return countedPairs{from: join + " USING (page_code)", views: "visited.views"}, err
}

// pairsByPage returns the pairs for a search by page. Only the stored ones have an index for that.
func (b *bigramCounter) pairsByPage() (string, error) {
	if b.pairs == "main."+catalogue.BigramsTable {
		return b.pairs, nil
	}
	table, err := b.copies.For(db.Search{Rows: "SELECT * FROM " + b.pairs, Column: "page_code"}, 1)
	return cmp.Or(table, b.pairs), err
}

// costOfPairsByPage is how many times as long it takes to find a page's pairs, and sort them, as to find a pair's page.
const costOfPairsByPage = 5

// areFewPages reports whether it is quicker to start from the visited pages than from all the pairs.
func areFewPages(visited, all int) bool { return costOfPairsByPage*visited < all }

// changedPages returns the pages whose views may not be those that are stored with their pairs.
func (b *bigramCounter) changedPages() ([]string, error) {
	pages, err := b.resolver.Totals.Touched(totals.Visits)
	if err != nil || !b.resolver.HasRules("page") {
		return pages, err
	}
	spellings, err := b.resolver.Spellings("page")
	if err != nil {
		return nil, err
	}
	for _, spelling := range spellings.All {
		if spelling.CountsAs != spelling.Text {
			pages = append(pages, spelling.Text, spelling.CountsAs)
		}
	}
	return pages, nil
}

// viewsByPage returns the views of each page that has selected visits.
func (b *bigramCounter) viewsByPage(s selection) (map[string]int64, error) {
	sums, err := b.sums.sum(totals.Query{Log: totals.Visits, By: totals.First, Through: totals.Amount}, s)
	views := make(map[string]int64, len(sums))
	for _, total := range sums {
		views[total.Names[0]] += total.Sums[totals.Amount]
	}
	return views, err
}

// fillVisited puts the views of some pages in a temporary table, and returns that under the name visited.
func (b *bigramCounter) fillVisited(purpose string, views map[string]int64) (string, error) {
	layout := tempLayout{
		purpose: purpose,
		columns: []string{"page_code TEXT PRIMARY KEY", "views INTEGER"},
		isKeyed: true,
	}
	cells := make([]db.Value, 0, len(views)*len(layout.columns))
	for _, page := range slices.Sorted(maps.Keys(views)) {
		cells = append(cells, db.Str(page), db.Int(views[page]))
	}
	table, err := b.tables.fill(layout, cells)
	return table + " AS visited", err
}
