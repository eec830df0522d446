package store

import (
	"database/sql"
	"fmt"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/stage"
)

// A catalogue passes through temp.catalogue, where its entry is a page's code
// or a flavor's key, and its text the title or the name.

func (w *writer) storeCatalogue(f *staged, file *overlap.File, r *Loaded) error {
	if err := w.withdrawFragment(f, r); err != nil {
		return err
	}
	changes, err := w.stageCatalogue(w.set, f.Rows, r)
	if err != nil {
		return err
	}
	entries, err := one[int64](w.tx, "SELECT count(*) FROM temp.catalogue")
	if err != nil || entries == 0 || !changes && w.Mode != Again {
		r.Known = entries
		return err
	}
	r.Added = entries
	// The last load of this path is continued if all that it gave is still in the file.
	continues, err := one[int64](w.tx, `
		SELECT id FROM (SELECT id FROM loads WHERE file = ? AND table_name = ? ORDER BY id DESC LIMIT 1) AS last
		WHERE NOT EXISTS (SELECT 1 FROM load_flavors WHERE load_id = last.id AND key NOT IN (SELECT entry FROM temp.catalogue))
		  AND NOT EXISTS (SELECT 1 FROM pages WHERE load_id = last.id AND page_code NOT IN (SELECT entry FROM temp.catalogue))`,
		f.path, w.set.Name)
	if err != nil {
		return err
	}
	if r.ID, err = w.addLoad(f, r, continues); err != nil {
		return err
	}
	if err := applyCatalogue(w.tx, w.set, r.ID); err != nil {
		return err
	}
	return w.addPrint(f, &overlap.Print{Load: r.ID, Series: r.ID, Scope: file.Scope, OpenLine: file.OpenLine, OpenText: file.OpenText}, false, 1, 0)
}

// stageCatalogue fills temp.catalogue, and reports whether it would change anything.
func (w *writer) stageCatalogue(set *dataset.Table, rows *stage.Rows, r *Loaded) (changes bool, err error) {
	err = w.tx.script([]string{
		"CREATE TEMP TABLE IF NOT EXISTS catalogue (entry TEXT NOT NULL UNIQUE, text TEXT NOT NULL, clashes INTEGER NOT NULL DEFAULT 0)",
		"DELETE FROM temp.catalogue",
	})
	if err != nil {
		return false, err
	}
	err = rows.Each(0, func(_ int64, b *stage.Batch) error {
		_, err := changeEach(w.tx, `
			INSERT INTO temp.catalogue (entry, text) %s
			ON CONFLICT DO UPDATE SET
			  text = iif(text = '', excluded.text, text),
			  clashes = clashes OR text NOT IN ('', excluded.text) AND excluded.text <> ''`,
			b.Rows, func(cells []Value, row stage.Row) []Value {
				first := b.Words[0][row.Texts[0]]
				if set == dataset.Flavors {
					return append(cells, text(cell.Key(first)), text(first))
				}
				return append(cells, text(first), text(b.Words[1][row.Texts[1]]))
			})
		return err
	})
	differs := "NOT " + isListed("entry")
	if set == dataset.Pages && err == nil {
		differs = "text IS NOT (SELECT title FROM pages WHERE page_code = entry)"
		err = w.warnClashes(r)
	}
	if err != nil {
		return false, err
	}
	// Entries that only other files gave are claimed, so that they outlast those files' unloading.
	return one[bool](w.tx, `
		SELECT NOT EXISTS (SELECT 1 FROM load_prints WHERE catalogue = ?)
		    OR EXISTS (SELECT 1 FROM temp.catalogue WHERE `+differs+`)`, int64(rows.RecordSum))
}

func (w *writer) warnClashes(r *Loaded) error {
	clash, err := one[struct {
		Pages       int64
		Entry, Text sql.NullString
		First       sql.NullInt64
	}](w.tx, "SELECT count(*) AS pages, entry, text, min(rowid) AS first FROM temp.catalogue WHERE clashes")
	if clash.Pages > 0 {
		r.Warnings = append(r.Warnings, Problem{
			File:  r.File,
			Cause: fmt.Sprintf("more than one title for %s; the first stands, as %q does for %q", counted(clash.Pages, "page"), clash.Text.String, clash.Entry.String),
			Hint:  "if the pages differ by their query, load both pages and visits with --keep-query",
		})
	}
	return err
}

// isListed is the condition that some spelling of a key is in flavors.
func isListed(key string) string {
	return "EXISTS (SELECT 1 FROM names JOIN flavors USING (name) WHERE kind = 'flavor' AND key = " + key + ")"
}

func applyCatalogue(t tx, set *dataset.Table, load int64) error {
	if set == dataset.Flavors {
		return t.script([]string{
			`INSERT INTO load_flavors SELECT ?1, entry FROM temp.catalogue`,
			`INSERT INTO names
			 SELECT 'flavor', text, entry, 0, 0, 0
			 FROM temp.catalogue
			 WHERE NOT EXISTS (SELECT 1 FROM names WHERE kind = 'flavor' AND key = entry)`,
			`INSERT INTO flavors (name, load_id)
			 SELECT (SELECT name FROM names WHERE kind = 'flavor' AND key = entry ORDER BY by_hand, name), ?1
			 FROM temp.catalogue
			 WHERE NOT ` + isListed("entry") + `
			 ORDER BY rowid`,
		}, load)
	}
	return t.script([]string{
		`INSERT INTO load_titles SELECT ?1, page_code, title, load_id FROM temp.catalogue JOIN pages ON page_code = entry`,
		`INSERT INTO pages (page_code, title, load_id)
		 SELECT entry, text, ?1 FROM temp.catalogue WHERE true ORDER BY rowid
		 ON CONFLICT (page_code) DO UPDATE SET title = excluded.title, load_id = ?1`,
	}, load)
}

// warnUnlisted warns of flavors that a sale listed, if there is a list that they should be on.
func (w *writer) warnUnlisted(r *Loaded, count int64) error {
	names, err := all[string](w.tx, "SELECT name FROM flavors WHERE load_id = ? AND EXISTS (SELECT 1 FROM load_flavors) ORDER BY id LIMIT 10", r.ID)
	if len(names) == 0 {
		return err
	}
	for i, name := range names {
		names[i] = fmt.Sprintf("%q", name)
	}
	if count > int64(len(names)) {
		names = append(names, "…")
	}
	r.Warnings = append(r.Warnings, Problem{
		File:  r.File,
		Cause: fmt.Sprintf("added %s that the list lacks: %s", counted(count, "flavor"), strings.Join(names, ", ")),
	})
	return err
}
