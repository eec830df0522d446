package catalogue

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/sqltext"
)

// Bigram is a row of tally_bigrams.
type Bigram struct {
	cell.Bigram
	Page         string
	Times, Views int64
}

// Values appends its columns to a row.
func (b Bigram) Values(row []db.Value) []db.Value {
	return append(row, db.Str(b.First), db.Str(b.Second), db.Str(b.Page), db.Int(b.Times), db.Int(b.Views))
}

// SplitTitles passes on, some thousands at a time, the bigrams of the pages that a query gives: each code, title and views.
func SplitTitles(t *db.Tx, pages string, use func([]Bigram) error) error {
	var found []Bigram
	err := t.ScanAll(pages, func(page db.Row) error {
		code, views := page.Text(0), page.Int(2)
		for _, pair := range cell.Bigrams(page.Text(1)) {
			found = append(found, Bigram{pair, code, 1, views})
		}
		if len(found) < 50_000 {
			return nil
		}
		defer func() { found = found[:0] }()
		return use(merged(found))
	})
	if err != nil {
		return err
	}
	return use(merged(found))
}

// merged sorts bigrams as their table does, and makes one of a pair that a title repeats.
func merged(found []Bigram) []Bigram {
	order := func(a, b Bigram) int {
		if a.First != b.First {
			return strings.Compare(a.First, b.First)
		}
		return cmp.Or(strings.Compare(a.Second, b.Second), strings.Compare(a.Page, b.Page))
	}
	slices.SortFunc(found, order)
	kept := found[:0]
	for _, b := range found {
		if last := len(kept) - 1; last >= 0 && order(kept[last], b) == 0 {
			kept[last].Times++
		} else {
			kept = append(kept, b)
		}
	}
	return kept
}

// viewsOf returns an expression for the views of the page with a code.
func viewsOf(code string) string {
	return "coalesce((SELECT amount FROM (" + totals.Visits.Stored(0) + ") AS visited WHERE visited.name = " + code + "), 0)"
}

// storedPages is the query of SplitTitles for every page, given totals that are up to date.
var storedPages = "SELECT page_code, title, " + viewsOf("pages.page_code") + " FROM pages"

// SplitEdited brings tally_bigrams up to date with the titles that have been touched or, with all set, with every title.
func SplitEdited(t *db.Tx, all bool) error {
	condition := " WHERE page_code IN (" + totals.EditedPages + ")"
	if all {
		condition = ""
	}
	if err := t.Exec("DELETE FROM tally_bigrams" + condition); err != nil {
		return err
	}
	if err := storeBigrams(t, "tally_bigrams", storedPages+condition); err != nil {
		return err
	}
	return totals.MarkSummed(t, totals.Pages)
}

// CopyViews gives the bigrams of some pages the views that the totals have.
func CopyViews(t *db.Tx, codes []string) error {
	condition := "page_code IN " + sqltext.List(codes)
	if len(codes) > 3000 {
		// To find the pairs of one page after another would read the table over and over. This is always true, and keeps SQLite off the index.
		condition = "first >= ''"
	}
	return t.Exec("UPDATE tally_bigrams SET views = " + viewsOf("tally_bigrams.page_code") + " WHERE " + condition)
}

// BigramsAreRight reports whether tally_bigrams holds the titles that have not been touched, with the views that the totals have.
func BigramsAreRight(t *db.Tx) (bool, error) {
	const untouched = " WHERE page_code NOT IN (" + totals.EditedPages + ")"
	seed, balance := maphash.MakeSeed(), uint64(0)
	err := SplitTitles(t, storedPages+untouched, func(found []Bigram) error {
		for _, b := range found {
			balance += maphash.Comparable(seed, b)
		}
		return nil
	})
	if err != nil {
		return false, err
	}
	err = t.Scan("SELECT * FROM tally_bigrams"+untouched, nil, func(r db.Row) bool {
		balance -= maphash.Comparable(seed, Bigram{cell.Bigram{First: r.Text(0), Second: r.Text(1)}, r.Text(2), r.Int(3), r.Int(4)})
		return true
	})
	return balance == 0, err
}

// CurrentBigrams returns a relation that is tally_bigrams, with the titles as they are now. It may make a temporary table, once in a transaction.
func CurrentBigrams(t *db.Tx) (string, error) {
	state, err := totals.StateOf(t, totals.Pages)
	if err != nil || state.IsTrusted() && !state.Edited {
		return "main.tally_bigrams", err
	}
	isStale := "page_code IN (" + totals.EditedPages + ")"
	if !state.IsTrusted() {
		isStale = "true"
	}
	if err := t.Exec("CREATE TEMP TABLE tally_split AS SELECT * FROM main.tally_bigrams WHERE false"); err != nil {
		return "", err
	}
	return "(SELECT * FROM main.tally_bigrams WHERE NOT " + isStale + " UNION ALL SELECT * FROM temp.tally_split)",
		storeBigrams(t, "temp.tally_split", storedPages+" WHERE "+isStale)
}

func storeBigrams(t *db.Tx, table, pages string) error {
	return SplitTitles(t, pages, func(found []Bigram) error {
		_, err := db.BulkEach(t, "INSERT OR FAIL INTO "+table+" "+db.Rows, found, func(row []db.Value, b Bigram) []db.Value { return b.Values(row) })
		return err
	})
}
