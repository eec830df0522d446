package catalogue

import "github.com/tally/tally/store/internal/db"

// CatchUp does what an edit in sqlite3, or a new title, has left undone because
// SQL cannot do it: it folds the case of names, and splits titles into words.
func CatchUp(t *db.Tx) error {
	if err := t.Exec("UPDATE names INDEXED BY names_pending SET key = tally_key(name), pending = 0 WHERE pending"); err != nil {
		return err
	}
	if pending, err := hasPendingPages(t); !pending {
		return err
	}
	if err := storeBigrams(t, isPending); err != nil {
		return err
	}
	return t.Exec("DELETE FROM pending_pages")
}

// Refill adds what flavors and pages give the derived tables, or their twins,
// once those hold only what the logs give them.
func Refill(t *db.Tx) error {
	err := t.Exec(`
		INSERT INTO names
		SELECT 'flavor', name, tally_key(name), 0, load_id IS NULL, 0 FROM flavors WHERE true
		ON CONFLICT DO UPDATE SET by_hand = min(by_hand, excluded.by_hand)`)
	if err != nil {
		return err
	}
	if err := storeBigrams(t, "NOT "+isPending); err != nil || t.Format < rulesFormat {
		return err
	}
	book, err := readRules(t)
	if err != nil {
		return err
	}
	return book.apply(t)
}

// Derived lists this package's derived tables, for a check.
func Derived() []db.Derived {
	// A spelling that is no longer in use keeps its row, and one added by hand may have the wrong one until it is folded.
	ruled := ` WHERE kind = 'word' OR (kind, name) IN (SELECT kind, name FROM main.names WHERE NOT pending)
		OR kind = 'page' AND name IN (SELECT page_code FROM (` + viewsByPage + `))`
	return []db.Derived{
		{Table: "ruled_names", Want: "SELECT * FROM temp.ruled_names" + ruled, Have: "SELECT * FROM main.ruled_names" + ruled},
		{
			Table: "names",
			Want:  "SELECT kind, name, key, rows FROM temp.names",
			// A user's trigger that turns a new flavor away leaves its name behind, where no report sees it.
			Have: `SELECT kind, name, iif(pending, tally_key(name), key), rows FROM main.names
			       WHERE rows <> 0 OR kind <> 'flavor' OR name IN (SELECT flavors.name FROM flavors)`,
		},
		{Table: "page_bigrams"},
		{
			Table: "pending_pages",
			Want:  "SELECT page_code FROM pages WHERE " + isPending,
			// So does one that turns a new page away.
			Have: "SELECT page_code FROM main.pending_pages WHERE page_code IN (SELECT page_code FROM pages)",
		},
	}
}
