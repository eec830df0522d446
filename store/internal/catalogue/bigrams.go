package catalogue

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
)

// isPending is the condition that a page's title is not yet split into page_bigrams.
const isPending = "EXISTS (SELECT 1 FROM main.pending_pages AS pending WHERE pending.page_code = pages.page_code LIMIT 1)"

// bigram is a row of page_bigrams.
type bigram struct {
	cell.Bigram
	page         string
	times, views int64
}

func (b bigram) values(row []db.Value) []db.Value {
	return append(row, db.Str(b.First), db.Str(b.Second), db.Str(b.page), db.Int(b.times), db.Int(b.views))
}

// splitTitles passes on the bigrams of the pages that meet a condition, some thousands at a time.
func splitTitles(t *db.Tx, condition string, use func([]bigram) error) error {
	var found []bigram
	var useErr error
	err := t.Scan(`
		SELECT pages.page_code, pages.title, coalesce(visited.views, 0)
		FROM pages
		LEFT JOIN (`+viewsByPage+`) AS visited ON visited.page_code = pages.page_code
		WHERE `+condition, nil, func(page db.Row) bool {
		code, views := page.Text(0), page.Int(2)
		for _, pair := range cell.Bigrams(page.Text(1)) {
			found = append(found, bigram{pair, code, 1, views})
		}
		if len(found) >= 50_000 {
			found, useErr = found[:0], use(merged(found))
		}
		return useErr == nil
	})
	if err != nil || useErr != nil {
		return cmp.Or(err, useErr)
	}
	return use(merged(found))
}

// merged sorts bigrams as their table does, and makes one of a pair that a title repeats.
func merged(found []bigram) []bigram {
	order := func(a, b bigram) int {
		if a.First != b.First {
			return strings.Compare(a.First, b.First)
		}
		return cmp.Or(strings.Compare(a.Second, b.Second), strings.Compare(a.page, b.page))
	}
	slices.SortFunc(found, order)
	kept := found[:0]
	for _, b := range found {
		if last := len(kept) - 1; last >= 0 && order(kept[last], b) == 0 {
			kept[last].times++
		} else {
			kept = append(kept, b)
		}
	}
	return kept
}

func storeBigrams(t *db.Tx, condition string) error {
	return splitTitles(t, condition, func(found []bigram) error {
		_, err := db.BulkEach(t, "INSERT OR FAIL INTO page_bigrams "+db.Rows, found, func(row []db.Value, b bigram) []db.Value { return b.values(row) })
		return err
	})
}

func hasPendingPages(t *db.Tx) (bool, error) {
	return db.One[bool](t, "SELECT EXISTS (SELECT 1 FROM pending_pages)")
}

// Bigrams returns a relation of every title's pairs: first, second, page_code,
// times in the title, and the page's views. It includes titles edited by hand.
func Bigrams(t *db.Tx) (string, error) {
	if pending, err := hasPendingPages(t); !pending {
		return "main.page_bigrams", err
	}
	var rows [][]db.Value
	err := splitTitles(t, isPending, func(found []bigram) error {
		for _, b := range found {
			rows = append(rows, b.values(nil))
		}
		return nil
	})
	if rows == nil {
		return "main.page_bigrams", err
	}
	return "(\n  SELECT * FROM main.page_bigrams\n  UNION ALL\n  SELECT * FROM (" + valuesList(rows) + ")\n)", err
}

func valuesList(rows [][]db.Value) string {
	var texts []string
	for _, row := range rows {
		var literals []string
		for _, v := range row {
			literals = append(literals, db.Literal(v))
		}
		texts = append(texts, "("+strings.Join(literals, ", ")+")")
	}
	return "VALUES " + strings.Join(texts, ",\n    ")
}
