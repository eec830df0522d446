package read

import (
	"errors"
	"io"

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
	// isForgotten reports whether forget has erased a runner. It is nil if it has erased nobody.
	isForgotten func(runner string) bool

	parser    *parse.Parser
	subtotals *subtotals.Finder
	total     *subtotals.GrandTotal
	lastLine  lastLineCheck
	// statuses tells which sales are void or refunded. It is nil for any other table.
	statuses *till.Statuses
	// categories gathers the flavors' categories. It is nil unless the records are sales, and a column holds those.
	categories *parse.Categories
	// requests tells visits from a server's other requests. It is nil unless the records are visits or pages.
	requests *web.Requests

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
		table:       table,
		target:      target,
		skipBad:     o.SkipBad,
		known:       k,
		isForgotten: o.IsForgotten,
		parser:      parser,
		subtotals:   subtotals.NewFinder(table, parser.Peeker, &k.subtotals, namesMayBeLabels),
		total:       subtotals.NewGrandTotal(table, target, parser.Peeker),
		requests:    requests,
		lastLine:    newLastLineCheck(table, o.MayGrow),
		writer:      checked.NewWriter(&s.rows, parser.Fields),
		bad:         &badRows{rejects: newRejects(&s.rejects, table), causes: newBadCauses(table, target, o.SkipBad)},
		file:        &File{IsAccessLog: isAccessLog(requests)},
	}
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
	case status.IsPassedOver():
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

// takeSuspect takes a record that has a subtotal's label, or that did not parse. cause is nil if it did parse. If the
// record proves to be a subtotal, the next pass skips it.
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
	// A request with no id of its own is known by its digest.
	if p.file.IsAccessLog {
		if id := p.parser.Reference(); len(id.Text) == 0 {
			id.Text = p.requests.Digest(r)
		}
	}
	return p.parser.Write(p.writer, r)
}
