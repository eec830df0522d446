package read

import (
	"slices"

	"github.com/tally/tally/store/internal/read/subtotals"
	"github.com/tally/tally/store/problem"
)

// This file says what follows a pass: another one, or the File.

// learn ends a pass, and reports whether it has shown that another is needed. It first judges how the cells were read,
// and which records count. Once that is settled it finds the subtotals, and after those it judges money and durations.
func (p *pass) learn() (needsAnother bool, err error) {
	amountsChange := p.parser.LearnCells()
	if !amountsChange && p.statuses != nil {
		amountsChange = p.statuses.Learn()
	}
	if p.requests != nil && p.requests.Learn() {
		amountsChange = true
	}
	if amountsChange {
		// The subtotals were found by sums that will differ.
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
		// The subtotals are just the records that did not parse, so the rows are right as they are. That spares a
		// second pass over a file that ends in its grand total.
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
	passedFilter := p.good + f.BadCount + f.Voided + f.NoSales + f.Skipped
	if passedFilter == 0 && f.Filtered > 0 {
		f.Warnings = append(f.Warnings, problem.Problem{
			Flag:  problem.Flag{Name: "where"},
			Cause: "left out " + problem.Plural(f.Filtered, "row") + ", and kept none",
			Hint:  "HEADER=VALUE must match a whole cell, and HEADER~TEXT a part",
		})
	}
	// If every record is bad, the file is misread, and --skip-bad would hide that.
	maySkipBad := p.skipBad && p.good+f.Skipped > 0
	f.Refused = f.BadCount > 0 && !maySkipBad
	// Bad rows are reported before most doubts about a column, since mending the rows may settle those.
	if f.Refused {
		return f, p.parser.DoubtBehindBadRows()
	}
	return f, p.parser.Doubt()
}
