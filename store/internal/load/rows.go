package load

import (
	"io"
	"slices"

	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/logs"
	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/stage"
)

// addRows stores the records that a plan does not leave out, and the hashes that the load is recognised by.
func addRows(s *session, f *file, hashes *io.SectionReader, print *overlap.Print, plan *overlap.Plan, r *Result) (logs.IDs, error) {
	var from int64
	if plan.Extends {
		from = plan.Held
	}
	sieve := &sieve{plan: plan, sparse: print.Sparse, hashes: hashes, chunks: ledger.NewChunkWriter(s.tx, print, from)}
	appended, err := s.rows.Append(r.ID, func(add func(*stage.Batch) error) error {
		return f.Each(from, func(start int64, b *stage.Batch) error {
			f.progress("storing "+f.name, start-from, f.Count-from)
			if err := sieve.sift(start, b); err != nil {
				return err
			}
			return add(b)
		})
	})
	if err == nil {
		err = sieve.chunks.Flush()
	}
	// A trigger of the user's may have skipped some.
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

// sieve applies a plan to a file's batches.
type sieve struct {
	plan *overlap.Plan
	// sparse is set if the ledger is not to have the hashes of records that are left out.
	sparse bool
	hashes *io.SectionReader
	chunks *ledger.ChunkWriter
	buffer overlap.Hashes
}

// sift gives the ledger the hashes of a batch that starts at a position, and drops the rows that the plan leaves out.
func (s *sieve) sift(start int64, b *stage.Batch) error {
	s.buffer = slices.Grow(s.buffer[:0], 8*len(b.Rows))[:8*len(b.Rows)]
	if _, err := s.hashes.ReadAt(s.buffer, 8*start); err != nil {
		return err
	}
	kept := b.Rows[:0]
	for i, row := range b.Rows {
		leftOut := s.plan.LeavesOut(start + int64(i))
		if !leftOut {
			kept = append(kept, row)
		} else if s.sparse {
			continue
		}
		var mark *stage.Mark
		if i < len(b.Marks) {
			mark = &b.Marks[i]
		}
		if err := s.chunks.Add(s.buffer.At(i), mark, row.Day, leftOut); err != nil {
			return err
		}
	}
	b.Rows = kept
	return nil
}
