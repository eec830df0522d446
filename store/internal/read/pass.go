package read

import (
	"errors"
	"io"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/parse"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/read/subtotals"
	"github.com/tally/tally/store/internal/read/till"
	"github.com/tally/tally/store/internal/read/web"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// pass is one reading of a table from top to bottom. It decides what becomes of each record.
type pass struct {
	table   *columns.Table
	target  *tables.Table
	skipBad bool
	known   *known
	// isForgotten is nil unless a runner is.
	isForgotten func(runner string) bool

	parser    *parse.Parser
	subtotals *subtotals.Finder
	total     *subtotals.GrandTotal
	// statuses is nil unless the records are sales, and requests unless they name pages.
	statuses *till.Statuses
	requests *web.Requests
	lastLine lastLineCheck
	// categories is nil unless they are sales that have some.
	categories *parse.Categories

	// records is set by run.
	records *columns.Rows
	writer  *checked.Writer
	bad     *badRows
	file    *File
	// good counts the records that were added.
	good int64
}

func newPass(s *Spool, table *columns.Table, target *tables.Table, o Options, requests *web.Requests, k *known) *pass {
	parser := parse.New(table, target, o.forParser(requests), k.cells)
	// In a list of visits that has no column of numbers, a page may be called Total.
	namesMayBeLabels := target == tables.Visits && table.Origin("views").Columns == nil
	p := &pass{
		table:     table,
		target:    target,
		skipBad:   o.SkipBad,
		known:     k,
		parser:    parser,
		subtotals: subtotals.NewFinder(table, parser.Peeker, &k.subtotals, namesMayBeLabels),
		total:     subtotals.NewGrandTotal(table, target, parser.Peeker),
		requests:  requests,
		lastLine:  newLastLineCheck(table, o.MayGrow),
		writer:    checked.NewWriter(&s.rows, parser.Fields),
		bad:       &badRows{rejects: newRejects(&s.rejects, table), causes: newBadCauses(table, target, o.SkipBad)},
		file:      &File{IsAccessLog: isAccessLog(requests)},
	}
	p.isForgotten = o.IsForgotten
	if target == tables.Sales {
		p.statuses = till.NewStatuses(table, parser.Peeker, &k.statuses)
		p.categories = parse.NewCategories(parser)
	}
	return p
}

// run takes each of the table's records.
func (p *pass) run() error {
	if p.requests != nil {
		p.requests.Start()
	}
	records, stop, err := p.table.OpenAhead()
	if err != nil {
		return err
	}
	defer stop()
	p.records = records
	for {
		r, err := p.records.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		if p.records.AfterHeader {
			p.subtotals.SeeHeader()
			p.total.SeeHeader()
		}
		if err := p.take(r); err != nil {
			return err
		}
	}
	p.file.Rows, err = p.writer.Close()
	return err
}

// take passes over a record, adds it, or counts it as bad.
func (p *pass) take(r *record.Record) error {
	if p.known.subtotals.Skips(r.Line) {
		p.total.SeeOther(r)
		return nil
	}
	if r.Fault != "" {
		if p.passesOverPiece(r) {
			return nil
		}
		return p.parse(r, till.Sold)
	}
	p.parser.See(r)
	isKept := p.table.Where.Passes(r)
	status := till.Sold
	if p.statuses != nil {
		status = p.statuses.Read(r, isKept)
	}
	if p.leavesOut(r, isKept, status) {
		p.subtotals.SeeLeftOut(r)
		p.total.SeeLeftOut(r)
		return nil
	}
	return p.parse(r, status)
}

// passesOverPiece reports whether a record that could not be split is only part of a line, and notes it if so.
func (p *pass) passesOverPiece(r *record.Record) bool {
	switch {
	case r.Torn && p.file.IsAccessLog:
		p.file.Skipped++
	case r.Unended && p.table.View.Named:
		p.file.CutEnd = r.Line
	case p.table.View.Named && isRestOfLine(r):
		p.file.CutStart = r.Line
	default:
		return false
	}
	return true
}

// leavesOut reports whether a record is filtered out, void or no visit, and counts it if so.
func (p *pass) leavesOut(r *record.Record, isKept bool, status till.Status) bool {
	switch {
	case !isKept:
		// A subtotal is not one of the rows that the filter is about.
		if !p.subtotals.HasOnlyLabel(r) {
			p.file.Filtered++
		}
	case status == till.NoSale:
		p.file.NoSales++
	case status.IsVoid():
		p.file.Voided++
	case p.requests != nil && p.requests.Skips(r):
		p.file.Skipped++
	default:
		return false
	}
	return true
}

// parse takes a record that is not left out.
func (p *pass) parse(r *record.Record, status till.Status) error {
	isLabelled := p.subtotals.IsLabelled(r)
	cause := p.parser.Parse(r, status.IsRefund())
	isPlainlyBad := cause != nil && !isLabelled
	if err := p.records.RefuseSecondTable(r, isPlainlyBad, p.target.IsCatalogue()); err != nil {
		return err
	}
	if cause != nil || isLabelled {
		return p.takeSuspect(r, cause)
	}
	if p.parser.IsRounded() {
		p.subtotals.SeeRounded()
	}
	written, stored := p.parser.Thousandths()
	p.subtotals.SeePlain(r, written, stored)
	return p.add(r)
}

// takeSuspect takes a record that has a subtotal's label, or that did not parse for some cause. If it proves to be a
// subtotal, the next pass skips it.
func (p *pass) takeSuspect(r *record.Record, cause error) error {
	if p.records.RepeatsPreamble(r) {
		return nil
	}
	if p.subtotals.HasOnlyLabel(r) {
		cause = subtotals.ErrMisplaced
	}
	p.subtotals.SeeSuspect(r, cause != nil)
	switch {
	case cause == nil:
		return p.add(r)
	case p.lastLine.isBadOneCut(r, cause):
		p.file.CutEnd = r.Line
		return nil
	case p.isForgotten != nil && p.isForgotten(string(p.table.Origin("runner").Text(r))):
		return nil
	case errors.Is(cause, cell.ErrEncoding):
		return &problem.Problem{Line: r.Line, Cause: cause.Error(), Remedies: content.EncodingRemedies()}
	}
	p.total.SeeOther(r)
	isBelowGood := p.good > 0
	return p.bad.add(r, cause, isBelowGood)
}

// add writes the record that was just parsed, unless it is cut off.
func (p *pass) add(r *record.Record) error {
	hasDate := p.parser.HasDate()
	if p.lastLine.isGoodOneCut(r, hasDate) {
		p.file.CutEnd = r.Line
		return nil
	}
	p.lastLine.seeGood(r, hasDate)
	p.good++
	if p.categories != nil {
		p.categories.See(r)
	}
	written, stored := p.parser.Thousandths()
	p.total.SeeRow(written, stored, p.parser.Cents(), p.parser.IsRounded())
	p.file.Unended = r.Unended
	if p.file.IsAccessLog {
		if id := p.parser.Reference(); len(id.Text) == 0 {
			id.Text = p.requests.Digest(r)
		}
	}
	return p.parser.Write(p.writer, r)
}

// learn ends a pass, and reports whether it has shown that another is needed. Each thing that it may learn is judged
// only once those before it are settled.
func (p *pass) learn() (needsAnother bool, err error) {
	amountsChange := p.parser.LearnCells()
	if !amountsChange && p.statuses != nil {
		amountsChange = p.statuses.Learn()
	}
	if p.requests != nil && p.requests.Learn() {
		amountsChange = true
	}
	if amountsChange {
		p.known.subtotals = subtotals.Known{}
		return true, nil
	}
	lines, err := p.subtotals.Learn()
	if err != nil {
		return false, err
	}
	if len(lines) > 0 {
		if !p.bad.areExactly(lines) {
			return true, nil
		}
		// None of them was added, which spares a second pass over a file that just ends in its grand total.
		p.bad.forget()
	}
	return p.parser.LearnDetails(), nil
}

// finish returns the file, after the last pass. It fails for a column that can be read in two ways.
func (p *pass) finish() (*File, error) {
	f := p.file
	f.Outline = p.parser.Outline()
	f.TimesWereMoved = p.parser.TimesWereMoved()
	f.MixesClocks = p.table.View.MixesClocks
	f.DistanceStep = p.parser.DistanceStep()
	guessed, leftOut := p.table.LeftOut()
	f.guessed = slices.Concat(guessed, p.parser.Guessed())
	f.Notes = slices.Concat(leftOut, p.subtotals.Notes(), p.records.FillNotes(), p.parser.Notes())
	f.Notes = append(f.Notes, p.total.Notes(&p.known.subtotals)...)
	if p.statuses != nil {
		f.Notes = append(f.Notes, p.statuses.Notes()...)
		f.Price, f.PriceHeader = p.parser.Price()
		f.PriceMatters = p.parser.HasMultiples() || f.Voided > 0
		f.Refunds, f.RefundConditions = p.statuses.Refunds()
	}
	if p.requests != nil {
		f.Notes = append(f.Notes, p.requests.Notes()...)
		f.Hosts = p.requests.Hosts()
	}
	describeHeaders(f, p.table)
	p.bad.reportIn(f, p.good)
	if p.categories != nil {
		f.Categories = p.categories.Latest()
	}
	if kept := p.good + f.BadCount + f.Voided + f.NoSales + f.Skipped; kept == 0 && f.Filtered > 0 {
		f.Warnings = append(f.Warnings, problem.Problem{
			Flag:  problem.Flag{Name: "where"},
			Cause: "left out " + problem.Plural(f.Filtered, "row") + ", and kept none",
			Hint:  "HEADER=VALUE must match a whole cell, and HEADER~TEXT a part",
		})
	}
	maySkipBad := p.skipBad && p.good+f.Skipped > 0
	f.Refused = f.BadCount > 0 && !maySkipBad
	// Bad rows come before most doubts, since mending them may settle those.
	if f.Refused {
		return f, p.parser.DoubtBehindBadRows()
	}
	return f, p.parser.Doubt()
}
