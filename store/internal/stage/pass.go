package stage

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/staged"
)

// pass is one reading of a table from top to bottom.
type pass struct {
	rows    *columns.Rows
	parser  *parser
	batcher *batcher
	file    *File

	requests *requests
	totals   *totalRows
	statuses *statuses
	bad      badRows
	remedies remedies

	isCatalogue, mayGrow bool

	// held are the latest rows that are bad or may be totals. They wait until it is
	// known whether the table ends after them, since a total that does not add up is allowed only there.
	held []*input.Record
	// sinceHeader adds up the good rows below the latest header.
	sinceHeader running
	// good counts the rows that were added.
	good int64
	// hasFiltered is set once --where has left out a row other than a total.
	hasFiltered bool
	// closed is set once a closing total has been skipped.
	closed bool
	// fewestCells is the length of the shortest good row, or of the header.
	fewestCells int
	// undated is set once a row has had no date.
	undated bool
}

// newPass starts at a table's first row. totals holds the lines that an earlier pass proved to be totals, or is nil.
func newPass(s *Spool, format input.Format, table *columns.Table, target *dataset.Table, options Options, totals map[int]bool) (*pass, error) {
	rows, err := table.Open()
	if err != nil {
		return nil, err
	}
	requests, err := newRequests(format, rows, target, options)
	if err != nil {
		return nil, err
	}
	parser := newParser(s, rows, target, options)
	file := &File{Outline: table.Outline()}
	p := &pass{
		rows:        rows,
		parser:      parser,
		batcher:     parser.batcher,
		file:        file,
		requests:    requests,
		totals:      newTotalRows(parser, totals),
		statuses:    newStatuses(parser),
		bad:         badRows{file: file, table: table, out: &s.rejects, start: s.rejects.Size()},
		remedies:    remedies{parser: parser},
		isCatalogue: target.IsCatalogue(),
		mayGrow:     options.MayGrow,
		fewestCells: len(table.Header),
	}
	rows.OnFiltered = p.seeFiltered
	return p, nil
}

func (p *pass) seeFiltered(r *input.Record) {
	p.hasFiltered = p.hasFiltered || !p.totals.hasOnlyALabel(r)
	p.totals.seeLeftOut(r)
}

func (p *pass) run() error {
	for {
		r, err := p.rows.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil && p.rows.AfterHeader {
			err = p.startOver()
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
	p.finish()
	return nil
}

// startOver ends the table above a repeat of the header.
func (p *pass) startOver() error {
	err := p.release(true)
	p.sinceHeader = running{}
	p.closed = false
	p.totals.seeHeader()
	return err
}

// finish adds to the file what the user should hear of its rows.
func (p *pass) finish() {
	f := p.file
	f.Filtered = p.rows.Filtered
	p.requests.finish(f)
	p.bad.finish()
	f.Notes = slices.Concat(p.totals.notes(), f.Notes, p.requests.tableNotes(), p.statuses.notes(), p.rows.FillNotes())
	f.BadHint = p.remedies.hint(p.good, f.BadCount)
	if p.hasFiltered && p.good+f.BadCount+f.Voided+f.Skipped == 0 {
		f.Warnings = append(f.Warnings, input.Error{
			Cause: "--where left out " + problem.Plural(f.Filtered, "row") + ", and kept none",
			Hint:  "HEADER=VALUE must match a whole cell, and HEADER~TEXT a part; --dry-run without --where shows the first rows",
		})
	}
}

// take passes over a record, holds it or adds it.
func (p *pass) take(r *input.Record) error {
	switch {
	case r.Fault != "" && r.Torn && p.requests.log != nil:
		p.file.Skipped++
		return nil
	case r.Fault != "" && r.Open && p.rows.View.Named:
		p.file.CutEnd = r.Line
		return nil
	// A log that was truncated in mid-line starts with the rest of that line.
	case r.Fault != "" && r.Line == 1 && p.rows.View.Named && !bytes.HasPrefix(r.Raw, []byte("{")):
		p.file.CutStart = r.Line
		return nil
	case r.Fault == "" && p.requests.skips(r):
		p.file.Skipped++
		return nil
	case r.Fault == "" && p.statuses.columns != nil && p.statuses.isVoid(r):
		p.file.Voided++
		p.totals.seeLeftOut(r)
		return nil
	}
	var row parsed
	labelled := p.totals.mayBe(r)
	suspect := labelled || p.parser.parse(r, &row) != nil
	if suspect || p.rows.AfterGap() || p.isCatalogue {
		if err := p.rows.RefuseSecondTable(r, suspect && !labelled); err != nil {
			return err
		}
	}
	if suspect {
		p.totals.seeHeld(r)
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
		p.file.Open = true
	}
	p.undated = p.undated || row.Day == 0
	p.good++
	p.sinceHeader.add(inThousandths(row.amount))
	if p.requests.log != nil && row.texts[1].Text == "" {
		row.texts[1] = &word{Word: staged.Word{Text: fmt.Sprintf("%016x", xxh3.Hash(r.Raw))}}
	}
	return p.batcher.add(row)
}

// lacksItsEnd reports whether a last row that parses has less than every row before it.
func (p *pass) lacksItsEnd(r *input.Record, row *parsed) bool {
	if len(r.Cells) < p.fewestCells {
		return true
	}
	isFirstUndated := row.Day == 0 && p.sinceHeader.rows > 0 && !p.undated
	return isFirstUndated && p.parser.readsLastCell(r, p.parser.dateField) && len(r.Cells[len(r.Cells)-1]) == 0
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
		oldest := p.held[0]
		p.held = p.held[1:]
		return p.settle(oldest, false)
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
	onlyLabel := p.totals.hasOnlyALabel(r)
	switch {
	// Analytics reports put their grand total first.
	case p.totals.proved[r.Line], onlyLabel && (closing || p.sinceHeader.rows == 0), closing && p.totals.mayClose(r, p.sinceHeader):
		p.closed = closing
		p.totals.skip(r)
		return nil
	case onlyLabel:
		return p.bad.add(r, errors.New("a totals row stands among the rows, and is not the sum of those above or below it"))
	}
	var row parsed
	err := p.parser.parse(r, &row)
	switch {
	case err == nil:
		p.totals.store(r)
		return p.add(r, &row)
	case p.closed && p.rows.IsProse(r):
		if len(p.file.Notes) < mostListed {
			p.file.Notes = append(p.file.Notes, input.Error{Line: r.Line, Cause: "skipped a line of text below the totals"})
		}
		return nil
	case p.mayBeCut(r):
		p.file.CutEnd = r.Line
		return nil
	}
	p.remedies.see(r, err, p.good > 0)
	return p.bad.add(r, err)
}
