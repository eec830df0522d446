package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/problem"
)

// This file is --pivot. It runs the whole ranking for each group, and grid.go lays out the figures.

// CheckPivot is Check for a report that is to be a grid.
func (d Definition) CheckPivot(given api.Selection, givenFlags ...string) error {
	switch {
	case d.Figure == "" || d.Subject == nil:
		return doesNotApply("pivot", d)
	case given.By == "":
		return badPivot("needs groups for its columns", problem.WithFlag("add them, such as", "by", "month"))
	case given.Compare != "":
		remedy := problem.WithFlag("a grid has periods side by side with", "by", "month")
		return badPivot("cannot be combined with a comparison", remedy)
	}
	// It is the grid that is cut, so the query needs no :top.
	given.Top = allRows
	isTop := func(flag string) bool { return flag == "top" }
	return d.Check(given, slices.DeleteFunc(slices.Clone(givenFlags), isTop)...)
}

func badPivot(cause string, remedies ...problem.Remedy) error {
	flag := problem.Flag{Name: "pivot"}
	return problem.Fail(problem.ErrBadOption, problem.Problem{Flag: flag, Cause: cause, Remedies: remedies})
}

// figureAddsUp reports whether the report's figure has totals, as its header says or else as its query shows.
func (d Definition) figureAddsUp() bool {
	if d.AddsUp != nil {
		return *d.AddsUp
	}
	var summed []string
	for _, r := range relationsIn(d.SQL) {
		for _, c := range r.columns {
			if c.by == 0 {
				summed = append(summed, c.name)
			}
		}
	}
	// In any unit, that leaves plain arithmetic in place of the as_ functions.
	return sqltext.AddsUp(kilometre.unrounded(d.SQL), d.Figure, summed)
}

// Pivot returns a ranking as a grid, and the report that has its notes.
func (r *Reader) Pivot(d Definition, given api.Selection) (*api.Grid, *Prepared, error) {
	if err := d.CheckPivot(given, "by"); err != nil {
		return nil, nil, err
	}
	uncut := given
	uncut.Top = allRows
	p, err := r.Prepare(d, uncut)
	if err != nil {
		return nil, nil, err
	}
	grid, err := p.pivot(given.Top)
	return grid, p, err
}

// pivot returns the grid of a grouped report. If top is positive, it has no more rows than that.
func (p *Prepared) pivot(top int) (*api.Grid, error) {
	d := p.plan.definition
	g := newGrid(d, p.groups)
	run := *p
	if unit := distanceUnitNamed(p.selection.DistanceUnit); g.addsUp && unit != metre && d.calls(d.Figure, asDistance) {
		// A total is that of the distances themselves, as in the ranking for the whole selection.
		run.roundedQuery = unit.unrounded(p.plan.query)
		g.roundsToHundredths = true
	}
	if !g.addsUp && p.groups != nil {
		// With no totals to order the rows, they keep the order in which they are first met.
		meet := func(names []db.Value, _ db.Value) error {
			g.rowOf(names)
			return nil
		}
		if err := run.eachFigure(p.allGroups(), meet); err != nil {
			return nil, err
		}
	}
	for column, group := range p.groupsOrBlank() {
		add := func(names []db.Value, figure db.Value) error { return g.add(names, column, figure) }
		if err := run.eachFigure(group, add); err != nil {
			return nil, err
		}
	}
	return g.layOut(top), nil
}

// allGroups returns a group that holds the rows of all the report's groups, of which it must have some.
func (p *Prepared) allGroups() group {
	s := p.selection
	if isCalendarUnit(s.By) {
		first := p.groups[0].selection.period()
		last := p.groups[len(p.groups)-1].selection.period()
		s = s.during(calendar.Period{Since: first.Since, Until: last.Until})
	}
	s.By = ""
	return group{selection: s}
}

// eachFigure runs the report for a group, and calls use with the subject and the figure of each row. If the report has
// no groups, it only checks the columns.
func (p *Prepared) eachFigure(g group, use func(names []db.Value, figure db.Value) error) error {
	d := p.plan.definition
	result, err := p.runGroup(g)
	if err != nil {
		return err
	}
	places, err := placesOf(append([]string{d.Figure}, d.Subject...), result.Columns, d)
	if err != nil || p.groups == nil {
		return err
	}
	for row, err := range result.Rows {
		if err != nil {
			return err
		}
		var names []db.Value
		for _, place := range places[1:] {
			names = append(names, row[place])
		}
		if err := use(names, row[places[0]]); err != nil {
			return err
		}
	}
	return nil
}

// placesOf returns the place among a result's columns of each that a report's header names.
func placesOf(wanted, columns []string, d Definition) (places []int, err error) {
	for _, name := range wanted {
		place := slices.IndexFunc(columns, func(column string) bool { return strings.EqualFold(column, name) })
		if place < 0 {
			report := cmp.Or(d.Name, "this SQL")
			return nil, badPivot("needs the column " + name + ", which " + report + " does not give")
		}
		places = append(places, place)
	}
	return places, nil
}
