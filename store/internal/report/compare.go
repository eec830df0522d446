package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/sqltext"
)

// This file is --compare: any ranking, joined to itself for another period.

const previous, yearAgo = "previous", "year-ago"

// Before returns the period that the selection is compared with.
func (s *Selection) Before() calendar.Period {
	now := s.Days()
	now.Until = cmp.Or(now.Until, max(s.today(), now.Since))
	before, _ := calendar.Named(s.Compare, s.today())
	switch {
	case s.Compare == yearAgo:
		before = now.YearAgo()
	case s.Compare == previous && calendar.LastDays(s.Period) > 0:
		before = now.DaysBefore()
	case s.Compare == previous:
		before = now.Previous()
	}
	return before.AsFarAs(now, s.today())
}

// compared returns the ranking with the columns before and change.
func (p *plan) compared(s Selection, lasting bool) (string, error) {
	unit, earlier := units[s.DistanceUnit], s.during(s.Before())
	earlier.Top = -1
	type side struct {
		name      string
		selection Selection
		query     string
	}
	sides := []side{{"tally_now", s, unit.shown(p.query)}, {"tally_then", earlier, unit.exact(p.query)}}
	figure := sqltext.Name(p.definition.Figure)
	now, before, round := "tally_now."+figure, "coalesce(tally_then."+figure+", 0)", "%s"
	if unit != metre {
		// The change is that of the distances, and not of what they are rounded to.
		whole := s
		whole.Top = -1
		sides, now = append(sides, side{"tally_exact", whole, unit.exact(p.query)}), "tally_exact."+figure
		round = "round((%[1]s) + sign(%[1]s) * 1e-9, 2) + 0.0"
	}
	var ctes []string
	joins := ""
	for _, side := range sides {
		sql, err := p.survey.with(side.query, side.selection, lasting)
		if err != nil {
			return "", err
		}
		// Each side has its own period and length.
		sql = fill(sql, p.definition.params(side.selection))
		ctes = append(ctes, side.name+" AS MATERIALIZED (\n"+sql+"\n)")
		var same []string
		for _, column := range p.definition.Subject {
			same = append(same, fmt.Sprintf("%s.%[2]s IS tally_now.%[2]s", side.name, sqltext.Name(column)))
		}
		if side.name != "tally_now" {
			joins += "\nLEFT JOIN " + side.name + " ON " + strings.Join(same, " AND ")
		}
	}
	return fmt.Sprintf("WITH %s\nSELECT tally_now.*, %s AS before, %s AS change\nFROM tally_now%s",
		strings.Join(ctes, ", "), fmt.Sprintf(round, before), fmt.Sprintf(round, now+" - "+before), joins), nil
}
