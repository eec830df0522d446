package store

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/sqltext"
)

// An edit made in sqlite3 can leave two things undone, because SQL cannot do
// them: folding a name's case, and splitting a title. A write finishes them. A
// report, which may not write, finishes them in temporary copies of the tables.

const isPending = "EXISTS (SELECT 1 FROM pending_pages WHERE page_code = pages.page_code LIMIT 1)"

// splitTitles passes on the rows of page_bigrams, five cells each, for the pages that meet a condition.
func splitTitles(t tx, condition string, use func(cells []Value) error) error {
	type page struct {
		ID, Views   int64
		Code, Title string
	}
	type found struct {
		cell.Bigram
		page int
	}
	for from := int64(math.MinInt64); ; {
		pages, err := all[page](t, `
			SELECT id, page_code AS code, title, coalesce(views, 0) AS views
			FROM pages
			LEFT JOIN visit_totals USING (page_code)
			WHERE id >= ? AND `+condition+`
			ORDER BY id
			LIMIT 2000`, from)
		if len(pages) == 0 {
			return err
		}
		var pairs []found
		for i, p := range pages {
			for _, b := range cell.Bigrams(p.Title) {
				pairs = append(pairs, found{b, i})
			}
		}
		slices.SortFunc(pairs, func(a, b found) int {
			if a.First != b.First {
				return strings.Compare(a.First, b.First)
			}
			return cmp.Or(strings.Compare(a.Second, b.Second), a.page-b.page)
		})
		cells := make([]Value, 0, 5*len(pairs))
		for i, pair := range pairs {
			if p := pages[pair.page]; i > 0 && pair == pairs[i-1] {
				cells[len(cells)-2].Integer++
			} else {
				cells = append(cells, text(pair.First), text(pair.Second), text(p.Code), integer(1), integer(p.Views))
			}
		}
		if from = pages[len(pages)-1].ID; from == math.MaxInt64 {
			return use(cells)
		}
		if from++; len(cells) > 0 {
			if err := use(cells); err != nil {
				return err
			}
		}
	}
}

// storeBigrams adds to a table like page_bigrams.
func storeBigrams(t tx, table, condition string) error {
	return splitTitles(t, condition, func(cells []Value) error {
		_, err := t.changeRows("INSERT OR FAIL INTO "+table+" %s", 5, cells)
		return err
	})
}

func hasPendingPages(t tx) (bool, error) {
	return one[bool](t, "SELECT EXISTS (SELECT 1 FROM pending_pages)")
}

// catchUp finishes what edits and catalogues have left pending.
func catchUp(t tx) error {
	if err := t.exec("UPDATE names INDEXED BY names_pending SET key = tally_key(name), pending = 0 WHERE pending"); err != nil {
		return err
	}
	if pending, err := hasPendingPages(t); !pending {
		return err
	}
	if err := storeBigrams(t, "page_bigrams", isPending); err != nil {
		return err
	}
	return t.exec("DELETE FROM pending_pages")
}

// namesShadow returns statements that hide names behind a copy with every key right.
func namesShadow(t tx) (statements []string, err error) {
	err = each(t, func(n *struct{ Kind, Name, Key string }) bool {
		statements = append(statements, fmt.Sprintf("UPDATE temp.names SET key = %s WHERE kind = %s AND name = %s",
			sqltext.Quote(n.Key), sqltext.Quote(n.Kind), sqltext.Quote(n.Name)))
		return true
	}, "SELECT kind, name, tally_key(name) AS key FROM main.names INDEXED BY names_pending WHERE pending AND key <> tally_key(name)")
	if statements == nil {
		return nil, err
	}
	return slices.Concat([]string{
		"CREATE TEMP TABLE names AS SELECT * FROM main.names",
		"CREATE INDEX temp.names_by_name ON names (kind, name)",
		"CREATE INDEX temp.names_by_key ON names (kind, key)",
	}, statements), err
}

// bigramsShadow does the same for page_bigrams.
func bigramsShadow(t tx) ([]string, error) {
	if pending, err := hasPendingPages(t); !pending {
		return nil, err
	}
	var rows []string
	err := splitTitles(t, isPending, func(cells []Value) error {
		for c := range slices.Chunk(cells, 5) {
			rows = append(rows, fmt.Sprintf("(%s, %s, %s, %s, %s)", c[0].literal(), c[1].literal(), c[2].literal(), c[3], c[4]))
		}
		return nil
	})
	if rows == nil {
		return nil, err
	}
	statements := []string{
		"CREATE TEMP TABLE page_bigrams AS SELECT * FROM main.page_bigrams",
		"CREATE INDEX temp.page_bigrams_by_page ON page_bigrams (page_code)",
	}
	for some := range slices.Chunk(rows, 200) {
		statements = append(statements, "INSERT INTO temp.page_bigrams VALUES\n  "+strings.Join(some, ",\n  "))
	}
	return statements, err
}

// shadow puts a statement's copies in place of the last one's.
func (r *Reader) shadow(statements []string) error {
	t := r.ready()
	if len(statements) == 0 && !r.shadowed {
		return nil
	}
	r.shadowed = len(statements) > 0
	return t.script(slices.Concat(
		[]string{"PRAGMA query_only = 0", "DROP TABLE IF EXISTS temp.names", "DROP TABLE IF EXISTS temp.page_bigrams"},
		statements,
		[]string{"PRAGMA query_only = 1"},
	))
}
