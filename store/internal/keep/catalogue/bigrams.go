package catalogue

import (
	"hash/maphash"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/sqltext"
)

// BigramsTable holds the pairs of neighbouring words in each title, since SQL cannot split one. Each pair has its
// page's views beside it, which saves top-bigram a join. The table can be made again from the five.
const BigramsTable = "tally_bigrams"

// pageSet is some of the pages, as a condition on page_code.
type pageSet string

const (
	allPages pageSet = "true"
	// editedPages have been added, changed or deleted since their titles were split.
	editedPages   pageSet = "page_code IN (" + totals.EditedPages + ")"
	uneditedPages pageSet = "page_code NOT IN (" + totals.EditedPages + ")"
)

// SplitEdited brings the bigrams up to date with the titles that have been edited or, with all set, with every title.
// The totals must be up to date.
func SplitEdited(t *db.Tx, all bool) error {
	pages := editedPages
	deletion := "DELETE FROM tally_bigrams WHERE " + string(editedPages)
	if all {
		pages = allPages
		// Without any WHERE, SQLite empties the table at once.
		deletion = "DELETE FROM tally_bigrams"
	}
	if err := t.Exec(deletion); err != nil {
		return err
	}
	if err := storeBigrams(t, BigramsTable, pages); err != nil {
		return err
	}
	return totals.MarkSummed(t, totals.Pages)
}

// CopyViews gives the bigrams of some pages the views that the totals have.
func CopyViews(t *db.Tx, codes []string) error {
	return t.Exec("UPDATE tally_bigrams SET views = " + viewsOf(BigramsTable) + " WHERE " + bigramsToUpdate(codes))
}

// mostPagesByIndex is the most pages whose bigrams are looked up one page after another. The table is in the order of
// words, so for more that would read it over and over, and one pass through it is quicker.
const mostPagesByIndex = 3000

// bigramsToUpdate returns a condition that at least the bigrams of some pages meet.
func bigramsToUpdate(codes []string) string {
	if len(codes) > mostPagesByIndex {
		// This is always true, and keeps SQLite off the index by page.
		return "first >= ''"
	}
	return "page_code IN " + sqltext.List(codes)
}

// viewsOf returns an expression for the views of the page in a table's column page_code.
func viewsOf(table string) string {
	return `coalesce((
		SELECT amount FROM (` + viewsByPage + `) AS visited WHERE visited.name = ` + table + `.page_code
	), 0)`
}

// BigramsAreRight reports whether the table holds the bigrams of the titles that have not been edited, with the views
// that the totals have.
func BigramsAreRight(t *db.Tx) (bool, error) {
	// The hash of each bigram that should be there is added, and that of each stored one subtracted.
	seed := maphash.MakeSeed()
	var balance uint64
	err := splitTitles(t, uneditedPages, func(found []pageBigram) error {
		for _, b := range found {
			balance += maphash.Comparable(seed, b)
		}
		return nil
	})
	if err != nil {
		return false, err
	}
	const stored = "SELECT " + bigramColumns + " FROM tally_bigrams WHERE " + string(uneditedPages)
	err = t.Scan(stored, nil, func(r db.Row) bool {
		balance -= maphash.Comparable(seed, pageBigram{
			words: cell.Bigram{First: r.Text(0), Second: r.Text(1)},
			page:  r.Text(2),
			times: r.Int(3),
			views: r.Int(4),
		})
		return true
	})
	return balance == 0, err
}

// CurrentBigrams returns a relation like BigramsTable, for the titles as they are. It may make a temporary table, and
// so can be called only once in a transaction.
func CurrentBigrams(t *db.Tx) (string, error) {
	state, err := totals.StateOf(t, totals.Pages)
	if err != nil {
		return "", err
	}
	if state.IsTrusted() && !state.Edited {
		return "main.tally_bigrams", nil
	}
	stale := editedPages
	if !state.IsTrusted() {
		stale = allPages
	}
	if err := t.Exec("CREATE TEMP TABLE tally_split AS SELECT * FROM main.tally_bigrams WHERE false"); err != nil {
		return "", err
	}
	if err := storeBigrams(t, "temp.tally_split", stale); err != nil {
		return "", err
	}
	stillRight := "SELECT * FROM main.tally_bigrams WHERE NOT " + string(stale)
	return "(" + stillRight + " UNION ALL SELECT * FROM temp.tally_split)", nil
}
