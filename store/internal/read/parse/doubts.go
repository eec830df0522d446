package parse

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/watch"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// Doubt returns an error for the columns that the last pass has shown can be read in two ways. Each of its remedies
// settles them all.
func (p *Parser) Doubt() error {
	return joinDoubts(p.amountDoubt(), dateDoubt(&p.times.dates, p.table))
}

func (p *Parser) amountDoubt() error {
	if isMarkInDoubt(&p.numbers, p.table.View.Delimiter, p.distances) {
		amount := p.Fields[tables.IndexOf(p.Fields, tables.HowMuch)]
		return markDoubt(amount.Name, p.numbers.First)
	}
	if p.distances == nil {
		return nil
	}
	return cmp.Or(p.distances.Check.TooShort(), p.distances.Check.TooFar())
}

// DoubtBehindBadRows is Doubt for a file that has bad rows. It asks only if the unit of distance seems too large, since
// that may be what made them bad.
func (p *Parser) DoubtBehindBadRows() error {
	if p.distances == nil {
		return nil
	}
	if tooFar := p.distances.Check.TooFar(); tooFar != nil {
		return joinDoubts(tooFar, dateDoubt(&p.times.dates, p.table))
	}
	return nil
}

// isMarkInDoubt reports whether the user must be asked what cells like 1,200 and 1.200 mean in a column.
// distances is nil unless the column holds those.
func isMarkInDoubt(n *notation.Numbers, delimiter byte, distances *watch.Distances) bool {
	if !n.First.Found() || n.Proved() != notation.Undecided {
		return false
	}
	hasBothMarks := n.DoubtfulComma && n.DoubtfulPoint
	if hasBothMarks || n.Conflicts() {
		return true
	}
	if n.Likely != notation.Undecided {
		return false
	}
	// A semicolon between cells suggests a decimal comma.
	isEuropean := delimiter == ';'
	if distances != nil {
		// 5.123 km is how a watch writes metres.
		isLikeWatch := n.DoubtfulPoint && !isEuropean && !distances.Check.HasSmallFraction()
		return !isLikeWatch
	}
	// Among semicolons, a quantity of 1,250 is a fraction.
	if n.CommaIsFraction && n.DoubtfulComma {
		return false
	}
	if isEuropean {
		// Here 1.200 groups thousands. But a database writes one item as 1.000 in any country.
		return !n.DoubtfulFraction
	}
	// Elsewhere a comma groups thousands.
	return !n.DoubtfulComma
}

// markDoubt asks for the decimal mark of a field's cell.
func markDoubt(field string, example notation.Example) error {
	return &problem.Problem{
		Line:  example.Line,
		Cause: fmt.Sprintf("%s: %q could hold thousands or a fraction", field, example.Text),
		Remedies: []problem.Remedy{
			problem.Choice("if the decimal mark is a point", "decimal", "."),
			problem.Choice("if it is a comma", "decimal", ","),
		},
	}
}

// UsualDateOrder is the order in which a known export writes its dates. It gives way to what a file's own dates prove,
// since a spreadsheet may have rewritten them.
type UsualDateOrder struct {
	Order notation.Reading
	// Sign, if set, limits the order to the dates that are written with it.
	Sign string
}

// settles reports whether the order answers a doubt that a column's dates have left.
func (u UsualDateOrder) settles(dates *notation.Dates) bool {
	provesNeither := dates.Proved() == notation.Undecided && !dates.Conflicts()
	isInDoubt := dates.First.Found() && provesNeither
	return u.Order != notation.Undecided && isInDoubt && strings.Contains(dates.First.Text, u.Sign)
}

// dateDoubt asks for the order of a column's dates, if they need one and prove both or neither.
func dateDoubt(dates *notation.Dates, table *columns.Table) error {
	remedies := []problem.Remedy{
		problem.Choice("if the day comes first", "date-order", "dmy"),
		problem.Choice("if the month comes first", "date-order", "mdy"),
	}
	if dates.Conflicts() {
		const format = "date: %q starts with the day, but %q on line %d starts with the month"
		day, month := dates.Proof[notation.DayFirst], dates.Proof[notation.MonthFirst]
		cause := fmt.Sprintf(format, day.Text, month.Text, month.Line)
		return &problem.Problem{Line: day.Line, Cause: cause, Remedies: remedies}
	}
	if dates.First.Found() && dates.Proved() == notation.Undecided {
		cause := fmt.Sprintf("date: %q could start with the day or the month", dates.First.Text)
		if seemsMonthFirst(table) {
			slices.Reverse(remedies)
		}
		return &problem.Problem{Line: dates.First.Line, Cause: cause, Remedies: remedies}
	}
	return nil
}

// fewestDaysForOrder is how many days a sample needs before their closeness says anything. Two may be a month apart.
const fewestDaysForOrder = 3

// seemsMonthFirst reports whether the first dates all fall in one month only if the month comes first, as 03/01, 03/02
// and 03/05 do. The firsts of several months look like that too, so January does not count.
func seemsMonthFirst(table *columns.Table) bool {
	dates := notation.Dates{Doubt: notation.Doubt{Fixed: notation.MonthFirst}}
	days := map[cell.Day]bool{}
	months := map[int]bool{}
	for _, r := range table.Sample {
		if moment, err := dates.Read(notation.NoLine, table.Origin("date").Text(r)); err == nil && moment.Day != 0 {
			_, month, _ := moment.Day.Date()
			days[moment.Day] = true
			months[month] = true
		}
	}
	return len(days) >= fewestDaysForOrder && len(months) == 1 && !months[1]
}

// joinDoubts returns one error for two doubts, either of which may be nil, so that the user is asked once.
func joinDoubts(first, second error) error {
	a, hasFirst := errors.AsType[*problem.Problem](first)
	b, hasSecond := errors.AsType[*problem.Problem](second)
	if !hasFirst || !hasSecond {
		return cmp.Or(first, second)
	}
	return &problem.Problem{Line: a.Line, Cause: a.Cause + "; " + b.Cause, Remedies: Combine(a.Remedies, b.Remedies)}
}

// Combine joins each of some remedies with each of some choices, so "if A, add X" and "if B, add Y" give "if A, and
// if B, add X Y". A remedy that is no choice stays as it is.
func Combine(remedies, choices []problem.Remedy) (pairs []problem.Remedy) {
	for _, a := range remedies {
		if !a.IsChoice {
			pairs = append(pairs, a)
			continue
		}
		for _, b := range choices {
			condition := bothConditions(a.Condition, b.Condition)
			pairs = append(pairs, problem.ChoiceOfFlags(condition, slices.Concat(a.Flags, b.Flags)))
		}
	}
	return pairs
}

// bothConditions returns "if A, and if B". Either may be empty.
func bothConditions(a, b string) string {
	if a == "" || b == "" {
		return cmp.Or(a, b)
	}
	return a + ", and " + b
}
