package load

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/logs"
	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/stage"
)

// storeLog loads a file of sales, workouts or visits.
func storeLog(s *session, f *file, mode Mode, progress Progress, r *Result) error {
	seen := &overlap.File{HasIDs: f.HasIDs, Hashes: f.Hashes(), Written: f.Written(), Print: overlap.Print{
		Path: f.path, Scope: scopeOf(f.reading.Columns), Records: f.Count, BadRows: f.BadCount, Span: f.Span,
		RecordSum: f.RecordSum, ValueSum: f.ValueSum, Bytes: f.digest, OpenLine: f.Open.Line, OpenText: f.Open.Text,
	}}
	if err := seen.Measure(); err != nil {
		return err
	}
	p := &plan{}
	if mode != Again {
		history, err := completeFragments(s, f, seen, r)
		if err != nil {
			return err
		}
		p, err = decide(history, f, seen, mode == Merge, r)
		if err != nil {
			return err
		}
	}
	r.Added, r.Known = f.Count-p.known, p.known
	if p.earlier != nil {
		r.Earlier = p.earlier.Load
	}
	changes, err := bringsChanges(s, f, r)
	if err != nil || r.Added == 0 && !changes {
		return err
	}
	r.ID, err = ledger.Add(s.tx, s.table, ledger.Entry{
		Path: f.path, Format: r.Format, Rows: r.Added, LeftOut: r.Known, BadRows: r.Bad, Span: f.Span, Continues: p.continues, Query: f.Query,
	})
	if err != nil {
		return err
	}
	if f.Catalogue != nil {
		if err := catalogue.Apply(s.tx, s.table.Catalogue, r.ID); err != nil {
			return err
		}
	}
	if err := ledger.AddNeeds(s.tx, r.ID, p.needs); err != nil {
		return err
	}
	extras := ledger.Extras{FirstRow: 1, Catalogue: digestOf(f.Catalogue)}
	if r.Added == 0 {
		return ledger.AddPrint(s.tx, &overlap.Print{Load: r.ID, Series: r.ID, Scope: seen.Scope}, extras)
	}
	seen.Load, seen.Series = r.ID, cmp.Or(p.series, r.ID)
	ids, err := addRows(s, f, seen, p, progress, r)
	if err != nil {
		return err
	}
	extras.Merged, extras.FirstRow, extras.LastRow = p.merged, ids.First, ids.Last
	if s.history != nil {
		s.history.Add(&seen.Print)
	}
	return ledger.AddPrint(s.tx, &seen.Print, extras)
}

// completeFragments takes back each cut-off line that the file completes, and returns the history without them.
func completeFragments(s *session, f *file, seen *overlap.File, r *Result) (_ *overlap.History, err error) {
	for {
		if s.history == nil {
			s.history, err = ledger.History(s.tx, s.table)
			if err != nil {
				return nil, err
			}
		}
		cut, err := s.history.CutOff(seen, f.textAt)
		if cut == nil || err != nil {
			return s.history, err
		}
		row, err := ledger.ForgetRecord(s.tx, cut)
		if err != nil {
			return nil, err
		}
		if _, err := s.rows.Remove(cut.Load, logs.IDs{First: row, Last: row}); err != nil {
			return nil, err
		}
		if err := catalogue.Prune(s.tx, ledger.Besides(cut.Load)); err != nil {
			return nil, err
		}
		r.Completed, s.history = true, nil
	}
}

// bringsChanges reports whether a counted file's catalogue or query is not the one in effect.
func bringsChanges(s *session, f *file, r *Result) (changes bool, err error) {
	if f.Catalogue != nil {
		_, changes, err = stageEntries(s, f.Catalogue, r)
	}
	if f.Query == nil || changes || err != nil {
		return changes, err
	}
	query, err := ledger.Query(s.tx, s.table)
	return query == nil || !slices.Equal(query, f.Query), err
}

// addRows stores the records that a plan does not leave out, and the hashes of them all.
func addRows(s *session, f *file, seen *overlap.File, p *plan, progress Progress, r *Result) (logs.IDs, error) {
	appended, err := s.rows.Append(r.ID, func(add func(*stage.Batch) error) error {
		return f.Each(p.from, func(position int64, b *stage.Batch) error {
			progress("storing "+f.name, position-p.from, f.Count-p.from)
			if err := addHashes(s, seen, p, position, b.Rows); err != nil {
				return err
			}
			kept := b.Rows[:0]
			for i, row := range b.Rows {
				if !p.leavesOut(position + int64(i)) {
					kept = append(kept, row)
				}
			}
			b.Rows = kept
			return add(b)
		})
	})
	if err == nil && appended.Rows != r.Added {
		r.Added = appended.Rows
		err = ledger.SetRows(s.tx, r.ID, r.Added)
	}
	if err != nil || appended.Listed == 0 {
		return appended.IDs, err
	}
	warnings, err := catalogue.WarnUnlisted(s.tx, r.ID, appended.Listed)
	r.warn(warnings...)
	return appended.IDs, err
}

// addHashes records a batch that starts at a position of the file.
func addHashes(s *session, seen *overlap.File, p *plan, position int64, batch []stage.Row) error {
	for rows := range slices.Chunk(batch, 8192) {
		hashes := make([]byte, 8*len(rows))
		if _, err := seen.Hashes.ReadAt(hashes, 8*position); err != nil {
			return err
		}
		var span cell.Span
		undated := false
		for i, row := range rows {
			span.Add(row.Day)
			undated = undated || row.Day == 0
			if p.leavesOut(position + int64(i)) {
				hashes[8*i] |= overlap.LeftOut
			}
		}
		if undated {
			span = cell.Span{}
		}
		if err := ledger.AddChunk(s.tx, seen.Series, overlap.Chunk{Load: seen.Load, Position: position, Hashes: hashes}, span); err != nil {
			return err
		}
		position += int64(len(rows))
	}
	return nil
}
