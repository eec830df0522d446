package read

import (
	"cmp"
	"fmt"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// doubts returns an error for a column that can be read in two ways.
func (p *parser) doubts() error {
	if err := p.numberDoubt(); err != nil {
		return err
	}
	if d := p.distances; d != nil {
		if err := cmp.Or(d.TooShort(), d.TooFar()); err != nil {
			return err
		}
	}
	return dateDoubt(&p.moments.dates)
}

func dateDoubt(d *cell.Dates) error {
	ways := []problem.Remedy{problem.WithFlag("if the day comes first, add", "date-order", "dmy"), problem.WithFlag("if the month does, add", "date-order", "mdy")}
	switch {
	case d.Conflicts():
		day, month := d.Proof[cell.DayFirst], d.Proof[cell.MonthFirst]
		cause := fmt.Sprintf("date: %q starts with the day, but %q on line %d starts with the month", day.Text, month.Text, month.Line)
		return &input.Error{Line: day.Line, Cause: cause, Remedies: ways}
	case d.First.Found() && d.Proved() == cell.Undecided:
		return &input.Error{Line: d.First.Line, Cause: fmt.Sprintf("date: %q could start with the day or the month", d.First.Text), Remedies: ways}
	}
	return nil
}

// numberDoubt judges cells like 1,200 and 1.200 where no column proves a
// decimal mark. A semicolon between cells suggests a decimal comma.
func (p *parser) numberDoubt() error {
	n, isEuropean := &p.numbers, p.table.View.Delimiter == ';'
	if !n.First.Found() || n.Proved() != cell.Undecided {
		return nil
	}
	switch {
	case n.Conflicts() || n.DoubtfulComma && n.DoubtfulPoint:
	case n.Likely != cell.Undecided:
		return nil
	case p.distances != nil:
		// 5.123 km is how a watch writes metres.
		if n.DoubtfulPoint && !isEuropean && !p.distances.HasFineFraction {
			return nil
		}
	// A count is whole, which leaves 1.200 one reading.
	case n.DoubtfulComma && !isEuropean, isEuropean && n.DoubtfulFraction:
		return nil
	}
	return &input.Error{
		Line:     n.First.Line,
		Cause:    fmt.Sprintf("%s: %q could hold thousands or a fraction", p.fields[tables.IndexOf(p.fields, tables.HowMuch)].Name, n.First.Text),
		Remedies: []problem.Remedy{problem.WithFlag("if the decimal mark is a point, add", "decimal", "."), problem.WithFlag("if it is a comma, add", "decimal", ",")},
	}
}
