package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/sqltext"
)

// This file is --compare: any ranking, joined to itself for another period.

const previous, yearAgo = "previous", "year-ago"

// Comparison is what a selection with Compare holds against what.
type Comparison struct {
	// Now is the selected period, as far as the data goes. Before has as many days, if that cuts it short.
	Now, Before calendar.Period
}

// Compared returns the comparison that a report on sales, diary or visits makes for a selection.
func (r *Reader) Compared(log string, s Selection) (Comparison, error) {
	p, _, err := r.planFor(log, s)
	if err != nil {
		return Comparison{}, err
	}
	return r.comparison(logsOf(p.read), s)
}

func (r *Reader) comparison(logs []*totals.Log, s Selection) (Comparison, error) {
	now, today := s.period(), s.today()
	now.Until = cmp.Or(now.Until, max(today, now.Since))
	before, _ := calendar.Named(s.Compare, today)
	switch {
	case s.Compare == yearAgo:
		before = now.YearAgo()
	case s.Compare == previous && calendar.LastDays(s.Period) > 0:
		before = now.DaysBefore()
	case s.Compare == previous:
		before = now.Previous()
	}
	end := ""
	for _, log := range logs {
		last, err := r.lastDate(log, today)
		if err != nil {
			return Comparison{}, err
		}
		end = max(end, last)
	}
	if end < now.Since {
		end = today
	}
	before = before.AsFarAs(now, end)
	if end >= now.Since {
		now.Until = min(now.Until, end)
	}
	return Comparison{now, before}, nil
}

// lastDate returns the last date of any row of a log, or "". A date after today is taken for a slip.
func (r *Reader) lastDate(log *totals.Log, today string) (last string, err error) {
	last, known := r.lastDates[log]
	if known {
		return last, nil
	}
	days, err := r.naming.Totals.Sum(totals.Query{Log: log, By: totals.Date, Period: calendar.Period{Until: today}})
	for _, day := range days {
		last = max(last, day.Date)
	}
	r.lastDates[log] = last
	return last, err
}

// compared returns the ranking with the columns before and change, and then whoever had a figure before and has none now.
func (p *plan) compared(s Selection, f form) (string, error) {
	c, err := p.comparison(logsOf(p.read), s)
	if err != nil {
		return "", err
	}
	unit, whole := units[s.DistanceUnit], s
	whole.Top = -1
	type side struct {
		name      string
		selection Selection
		query     string
	}
	sides := []side{{"now", s, unit.shown(p.query)}, {"then", whole.during(c.Before), unit.exact(p.query)}}
	if unit != metre {
		// The change is that of the distances, and not of what they are rounded to.
		sides = append(sides, side{"exact", whole, unit.exact(p.query)})
	}
	var ctes []string
	for _, side := range sides {
		sql, err := p.with(side.query, side.selection, f, side.name)
		if err != nil {
			return "", err
		}
		// Each side has its own period and length.
		sql = fill(sql, p.definition.params(side.selection))
		if p.results == nil {
			if p.results, err = p.tx.Columns("SELECT * FROM (\n" + sql + "\n)"); err != nil {
				return "", err
			}
		}
		ctes = append(ctes, "tally_"+side.name+" AS MATERIALIZED (\n"+sql+"\n)")
	}
	return "WITH " + strings.Join(ctes, ", ") + "\n" + p.ranked(unit) + "\nUNION ALL\n" + p.stopped(unit) + "\nLIMIT :top", nil
}

// ranked returns the rows of tally_now, each with what tally_then has for it.
func (p *plan) ranked(unit millimetres) string {
	figure := sqltext.Name(p.definition.Figure)
	now, before, joins := "tally_now."+figure, "coalesce(tally_then."+figure+", 0)", "LEFT JOIN tally_then ON "+p.sameSubject("tally_then")
	if unit != metre {
		now, joins = "tally_exact."+figure, joins+"\nLEFT JOIN tally_exact ON "+p.sameSubject("tally_exact")
	}
	if sqltext.Calls(p.query, asMoney) {
		// Rows without revenue earned something unknown, and not nothing.
		before = fmt.Sprintf("iif(tally_then.%s IS NULL, 0, tally_then.%s)", sqltext.Name(p.definition.Subject[0]), figure)
	}
	return fmt.Sprintf("SELECT tally_now.*, %s AS before, %s AS change\nFROM tally_now\n%s", p.rounded(unit, before), p.rounded(unit, now+" - "+before), joins)
}

// stopped returns the rows of tally_then that tally_now lacks, with 0 for their figure and their other whole numbers.
func (p *plan) stopped(unit millimetres) string {
	figure := "tally_then." + sqltext.Name(p.definition.Figure)
	var columns []string
	for _, name := range p.results {
		is := func(other string) bool { return strings.EqualFold(name, other) }
		column := "tally_then." + sqltext.Name(name)
		switch {
		case is("title") || slices.ContainsFunc(p.definition.Subject, is):
		case is(p.definition.Figure):
			column += " - " + column
		case is("rank"):
			column = "(SELECT count(*) FROM tally_now) + row_number() OVER ()"
		default:
			column = "iif(typeof(" + column + ") = 'integer', 0, NULL)"
		}
		columns = append(columns, column)
	}
	return fmt.Sprintf("SELECT %s, %s, %s\nFROM tally_then\nLEFT JOIN (SELECT *, 1 AS tally_found FROM tally_now) AS tally_now ON %s\nWHERE tally_found IS NULL AND %s <> 0",
		strings.Join(columns, ", "), p.rounded(unit, figure), p.rounded(unit, "-"+figure), p.sameSubject("tally_then"), figure)
}

// sameSubject returns the condition that a row of one side is about the same as one of tally_now.
func (p *plan) sameSubject(side string) string {
	var same []string
	for _, column := range p.definition.Subject {
		same = append(same, fmt.Sprintf("%s.%[2]s IS tally_now.%[2]s", side, sqltext.Name(column)))
	}
	return strings.Join(same, " AND ")
}

// rounded rounds money, or a distance in a large unit, half up to two places.
func (p *plan) rounded(unit millimetres, figure string) string {
	if unit == metre && !sqltext.Calls(p.query, asMoney) {
		return figure
	}
	return fmt.Sprintf("round((%[1]s) + sign(%[1]s) * 1e-9, 2) + 0.0", figure)
}
