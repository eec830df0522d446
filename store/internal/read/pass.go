package read

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/till"
	"github.com/tally/tally/store/internal/read/web"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// pass is one reading of a table from top to bottom.
type pass struct {
	*reading
	rows   *columns.Rows
	parser *parser
	writer *checked.Writer
	file   *File
	bad    badRows

	totals *till.Totals
	// statuses is nil unless the rows are sales, and requests unless they name pages.
	statuses *till.Statuses
	requests *web.Requests

	// good counts the records that were added.
	good int64
	// fewestCells is the length of the shortest good row, or of the header.
	fewestCells int
	// hasUndated is set once a good row has had no date.
	hasUndated bool
}

// newPass starts at a table's first row.
func newPass(g *reading) (_ *pass, err error) {
	p := &pass{reading: g, file: new(File), parser: newParser(g), fewestCells: len(g.table.Header)}
	p.writer, p.totals = checked.NewWriter(&g.spool.rows, p.parser.fields), till.NewTotals(p.parser.report, &g.known)
	p.bad = badRows{file: p.file, parser: p.parser, out: &g.spool.rejects, start: g.spool.rejects.Size()}
	switch g.target {
	case tables.Sales:
		p.statuses = till.NewStatuses(p.parser.report, &g.known)
	case tables.Visits, tables.Pages:
		p.requests, err = web.NewRequests(g.format, g.table, g.target == tables.Visits, g.Web)
		if err != nil {
			return nil, err
		}
		p.file.IsAccessLog = p.requests.IsLog
	}
	if p.file.IsAccessLog {
		p.parser.moments.inLog()
	}
	p.rows, err = g.table.Open()
	return p, err
}

func (p *pass) run() error {
	for {
		r, err := p.rows.Next()
		if errors.Is(err, io.EOF) {
			p.file.Rows, err = p.writer.Close()
			return err
		}
		if err != nil {
			return err
		}
		if p.rows.AfterHeader {
			p.totals.SeeHeader()
		}
		if err := p.take(r); err != nil {
			return err
		}
	}
}

// take passes over a record, adds it, or counts it as bad.
func (p *pass) take(r *input.Record) error {
	if p.totals.Skips(r.Line) || r.Fault != "" && p.isPiece(r) || r.Fault == "" && p.leavesOut(r) {
		return nil
	}
	isLabelled, cause := p.totals.IsLabelled(r), p.parser.parse(r)
	if err := p.rows.RefuseSecondTable(r, cause != nil && !isLabelled, p.target.IsCatalogue()); err != nil {
		return err
	}
	if cause == nil && !isLabelled {
		p.totals.SeePlain(r, p.parser.written, p.parser.amount)
		return p.add(r)
	}
	if p.rows.RepeatsPreamble(r) {
		return nil
	}
	cause = cmp.Or(p.totals.Refuse(r), cause)
	p.totals.SeeSuspect(r, cause != nil)
	switch {
	case cause == nil:
		return p.add(r)
	case p.mayBeCut(r, cause):
		p.file.CutEnd = r.Line
		return nil
	case errors.Is(cause, cell.ErrEncoding):
		return &input.Error{Line: r.Line, Cause: cause.Error(), Remedies: input.EncodingRemedies()}
	}
	return p.bad.add(r, cause, p.good > 0)
}

// isPiece reports whether a record that could not be split is only part of a line, and notes it if so.
func (p *pass) isPiece(r *input.Record) bool {
	switch {
	case r.Torn && p.file.IsAccessLog:
		p.file.Skipped++
	case r.Open && p.table.View.Named:
		p.file.CutEnd = r.Line
	// A log that was truncated in mid-line starts with the rest of that line.
	case r.Line == 1 && p.table.View.Named && r.Raw != nil && !bytes.HasPrefix(r.Raw, []byte("{")):
		p.file.CutStart = r.Line
	default:
		return false
	}
	return true
}

// leavesOut reports whether a record is filtered out, void or no visit, and counts it if so.
func (p *pass) leavesOut(r *input.Record) bool {
	isKept, status := p.table.Where.Passes(r), till.Sold
	if p.statuses != nil {
		p.parser.revenue.See(r)
		status = p.statuses.Read(r, isKept)
		p.parser.isRefund = status == till.Refund
	}
	switch {
	case !isKept && p.totals.Refuse(r) != nil:
		// A total is not one of the rows that the filter is about.
	case !isKept:
		p.file.Filtered++
	case status == till.Void:
		p.file.Voided++
	case p.requests != nil && p.requests.Skips(r):
		p.file.Skipped++
	default:
		return false
	}
	p.totals.SeeLeftOut(r)
	return true
}

// add stages the record that was just parsed.
func (p *pass) add(r *input.Record) error {
	isUndated := p.parser.moments.moment.Day == 0
	// A last row that parses is cut off all the same if it has less than every row before it.
	if r.Open && p.MayGrow && (len(r.Cells) < p.fewestCells || isUndated && p.good > 0 && !p.hasUndated && endsIn(r, p.table.Origin("date"))) {
		p.file.CutEnd = r.Line
		return nil
	}
	p.good++
	p.fewestCells, p.hasUndated, p.file.Open = min(p.fewestCells, len(r.Cells)), p.hasUndated || isUndated, r.Open
	if id := p.parser.row; p.file.IsAccessLog && len(id[1].Text) == 0 {
		id[1].Text = p.requests.Digest(r)
	}
	return p.parser.write(p.writer, r.Line)
}

// mayBeCut reports whether a row that did not parse may be only the start of a good one.
func (p *pass) mayBeCut(r *input.Record, cause error) bool {
	if !r.Open || !p.MayGrow || len(r.Cells) > len(p.table.Header) {
		return false
	}
	bad, isOfField := errors.AsType[*fieldError](cause)
	return r.Fault != "" || len(r.Cells) < p.fewestCells || isOfField && endsIn(r, &p.table.Origins[bad.field])
}

// endsIn reports whether a field's value is the last cell of a record.
func endsIn(r *input.Record, s *columns.Origin) bool {
	return slices.Contains(s.Columns, len(r.Cells)-1)
}

// learn ends a pass, and reports whether it has shown that another is needed.
func (p *pass) learn() (again bool, err error) {
	if p.parser.learn() || p.statuses != nil && p.statuses.Learn() {
		p.known.ForgetSums()
		return true, nil
	}
	totals, err := p.totals.Learn()
	if err != nil || len(totals) > 0 && !p.bad.forget(totals) {
		return true, err
	}
	return p.parser.learnDetails(), nil
}

// finish completes the file after the last pass. It fails for a column that can be read in two ways.
func (p *pass) finish() error {
	f := p.file
	f.Outline = p.parser.outline()
	f.Notes = slices.Concat(p.totals.Notes(), p.rows.FillNotes(), p.parser.notes())
	if p.statuses != nil {
		f.Notes = append(f.Notes, p.statuses.Notes()...)
	}
	if f.Filtered > 0 && p.good+f.BadCount+f.Voided+f.Skipped == 0 {
		f.Warnings = append(f.Warnings, input.Error{
			Flag: problem.Flag{Name: "where"}, Cause: "left out " + problem.Plural(f.Filtered, "row") + ", and kept none",
			Hint: "HEADER=VALUE must match a whole cell, and HEADER~TEXT a part",
		})
	}
	f.Refused = f.BadCount > 0 && (!p.SkipBad || p.good+f.Skipped == 0)
	p.bad.finish(p.good)
	// Bad rows come first, since mending them may settle a doubt. But a wrong unit may be what makes them bad.
	if d := p.parser.distances; d != nil && f.Refused {
		return d.TooFar()
	} else if f.Refused {
		return nil
	}
	return p.parser.doubts()
}
