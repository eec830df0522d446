package read

import (
	"errors"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// remedies sorts a table's bad rows by their causes, to say what would mend them.
type remedies struct {
	// These count the rows that lack their kiosk or runner: fillable those below a good row, and unnamed the others.
	fillable, unnamed int64
	// fractions counts those with a fractional quantity, and nameless those that lack only their flavor or type.
	fractions, nameless int64
	// unreadable counts, by field, the other rows whose amount or date is there but cannot be read.
	unreadable [4]int64
	// order is that in which some date would be one.
	order string
}

// see notes why a row did not parse. below says whether a good row stands above it.
func (m *remedies) see(p *parser, r *input.Record, cause error, below bool) {
	bad, isOfField := errors.AsType[*fieldError](cause)
	if !isOfField || p.target.IsCatalogue() {
		return
	}
	switch f, isBlank := &p.fields[bad.field], errors.Is(cause, cell.ErrBlank); {
	case errors.Is(cause, cell.ErrNotDayFirst):
		m.order = "mdy"
	case errors.Is(cause, cell.ErrNotMonthFirst):
		m.order = "dmy"
	case errors.Is(cause, cell.ErrFraction):
		m.fractions++
	case !isBlank && !f.Type.IsText():
		m.unreadable[bad.field]++
	case !isBlank || f.Type != tables.Name || len(p.table.Origins[bad.field].Columns) != 1:
	case f.Role == tables.What:
		m.nameless++
	case len(p.table.Origins[1].Text(r)) == 0 && p.Across == "":
	case below:
		m.fillable++
	default:
		m.unnamed++
	}
}

// ways returns the ways out. They end with --skip-bad, unless so many
// rows fail alike that the reading is more likely at fault than they are.
func (m *remedies) ways(p *parser, good, bad int64) []problem.Remedy {
	rows, blanks := good+bad, m.fillable+m.unnamed
	forColumns := m.forUnreadable(p, rows)
	ways := slices.Concat(m.forBlanks(p), m.forFractions(p), forColumns)
	if m.order != "" {
		ways = append(ways, problem.WithFlag("if that is the order of all the dates, add", "date-order", m.order))
	}
	failAlike := good == 0 && (bad > 2 || p.SkipBad) || blanks > 2 || blanks > 0 && 10*blanks >= rows || m.fractions > 0 || forColumns != nil
	switch {
	case !failAlike:
		ways = append(ways, problem.WithFlag("mend them, or store the rest with", "skip-bad", ""))
	case ways == nil:
		return []problem.Remedy{problem.WithFlag("no row is good; if a field is in another column, name it with", "map", "FIELD=HEADER")}
	}
	return ways
}

func (m *remedies) forBlanks(p *parser) (ways []problem.Remedy) {
	column := func(field int) string { return p.table.FlagName(p.table.Origins[field].Columns[0]) }
	who := p.fields[0].Name
	if m.fillable > 0 {
		ways = append(ways, problem.WithFlag("if a blank "+who+" means the one above, add", "fill", column(0)))
	}
	if m.unnamed > 0 {
		ways = append(ways,
			problem.WithFlag("to give every row one "+who+", add", "set", who+"=NAME"),
			problem.WithFlag("to keep the rows that name theirs, add", "where", column(0)+"!="))
	}
	if m.nameless > 2 || m.nameless > 0 && p.table.Origins[1].Flagged {
		ways = append(ways, problem.WithFlag("to leave out the rows with no "+p.fields[1].Name+", add", "where", column(1)+"!="))
	}
	return ways
}

func (m *remedies) forFractions(p *parser) []problem.Remedy {
	if m.fractions == 0 {
		return nil
	}
	return []problem.Remedy{
		problem.WithFlag("leave out what is sold by weight or in parts with", "where", "HEADER!=VALUE"),
		problem.WithFlag("or count each row once with", "set", p.fields[tables.IndexOf(p.fields, tables.HowMuch)].Name+"=1"),
	}
}

// forUnreadable doubts the column of each field that fails in a fifth of the rows, and at least three.
func (m *remedies) forUnreadable(p *parser, rows int64) (ways []problem.Remedy) {
	for i, n := range m.unreadable {
		if n < 3 || 5*n < rows {
			continue
		}
		f := &p.fields[i]
		ways = append(ways, problem.WithFlag("if "+f.Name+" is in another column, name it with", "map", f.Name+"=HEADER"))
		if f.Optional {
			ways = append(ways, problem.WithFlag("or do without by", "set", f.Name+"="))
		} else if p.distances != nil {
			ways = append(ways, problem.WithFlag("if a value stands for an unknown distance, name it with", "missing", "VALUE"))
		}
	}
	return ways
}
