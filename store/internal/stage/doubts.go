package stage

import (
	"fmt"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
)

// overturned reports whether the file must be read again, because a later cell
// showed that earlier ones were given the wrong decimal mark or date order. If
// so, it puts the right one in options.
func (p *parser) overturned(options *Options) bool {
	if p.numbers.Overturned() {
		options.Decimal = p.numbers.Proved()
	}
	if p.dates.Overturned() {
		options.DateOrder = p.dates.Proved()
	}
	return p.numbers.Overturned() || p.dates.Overturned()
}

// doubts returns an error for a column that can be read in two ways. Lesser doubts go into f.Notes.
func (p *parser) doubts(f *File) error {
	if err := p.numberDoubt(f); err != nil {
		return err
	}
	if err := p.distances.doubt(); err != nil {
		return err
	}
	f.Notes = append(f.Notes, p.distances.notes()...)
	return dateDoubt(&p.dates)
}

func dateDoubt(d *cell.Dates) error {
	const hint = "say which comes first with --date-order dmy or --date-order mdy"
	switch {
	case d.Conflicts():
		day, month := d.Proof[cell.DayFirst], d.Proof[cell.MonthFirst]
		cause := fmt.Sprintf("date: %q starts with the day, but %q on line %d starts with the month", day.Text, month.Text, month.Line)
		return &input.Error{Line: day.Line, Cause: cause, Hint: hint}
	case d.First.Found() && d.Proved() == cell.Undecided:
		return &input.Error{Line: d.First.Line, Cause: fmt.Sprintf("date: %q could start with the day or the month", d.First.Text), Hint: hint}
	}
	return nil
}

// numberDoubt judges cells like 1,200 and 1.200 in a column that proves no
// decimal mark. A semicolon between cells suggests a decimal comma.
func (p *parser) numberDoubt(f *File) error {
	n := &p.numbers
	european := p.rows.View.Delimiter == ';'
	if !n.First.Found() || n.Proved() != cell.Undecided {
		return nil
	}
	doubt := input.Error{
		Line:  n.First.Line,
		Cause: fmt.Sprintf("%s: %q could hold thousands or a fraction", p.target.Amount.Name, n.First.Text),
		Hint:  "name the decimal mark with --decimal . or --decimal ,",
	}
	switch {
	case n.Conflicts() || n.DoubtfulComma && n.DoubtfulPoint:
	case p.target.Amount.IsDistance:
		// 5.123 km is how a watch writes metres.
		if n.DoubtfulPoint && !european && !p.distances.hasFineFraction {
			return nil
		}
	case n.DoubtfulComma && !european:
		return nil
	case european && n.DoubtfulFraction:
		// A count is whole, which leaves one reading.
		doubt.Cause = fmt.Sprintf("%s: read %q as thousands, since a count has no fraction", p.target.Amount.Name, n.First.Text)
		f.Notes = append(f.Notes, doubt)
		return nil
	}
	return &doubt
}
