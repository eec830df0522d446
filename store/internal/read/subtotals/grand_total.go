package subtotals

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/peek"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// GrandTotal holds a table's own grand total against its rows, during one pass. It must be shown each record, through a
// See method.
type GrandTotal struct {
	peeker *peek.Peeker
	target *tables.Table
	// isOff is set if the table can have no total, or has too many bad rows to tell.
	isOff bool

	stored running
	// unstored is how far a total may be from the stored sums. It may also cover what was left out, or count a refund
	// with the sign that it is written with.
	unstored [measures]leeway
	// others are the records that were skipped or bad, and the places where the header was repeated.
	others []other
}

// These are the places of the two things that a total may give.
const (
	// quantity is in thousandths, and money in cents.
	quantity = iota
	money
	measures
)

// running adds up the rows that are stored.
type running struct {
	rows int64
	sums [measures]int64
}

// other is a record that is no row, with the rows above it. A repeated header has the line 0.
type other struct {
	line    int
	figures [measures]int64
	has     [measures]bool
	above   running
}

// leeway adds up the negative and the positive figures that a total may or may not include.
type leeway struct{ below, above int64 }

func (l *leeway) add(figure int64) {
	l.below += min(figure, 0)
	l.above += max(figure, 0)
}

// NewGrandTotal starts a pass over a table, whose records are to be rows of the target.
func NewGrandTotal(table *columns.Table, target *tables.Table, peeker *peek.Peeker) *GrandTotal {
	return &GrandTotal{peeker: peeker, target: target, isOff: peeker.Amount == nil || table.View.Named}
}

// SeeRow notes a row that is stored, with the thousandths of its amount as written and as stored.
// isRounded is set if the file has more decimals than that.
func (g *GrandTotal) SeeRow(written, stored, cents int64, isRounded bool) {
	if isRounded {
		// The row may be off by a thousandth either way.
		g.unstored[quantity].add(-1)
		g.unstored[quantity].add(+1)
	}
	g.stored.rows++
	g.stored.sums[quantity] += stored
	g.stored.sums[money] += cents
	if written == stored {
		return
	}
	g.unstored[quantity].add(written - stored)
	if cents < 0 {
		// The total may have added the money that was subtracted.
		g.unstored[money].add(-2 * cents)
	}
}

// SeeLeftOut notes a record that is void, no sale or filtered out.
func (g *GrandTotal) SeeLeftOut(r *record.Record) {
	if !g.isOff {
		g.allowFor(g.read(r))
	}
}

// SeeOther notes a record that is bad, or is skipped as a subtotal or a heading.
func (g *GrandTotal) SeeOther(r *record.Record) {
	if !g.isOff {
		g.keep(g.read(r))
	}
}

// SeeHeader notes that the header is repeated.
func (g *GrandTotal) SeeHeader() { g.keep(other{above: g.stored}) }

func (g *GrandTotal) keep(o other) {
	g.isOff = g.isOff || len(g.others) == mostCandidates
	if !g.isOff {
		g.others = append(g.others, o)
	}
}

func (g *GrandTotal) read(r *record.Record) other {
	o := other{line: r.Line, above: g.stored}
	o.figures[quantity], o.has[quantity] = g.peeker.Amount(r)
	o.figures[money], o.has[money] = g.peeker.Cents(r)
	// A formula with no result says nothing.
	if o.figures[quantity] == peek.BeyondAnySum {
		o.figures[quantity], o.has[quantity] = 0, false
	}
	return o
}

func (g *GrandTotal) allowFor(o other) {
	for measure, figure := range o.figures {
		g.unstored[measure].add(figure)
	}
}

// Notes follows the last pass. It warns if the grand total differs from the rows by more than what was left out.
func (g *GrandTotal) Notes(known *Known) []problem.Problem {
	if g.isOff || g.stored.rows == 0 {
		return nil
	}
	var totals []other
	var unreadable [measures]bool
	for _, o := range g.others {
		if known.Skips(o.line) {
			totals = append(totals, o)
		} else if o.line != 0 {
			g.allowFor(o)
			unreadable[quantity] = unreadable[quantity] || !o.has[quantity]
			unreadable[money] = unreadable[money] || !o.has[money]
		}
	}
	total, isFound := g.find(totals)
	if !isFound {
		return nil
	}
	var claims, sums []string
	for measure := range measures {
		if total.has[measure] && !unreadable[measure] && !g.explains(measure, total.figures[measure]) {
			claims = append(claims, g.inWords(measure, total.figures[measure]))
			sums = append(sums, g.inWords(measure, g.stored.sums[measure]))
		}
	}
	if claims == nil {
		return nil
	}
	const cause = "the file's own total has %s, but its rows come to %s"
	return []problem.Problem{{
		Line:  total.line,
		Cause: fmt.Sprintf(cause, strings.Join(claims, " and "), strings.Join(sums, " and ")),
		Hint:  "the export may lack some rows, or a field may be in another column: --dry-run shows which were read",
	}}
}

// find returns the grand total: the last total below all the rows, or else the first above them.
// It passes over one that is a group's.
func (g *GrandTotal) find(totals []other) (other, bool) {
	totals = slices.DeleteFunc(totals, func(o other) bool { return !o.has[quantity] && !o.has[money] })
	if len(totals) == 0 {
		return other{}, false
	}
	if last := totals[len(totals)-1]; last.above.rows == g.stored.rows && !g.isOfGroup(last) {
		return last, true
	}
	first := totals[0]
	return first, first.above.rows == 0 && !g.isOfGroup(first)
}

// isOfGroup reports whether a total at one end of the table is nearer to the rows up to some heading, subtotal or
// header than to all of them.
func (g *GrandTotal) isOfGroup(total other) bool {
	measure := quantity
	if !total.has[quantity] {
		measure = money
	}
	gapTo := func(sum int64) int64 { return max(total.figures[measure]-sum, sum-total.figures[measure]) }
	whole := g.stored.sums[measure]
	return slices.ContainsFunc(g.others, func(boundary other) bool {
		if boundary.above.rows == 0 || boundary.above.rows == g.stored.rows {
			return false
		}
		group := boundary.above.sums[measure]
		if total.above.rows > 0 {
			group = whole - group
		}
		return gapTo(group) < gapTo(whole)
	})
}

// A diary's total may be off by one part in distanceParts, since people round kilometres.
const distanceParts = 100

// explains reports whether the rows, what was left out and rounding together can come to a figure.
func (g *GrandTotal) explains(measure int, figure int64) bool {
	sum := g.stored.sums[measure]
	var rounding int64
	if measure == money {
		// Each row may have been rounded by half a cent, but in a long file that evens out.
		rounding = max(min(g.stored.rows/2, max(sum, -sum)/roundingParts), 1)
	} else if g.target == tables.Diary {
		rounding = sum / distanceParts
	}
	leeway := g.unstored[measure]
	return sum+leeway.below-rounding <= figure && figure <= sum+leeway.above+rounding
}

func (g *GrandTotal) inWords(measure int, figure int64) string {
	if measure == money {
		return "revenue " + cell.Decimal{Digits: figure, Scale: 2}.String()
	}
	number := cell.NewDecimal(figure, 3).String()
	switch g.target {
	case tables.Diary:
		return number + " metres"
	case tables.Visits:
		return number + " views"
	}
	return number + " scoops"
}
