package store

import (
	"database/sql"
	"fmt"

	"github.com/tally/tally/store/internal/dataset"
)

// removeRows deletes a load's rows in a range of ids, as they are now, and counts them.
func (w *writer) removeRows(load, first, last int64) (removed int64, err error) {
	if err := w.suspendTriggers(); err != nil {
		return 0, err
	}
	second := w.set.Texts[1].Name
	if w.set.Texts[1].IsFree {
		second = "''"
	}
	const step, theirs = 1 << 15, " WHERE id BETWEEN ? AND ? AND load_id = ?"
	query := fmt.Sprintf("SELECT id, %s, %s, %s, date FROM %s", w.set.Texts[0].Name, second, w.set.Amount.Name, w.set.Name)
	s := newSums(w.set)
	for from := first; from <= last; from += step {
		w.Progress(fmt.Sprintf("unloading %d", load), from-first, last-first)
		to := min(from+step-1, last)
		if err := s.addStored(w.tx, query+theirs, from, to, load); err != nil {
			return 0, err
		}
		n, err := w.tx.change("DELETE FROM "+w.set.Name+theirs, from, to, load)
		if removed += n; err == nil && (s.full() || to == last) {
			err, s = s.flush(w.tx, -1), newSums(w.set)
		}
		if err != nil {
			return 0, err
		}
	}
	return removed, nil
}

// addStored counts the rows of a query for id, both texts, amount and date.
func (s *sums) addStored(t tx, query string, args ...any) error {
	rows, err := t.conn.QueryContext(t.ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	var id int64
	var first, second string
	var amount sql.NullInt64
	var date sql.NullString
	for rows.Next() {
		if err := rows.Scan(&id, &first, &second, &amount, &date); err != nil {
			return err
		}
		parts := [3]*term{s.term(dataset.FirstText, first), s.term(dataset.SecondText, second)}
		if date.Valid {
			parts[dataset.Date] = s.term(dataset.Date, date.String)
		}
		s.add(id, &parts, amount.Int64, amount.Valid)
	}
	return rows.Err()
}

// withdrawTitles takes back the titles that a load gave: one page's or, if code is NULL, all.
func withdrawTitles(t tx, load int64, code sql.NullString) error {
	const chosen = " AND (?2 IS NULL OR page_code = ?2)"
	return t.script([]string{
		// Where a later load has replaced this one's title, it inherits what this one replaced.
		`UPDATE load_titles AS later SET title = ours.title, given_by = ours.given_by
		 FROM (SELECT page_code AS code, title, given_by FROM load_titles WHERE load_id = ?1` + chosen + `) AS ours
		 WHERE later.given_by = ?1 AND later.page_code = ours.code`,
		`DELETE FROM load_titles WHERE given_by = ?1` + chosen,
		`UPDATE pages SET title = ours.title, load_id = ours.given_by
		 FROM (SELECT page_code AS code, title, given_by FROM load_titles WHERE load_id = ?1` + chosen + `) AS ours
		 WHERE load_id = ?1 AND page_code = ours.code`,
		`DELETE FROM pages WHERE load_id = ?1` + chosen,
		`DELETE FROM load_titles WHERE load_id = ?1` + chosen,
	}, load, code)
}

// pruneFlavors removes the flavors that nothing lists or sells, of those that
// a given load, or one that is gone, was the first to name.
func pruneFlavors(t tx, load int64) error {
	return t.exec(`
		DELETE FROM flavors
		WHERE (load_id = ? OR load_id NOT IN (SELECT id FROM loads)) AND load_id IS NOT NULL AND NOT EXISTS (
		  SELECT 1
		  FROM names AS own
		  JOIN names AS same USING (kind, key)
		  WHERE kind = 'flavor' AND own.name = flavors.name AND (same.rows > 0 OR key IN (SELECT key FROM load_flavors))
		)`, load)
}
