package store

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/sqltext"
)

// An edit made in sqlite3 can leave two things undone, because SQL cannot do
// them: folding a name's case, and splitting a title. A write finishes them. A
// report, which may not write, finishes them in temporary copies of the tables.

// bigramsOf selects rows for page_bigrams from the pages that meet a condition.
func bigramsOf(condition string) string {
	return `
		SELECT value ->> 0 AS first, value ->> 1 AS second, page_code, count(*) AS times,
		       coalesce((SELECT views FROM visit_totals WHERE page_code = pages.page_code), 0) AS views
		FROM pages, json_each(tally_bigrams(title))
		WHERE ` + condition + `
		GROUP BY 1, 2, 3`
}

const isPending = "page_code IN pending_pages"

// catchUp finishes what edits and catalogues have left pending.
func catchUp(t tx) error {
	pending, err := one[bool](t, "SELECT EXISTS (SELECT 1 FROM names WHERE pending) OR EXISTS (SELECT 1 FROM pending_pages)")
	if err != nil || !pending {
		return err
	}
	return t.script([]string{
		"UPDATE names SET key = tally_key(name), pending = 0 WHERE pending",
		"INSERT INTO page_bigrams " + bigramsOf(isPending),
		"DELETE FROM pending_pages",
	})
}

// namesShadow returns statements that hide names behind a copy with every key right.
func namesShadow(t tx) (statements []string, err error) {
	type name struct {
		ID  int64
		Key string
	}
	err = each(t, func(n *name) bool {
		statements = append(statements, fmt.Sprintf("UPDATE temp.names SET key = %s WHERE id = %d", sqltext.Quote(n.Key), n.ID))
		return true
	}, "SELECT id, tally_key(name) AS key FROM main.names WHERE pending AND key <> tally_key(name)")
	if statements == nil {
		return nil, err
	}
	return slices.Concat([]string{
		"CREATE TEMP TABLE names AS SELECT * FROM main.names",
		"CREATE INDEX temp.names_by_id ON names (id)",
		"CREATE INDEX temp.names_by_name ON names (kind, name)",
		"CREATE INDEX temp.names_by_key ON names (kind, key, id)",
	}, statements), err
}

// bigramsShadow does the same for page_bigrams.
func bigramsShadow(t tx) ([]string, error) {
	type bigram struct {
		First, Second string
		Page          string `db:"page_code"`
		Times, Views  int64
	}
	var rows []string
	err := each(t, func(b *bigram) bool {
		rows = append(rows, fmt.Sprintf("(%s, %s, %s, %d, %d)", sqltext.Quote(b.First), sqltext.Quote(b.Second), sqltext.Quote(b.Page), b.Times, b.Views))
		return true
	}, bigramsOf(isPending))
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
