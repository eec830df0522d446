package catalogue

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
)

// pageBigram is a row of BigramsTable.
type pageBigram struct {
	words cell.Bigram
	page  string
	// times counts the places in the title that have these words.
	times int64
	views int64
}

const bigramColumns = "first, second, page_code, times, views"

// storeBigrams splits the titles of some pages into a table like BigramsTable.
func storeBigrams(t *db.Tx, table string, pages pageSet) error {
	insert := "INSERT OR FAIL INTO " + table + " (" + bigramColumns + ") " + db.ValuesList
	appendRow := func(cells []db.Value, b pageBigram) []db.Value {
		return append(cells,
			db.Str(b.words.First), db.Str(b.words.Second), db.Str(b.page), db.Int(b.times), db.Int(b.views))
	}
	return splitTitles(t, pages, func(found []pageBigram) error {
		_, err := db.BulkEach(t, insert, found, appendRow)
		return err
	})
}

// bigramsAtOnce is about how many bigrams splitTitles holds.
const bigramsAtOnce = 50_000

// splitTitles passes the bigrams of some pages to use, many at a time. Those of one page come together.
func splitTitles(t *db.Tx, pages pageSet, use func([]pageBigram) error) error {
	query := "SELECT page_code, title, " + viewsOf("pages") + " FROM pages WHERE " + string(pages)
	var found []pageBigram
	err := t.ScanAll(query, func(r db.Row) error {
		code, title, views := r.Text(0), r.Text(1), r.Int(2)
		for _, words := range cell.Bigrams(title) {
			found = append(found, pageBigram{words: words, page: code, times: 1, views: views})
		}
		if len(found) < bigramsAtOnce {
			return nil
		}
		err := use(sortAndMerge(found))
		found = found[:0]
		return err
	})
	if err != nil {
		return err
	}
	return use(sortAndMerge(found))
}

// sortAndMerge sorts bigrams as their table does, and makes one of those that a title repeats. It works in place.
func sortAndMerge(found []pageBigram) []pageBigram {
	slices.SortFunc(found, compareBigrams)
	merged := found[:0]
	for _, b := range found {
		last := len(merged) - 1
		if last >= 0 && compareBigrams(merged[last], b) == 0 {
			merged[last].times++
		} else {
			merged = append(merged, b)
		}
	}
	return merged
}

func compareBigrams(a, b pageBigram) int {
	if order := strings.Compare(a.words.First, b.words.First); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.words.Second, b.words.Second), strings.Compare(a.page, b.page))
}
