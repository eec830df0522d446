package load

import (
	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/logs"
	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/stage"
)

// addRows stores the records that a plan does not leave out, and the hashes that the load is recognised by.
func addRows(s *session, f *file, seen *overlap.File, print *overlap.Print, plan *overlap.Plan, r *Result) (logs.IDs, error) {
	var from int64
	if plan.Extends {
		from = plan.Held
	}
	chunks := &chunker{tx: s.tx, print: print, chunk: overlap.Chunk{Load: print.Load, Position: from}}
	var hashes overlap.Hashes
	appended, err := s.rows.Append(r.ID, func(add func(*stage.Batch) error) error {
		return f.Each(from, func(start int64, b *stage.Batch) error {
			f.progress("storing "+f.name, start-from, f.Count-from)
			hashes = append(hashes[:0], make([]byte, 8*len(b.Rows))...)
			if _, err := seen.Hashes(print.Former).ReadAt(hashes, 8*start); err != nil {
				return err
			}
			kept := b.Rows[:0]
			for i, row := range b.Rows {
				leftOut := plan.LeavesOut(start + int64(i))
				if !leftOut {
					kept = append(kept, row)
				}
				if leftOut && print.Sparse {
					continue
				}
				if err := chunks.add(hashes[8*i:8*i+8], b.Marks[min(i, len(b.Marks)):], row.Day, leftOut); err != nil {
					return err
				}
			}
			b.Rows = kept
			return add(b)
		})
	})
	if err == nil {
		err = chunks.flush()
	}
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

// chunker gathers a load's hashes and marks, and gives them to the ledger some thousands at a time.
type chunker struct {
	tx    *db.Tx
	print *overlap.Print

	chunk   overlap.Chunk
	marks   []stage.Mark
	span    cell.Span
	undated bool
}

// add takes a record. Its mark is the first of marks, if there is one.
func (c *chunker) add(hash []byte, marks []stage.Mark, day cell.Day, leftOut bool) error {
	if len(marks) > 0 {
		c.marks = append(append(c.marks, make([]stage.Mark, c.chunk.Hashes.Len()-len(c.marks))...), marks[0])
	}
	if leftOut {
		hash[0] |= overlap.LeftOut
	}
	c.chunk.Hashes, c.undated = append(c.chunk.Hashes, hash...), c.undated || day == 0
	c.span.Add(day)
	if c.chunk.Hashes.Len() < 8192 {
		return nil
	}
	return c.flush()
}

func (c *chunker) flush() error {
	if len(c.chunk.Hashes) == 0 {
		return nil
	}
	if c.undated {
		c.span = cell.Span{}
	}
	err := ledger.AddChunk(c.tx, c.print.Series, c.chunk, c.marks, c.span)
	c.chunk.Position += int64(c.chunk.Hashes.Len())
	c.chunk.Hashes, c.marks, c.span, c.undated = c.chunk.Hashes[:0], c.marks[:0], cell.Span{}, false
	return err
}
