package parse

import (
	"slices"

	"github.com/tally/tally/store/internal/evidence"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// This file says what the last pass has found, besides the rows.

// Outline says where each field was found, after the last pass.
func (p *Parser) Outline() *columns.Outline {
	outline := p.table.Outline(len(p.Fields))
	clock := tables.IndexOf(p.Fields, tables.TimeOfDay)
	if clock >= 0 && outline.Origins[clock] == "" && p.times.sawTime {
		outline.Origins[clock] = p.table.Describe(p.table.Origin("date"))
		outline.Reasons[clock] = "the dates have times"
	}
	return outline
}

// TimesWereMoved reports whether the last pass has moved any time into another zone.
func (p *Parser) TimesWereMoved() bool { return p.times.zone.hasMoved }

// Price is Revenue.Price, after the last pass over some sales.
func (p *Parser) Price() (price evidence.Price, flagName string) { return p.revenue.Price() }

// HasMultiples reports whether any sale of the last pass has a quantity other than one.
func (p *Parser) HasMultiples() bool { return p.hasMultiples }

// DistanceStep returns the most metres that the last digit of a distance stood for in the last pass, or 0.
func (p *Parser) DistanceStep() float64 {
	if p.distances == nil {
		return 0
	}
	return p.distances.Step
}

// Notes returns the warnings of the last pass.
func (p *Parser) Notes() []problem.Problem {
	notes := p.omissions.notes()
	if p.revenue != nil {
		notes = slices.Concat(notes, p.roundings.notes(), p.revenue.Notes())
	}
	if p.distances != nil {
		notes = slices.Concat(notes, p.distances.Check.Notes(), p.durations.Notes())
	}
	return notes
}

// Guessed returns the flag that would likely save the durations, if the last pass has dropped them.
func (p *Parser) Guessed() []problem.Flag {
	if p.durations == nil {
		return nil
	}
	return p.durations.Guessed()
}
