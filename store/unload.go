package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/dataset"
)

// Unloaded says what Unload took back.
type Unloaded struct {
	Table, File string
	// Rows counts the rows removed, or the entries of a catalogue.
	Rows int64
}

// Unload undoes one load: its rows and the flavors that only it named go, and
// the titles and query that it replaced come back. It is refused while a later
// load has left rows out because of this one.
func (s *Store) Unload(ctx context.Context, id int64) (u Unloaded, err error) {
	err = s.write(ctx, existing, func(t tx) error {
		if u, err = one[Unloaded](t, `SELECT table_name AS "table", file, rows FROM loads WHERE id = ?`, id); err != nil {
			return err
		} else if u.Table == "" {
			return badOption(fmt.Sprintf("no load has the id %d", id), "`tally loads` lists them")
		}
		l, err := newLoader(ctx, u.Table, LoadOptions{})
		if err != nil {
			return err
		}
		w := &writer{loader: l, tx: t}
		if err := catchUp(t); err != nil {
			return err
		}
		removed, err := w.unload(id)
		if err != nil {
			return err
		}
		if !l.set.IsCatalogue() {
			u.Rows = removed
		}
		if err := w.resumeTriggers(); err != nil {
			return err
		}
		return catchUp(t)
	})
	return u, err
}

func (w *writer) unload(id int64) (removed int64, err error) {
	later, err := one[struct {
		ID   int64
		File string
	}](w.tx, "SELECT id, file FROM load_needs JOIN loads ON id = load_id WHERE needs = ? ORDER BY id DESC LIMIT 1", id)
	if err != nil {
		return 0, err
	} else if later.ID != 0 {
		return 0, failure(nil, Problem{
			Cause: fmt.Sprintf("load %d cannot be undone: load %d (%s) left rows out because of it", id, later.ID, later.File),
			Hint:  fmt.Sprintf("first `tally unload %d`", later.ID),
		})
	}
	if !w.set.IsCatalogue() {
		ids, err := one[struct{ First, Last int64 }](w.tx, "SELECT first_row AS first, last_row AS last FROM load_prints WHERE load_id = ?", id)
		if err == nil {
			removed, err = w.removeRows(id, ids.First, ids.Last)
		}
		if err != nil {
			return 0, err
		}
	}
	if w.set == dataset.Pages || w.set == dataset.Visits {
		if err := withdrawTitles(w.tx, id, sql.NullString{}); err != nil {
			return 0, err
		}
	}
	if err := w.tx.exec("DELETE FROM loads WHERE id = ?", id); err != nil {
		return 0, err
	}
	w.history = nil
	return removed, pruneFlavors(w.tx, id)
}

// replace unloads the latest load of a file's path, with the loads that it continues.
func (w *writer) replace(f *staged, r *Loaded) error {
	// One path can feed several loads, a sheet or a --where each. Only if these
	// flags match none are they taken to be what is being corrected.
	ids, err := all[int64](w.tx, `
		WITH RECURSIVE chain (id) AS (
		  SELECT * FROM (
		    SELECT id
		    FROM loads
		    JOIN load_prints ON load_id = id
		    WHERE file = ?1 AND table_name = ?2
		    ORDER BY scope = ?3 DESC, id DESC
		    LIMIT 1
		  )
		  UNION
		  SELECT continues FROM loads JOIN chain USING (id) WHERE continues IS NOT NULL
		  UNION
		  SELECT loads.id FROM loads JOIN chain ON continues = chain.id WHERE file = ?1
		)
		SELECT id FROM chain ORDER BY id DESC`, f.path, w.set.Name, scopeOf(w.reading.Columns))
	if err != nil {
		return err
	} else if len(ids) == 0 {
		return w.warnNothingToReplace(f, r)
	}
	if f.Count == 0 {
		return failure(ErrBadInput, Problem{
			File:  f.name,
			Cause: "holds no rows to put in place of the earlier ones",
			Hint:  fmt.Sprintf("if they are to go, `tally unload %d`", ids[0]),
		})
	}
	const wasMerged = "SELECT max(merged) FROM load_prints WHERE series = (SELECT series FROM load_prints WHERE load_id = ?)"
	if f.replacesMerge, err = one[bool](w.tx, wasMerged, ids[0]); err != nil {
		return err
	}
	for _, id := range ids {
		if _, err := w.unload(id); err != nil {
			return err
		}
	}
	slices.Reverse(ids)
	r.Replaced = ids
	return nil
}

// warnNothingToReplace warns if the rows to correct may have come from another path.
func (w *writer) warnNothingToReplace(f *staged, r *Loaded) error {
	others, err := one[bool](w.tx, `
		SELECT EXISTS (SELECT 1 FROM loads WHERE table_name = ? AND first_date <= ? AND last_date >= ?)`,
		w.set.Name, f.Span.Last.String(), f.Span.First.String())
	if others {
		r.Warnings = append(r.Warnings, Problem{
			File:  f.name,
			Cause: "no load has this path, so --replace undid nothing",
			Hint:  "if it corrects a file that had another name, find that in `tally loads` and unload it",
		})
	}
	return err
}
