package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/problem"
)

// grid collects a ranking's figures for each group, and lays them out.
type grid struct {
	definition Definition
	labels     []string
	addsUp     bool
	// roundsToHundredths is set if the figures are distances that still have all their places.
	roundsToHundredths bool

	// rows are in the order in which they were first met.
	rows   []*gridRow
	byName map[string]*gridRow
	total  *gridRow
	// hasReals is set once a figure is a REAL. They then all are, so that 0 is shown as 0.00 among money. Whole scoops
	// stay an INTEGER even then.
	hasReals, holdsScoops bool
}

// gridRow has sums if the figure adds up, and otherwise figures. Each holds only the columns that have one.
type gridRow struct {
	names []db.Value
	// keys are what the names sort by.
	keys    []string
	figures map[int]db.Value
	sums    map[int]*decimalSum
	total   decimalSum
}

func newGridRow(names []db.Value) *gridRow {
	row := &gridRow{names: names, figures: map[int]db.Value{}, sums: map[int]*decimalSum{}}
	for _, name := range names {
		row.keys = append(row.keys, cell.Key(name.Text))
	}
	return row
}

func newGrid(d Definition, groups []group) *grid {
	g := &grid{definition: d, addsUp: d.figureAddsUp(), byName: map[string]*gridRow{}, total: newGridRow(nil)}
	g.holdsScoops = d.HoldsScoops(d.Figure)
	for _, group := range groups {
		g.labels = append(g.labels, group.label)
	}
	return g
}

// rowOf returns the row for some names, which it starts if they are new.
func (g *grid) rowOf(names []db.Value) *gridRow {
	key := quoted(names)
	row := g.byName[key]
	if row == nil {
		row = newGridRow(names)
		g.byName[key] = row
		g.rows = append(g.rows, row)
	}
	return row
}

func quoted(names []db.Value) string {
	var texts []string
	for _, name := range names {
		texts = append(texts, strconv.Quote(name.String()))
	}
	return strings.Join(texts, ", ")
}

// add puts a figure in the grid. If its place has one already, the two are added. It fails if they cannot be.
func (g *grid) add(names []db.Value, column int, figure db.Value) error {
	row := g.rowOf(names)
	if !g.addsUp {
		if _, isFilled := row.figures[column]; isFilled {
			return problem.Fail(nil, problem.Problem{
				Cause: fmt.Sprintf("the grid has two figures for %s in %s", quoted(names), g.labels[column]),
				Hint:  "the header's subject must name all the columns that tell the rows apart",
			})
		}
		row.figures[column] = figure
		return nil
	}
	term, isNumber := decimalOf(figure)
	if !isNumber {
		return problem.Fail(nil, problem.Problem{
			Cause: fmt.Sprintf("the grid cannot add %q, in the column %s", figure, g.definition.Figure),
			Hint:  "for a grid with no totals, put `-- adds-up: no` in the header",
		})
	}
	g.hasReals = g.hasReals || figure.Kind == api.Real
	row.add(column, term)
	g.total.add(column, term)
	return nil
}

func (r *gridRow) add(column int, term *decimalSum) {
	if r.sums[column] == nil {
		r.sums[column] = &decimalSum{}
	}
	r.sums[column].add(term)
	r.total.add(term)
}

// layOut returns the grid. If top is positive, it has no more rows than that.
func (g *grid) layOut(top int) *api.Grid {
	out := &api.Grid{Subject: slices.Clone(g.definition.Subject), Groups: g.labels, AddsUp: g.addsUp}
	// A name may be in the ranking for the whole selection, and in that of no group.
	rows := slices.DeleteFunc(g.rows, func(row *gridRow) bool { return len(row.figures)+len(row.sums) == 0 })
	if g.addsUp && len(rows) > 0 {
		slices.SortStableFunc(rows, byTotalAndName)
		out.Total = new(g.layOutRow(g.total))
	}
	if top > 0 {
		rows = rows[:min(top, len(rows))]
	}
	for _, row := range rows {
		out.Rows = append(out.Rows, g.layOutRow(row))
	}
	return out
}

func byTotalAndName(a, b *gridRow) int {
	if order := b.total.known.Cmp(&a.total.known); order != 0 {
		return order
	}
	for i, name := range a.names {
		other := b.names[i]
		order := cmp.Or(
			strings.Compare(a.keys[i], b.keys[i]),
			strings.Compare(name.Text, other.Text),
			cmp.Compare(name.Integer, other.Integer),
			cmp.Compare(name.Real, other.Real),
		)
		if order != 0 {
			return order
		}
	}
	return 0
}

func (g *grid) layOutRow(row *gridRow) api.GridRow {
	out := api.GridRow{Names: row.names, Figures: make([]db.Value, len(g.labels))}
	for column, figure := range row.figures {
		out.Figures[column] = figure
	}
	if !g.addsUp {
		return out
	}
	out.Figures = slices.Repeat([]db.Value{g.valueOf(&decimalSum{})}, len(g.labels))
	for column, sum := range row.sums {
		out.Figures[column] = g.valueOf(sum)
	}
	out.Total = g.valueOf(&row.total)
	return out
}

func (g *grid) valueOf(sum *decimalSum) db.Value {
	switch {
	case sum.isUnknown():
		return db.Value{}
	case g.roundsToHundredths:
		return sum.inHundredths()
	case g.hasReals && !g.holdsScoops:
		return sum.asReal()
	}
	return sum.asInteger()
}
