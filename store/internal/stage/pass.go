package stage

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/problem"
)

// pass is one reading of a table from top to bottom.
type pass struct {
	target   *dataset.Table
	requests *requests
	rows     *columns.Rows
	parser   *parser
	batcher  *batcher
	file     *File
	bad      badRows
	remedies remedies
	totals   *totalRows
	statuses *statuses

	// held are the latest rows that are bad or may be totals. They wait until it is
	// known whether the table ends after them, since a total that does not add up is allowed only there.
	held []*input.Record
	// all covers the rows since the header.
	all running
	// good counts the rows that were added.
	good int64
	// hasFiltered is set once --where has left out a row other than a total.
	hasFiltered bool
	// closed is set once a closing total has been skipped.
	closed bool
	// mayGrow is Options.MayGrow, and fewestCells the length of the shortest row that had a line end.
	mayGrow     bool
	fewestCells int
	// undated is set once a row has had no date.
	undated bool
}

func newPass(s *Spool, requests *requests, rows *columns.Rows, target *dataset.Table, options Options, totals map[int]bool) *pass {
	p := &pass{target: target, requests: requests, rows: rows, parser: newParser(s, rows, target, options)}
	p.batcher, p.mayGrow, p.fewestCells = p.parser.batcher, options.MayGrow, len(rows.Header)
	p.file = &File{Rows: p.batcher.rows, Table: rows.Table, HasIDs: rows.HasIDs()}
	if last := len(target.Texts) - 1; target.Texts[last].IsFree && len(rows.Sources[last].Columns) > 0 {
		p.file.HasIDs = true
	}
	p.totals, p.statuses, p.remedies = newTotalRows(p.parser, totals), newStatuses(p.parser), remedies{parser: p.parser}
	rows.OnFiltered = func(r *input.Record) {
		p.hasFiltered = p.hasFiltered || !p.totals.isPlain(r)
		p.totals.seeOther(r, false)
	}
	p.bad = badRows{file: p.file, out: &s.rejects, start: s.rejects.Size()}
	return p
}

func (p *pass) run() error {
	for {
		r, err := p.rows.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil && p.rows.AfterHeader {
			err = p.release(true)
			p.all, p.closed = running{}, false
			p.totals.seeHeader()
		}
		if err == nil {
			err = p.take(r)
		}
		if err != nil {
			return err
		}
	}
	if err := p.release(true); err != nil {
		return err
	}
	p.file.Filtered, p.file.Notes = p.rows.Filtered, append(p.file.Notes, p.requests.unused()...)
	p.requests.finish(p.file)
	p.explain()
	p.bad.finish(p.rows.Table)
	return nil
}

// explain adds to the file what the user should hear of its rows.
func (p *pass) explain() {
	f := p.file
	f.Notes = slices.Concat(p.totals.notes(), f.Notes, p.statuses.notes(), p.rows.FillNotes())
	f.BadHint = p.remedies.hint(p.good, f.BadCount)
	if p.hasFiltered && p.good+f.BadCount+f.Voided+f.Skipped == 0 {
		f.Warnings = append(f.Warnings, input.Error{
			Cause: "--where left out " + problem.Plural(f.Filtered, "row") + ", and kept none",
			Hint:  "HEADER=VALUE must match a whole cell, and HEADER~TEXT a part; --dry-run without --where shows the first rows",
		})
	}
}

func (p *pass) take(r *input.Record) error {
	switch {
	case r.Fault != "" && r.Open && p.rows.View.Named:
		p.file.CutEnd = r.Line
		return nil
	case r.Fault != "" && r.Line == 1 && p.rows.View.Named && !bytes.HasPrefix(r.Raw, []byte("{")):
		p.file.CutStart = r.Line
		return nil
	case r.Fault == "" && p.requests.skips(r):
		p.file.Skipped++
		return nil
	case r.Fault == "" && p.statuses.columns != nil && p.statuses.isVoid(r):
		p.file.Voided++
		p.totals.seeOther(r, false)
		return nil
	}
	var row parsed
	labelled := p.totals.mayBe(r)
	suspect := labelled || p.parser.parse(r, &row) != nil
	if suspect || p.rows.AfterGap() || p.target.IsCatalogue() {
		if err := p.rows.RefuseSecondTable(r, suspect && !labelled); err != nil {
			return err
		}
	}
	if suspect {
		p.totals.seeOther(r, true)
		return p.hold(r)
	}
	p.totals.seeRow(row.amount)
	if len(p.held) > 0 {
		if err := p.release(false); err != nil {
			return err
		}
	}
	return p.add(r, &row)
}

func (p *pass) add(r *input.Record, row *parsed) error {
	if r.Open && p.mayGrow && p.lacksItsEnd(r, row) {
		p.file.CutEnd = r.Line
		return nil
	}
	p.fewestCells = min(p.fewestCells, len(r.Cells))
	if r.Open {
		p.file.Open = Fragment{r.Line, bytes.Clone(r.Raw), row.texts[0].text}
	}
	p.undated = p.undated || row.Day == 0
	p.good++
	p.all.add(inThousandths(row.amount))
	return p.batcher.add(row)
}

// lacksItsEnd reports whether a last row that parses has less than every row before it.
func (p *pass) lacksItsEnd(r *input.Record, row *parsed) bool {
	if len(r.Cells) < p.fewestCells {
		return true
	}
	return row.Day == 0 && p.all.rows > 0 && !p.undated && p.parser.readsLastCell(r, p.parser.dateField) && len(r.Cells[len(r.Cells)-1]) == 0
}

// mayBeCut reports whether a row that did not parse may be only the start of a good one.
func (p *pass) mayBeCut(r *input.Record) bool {
	if !r.Open || !p.mayGrow || len(r.Cells) > len(p.rows.Header) {
		return false
	}
	return r.Fault != "" || len(r.Cells) < p.fewestCells || p.parser.readsLastCell(r, p.parser.field)
}

func (p *pass) hold(r *input.Record) error {
	if p.rows.RepeatsPreamble(r) {
		return nil
	}
	// A report may end in a subtotal, a total and some lines about itself.
	const most = 6
	p.held = append(p.held, r.Clone())
	if len(p.held) > most {
		r, p.held = p.held[0], p.held[1:]
		return p.settle(r, false)
	}
	return nil
}

// release settles the held rows. closing says that the table ends after them.
func (p *pass) release(closing bool) error {
	for _, r := range p.held {
		if err := p.settle(r, closing); err != nil {
			return err
		}
	}
	p.held = p.held[:0]
	return nil
}

// settle skips a held row as a total, counts it as bad, or adds it after all.
func (p *pass) settle(r *input.Record, closing bool) error {
	plainly := p.totals.isPlain(r)
	switch {
	// Analytics reports put their grand total first.
	case p.totals.proved[r.Line], plainly && (closing || p.all.rows == 0), closing && p.totals.mayClose(r, p.all):
		p.closed = closing
		p.totals.skip(r)
		return nil
	case plainly:
		return p.bad.add(r, errors.New("a totals row stands among the rows, and is not the sum of those above or below it"))
	}
	var row parsed
	err := p.parser.parse(r, &row)
	switch {
	case err == nil:
		p.totals.store(r)
		return p.add(r, &row)
	case p.closed && p.rows.IsProse(r):
		p.note(r, "skipped a line of text below the totals")
		return nil
	case p.mayBeCut(r):
		p.file.CutEnd = r.Line
		return nil
	}
	p.remedies.see(r, err, p.good > 0)
	return p.bad.add(r, err)
}

func (p *pass) note(r *input.Record, cause string) {
	if len(p.file.Notes) < listedBad {
		p.file.Notes = append(p.file.Notes, input.Error{Line: r.Line, Cause: cause})
	}
}
