package stage

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
)

// remedies sorts a table's bad rows by their causes, to say what would mend them.
type remedies struct {
	parser *parser
	// These count the rows that lack their kiosk or runner: fillable those below a good row, and unnamed the others.
	fillable, unnamed int64
	fractions         int64
	// unreadable counts, by field, the other rows whose amount or date is there but cannot be read.
	unreadable [4]int64
}

// see notes why a row did not parse. below says whether a good row stands above it.
func (m *remedies) see(r *input.Record, cause error, below bool) {
	p := m.parser
	switch isBlank := errors.Is(cause, cell.ErrBlank); {
	case r.Fault != "" || p.target.IsCatalogue():
	case errors.Is(cause, cell.ErrFraction):
		m.fractions++
	case !isBlank && p.field >= p.amountField:
		m.unreadable[p.field]++
	case isBlank && p.field == 0 && p.target.Texts[0].Kind != "" && len(p.rows.Sources[0].Columns) == 1:
		if second, _ := p.rows.Value(r, 1); len(second) > 0 && below {
			m.fillable++
		} else if len(second) > 0 {
			m.unnamed++
		}
	}
}

// hint returns the ways out, a line each. It ends with --skip-bad, unless
// so many rows fail alike that the reading is more likely at fault than they are.
func (m *remedies) hint(good, bad int64) string {
	rows := good + bad
	forColumns := m.forUnreadable(rows)
	ways := slices.Concat(m.forBlanks(), m.forFractions(), forColumns)
	blanks := m.fillable + m.unnamed
	failAlike := good == 0 && bad > 2 || blanks > 2 || blanks > 0 && 10*blanks >= rows || m.fractions > 0 || len(forColumns) > 0
	switch {
	case !failAlike:
		ways = append(ways, "mend them, or store the rest with --skip-bad; --rejects FILE saves the bad ones")
	case len(ways) > 0:
		ways = append(ways, "or mend the rows; --rejects FILE saves them")
	default:
		return "no row is good; --dry-run shows which columns are read, and --map FIELD=HEADER names others"
	}
	return strings.Join(ways, "\n")
}

func (m *remedies) forBlanks() (ways []string) {
	if m.fillable+m.unnamed == 0 {
		return nil
	}
	p := m.parser
	field := p.target.Texts[0].Name
	column := p.rows.FlagName(p.rows.Sources[0].Columns[0])
	if m.fillable > 0 {
		ways = append(ways, fmt.Sprintf("if a blank %s means the one above, add --fill %s", field, shellWord(column)))
	}
	if m.unnamed > 0 {
		ways = append(ways, fmt.Sprintf("--set %s=NAME gives every row one %[1]s, and --where %s keeps the rows that name theirs", field, shellWord(column+"!=")))
	}
	return ways
}

func (m *remedies) forFractions() []string {
	if m.fractions == 0 {
		return nil
	}
	const way = "leave out what is sold by weight or in parts with --where 'HEADER!=VALUE', or count each row once with --set %s=1"
	return []string{fmt.Sprintf(way, m.parser.target.Amount.Name)}
}

// forUnreadable doubts the column of each field that fails in a fifth of the rows, and at least three.
func (m *remedies) forUnreadable(rows int64) (ways []string) {
	target := m.parser.target
	for i, field := range target.Shape().Fields {
		if n := m.unreadable[i]; n < 3 || 5*n < rows {
			continue
		}
		way := fmt.Sprintf("if %s is in another column, name it with --map %[1]s=HEADER", field.Name)
		if field.Optional {
			way += fmt.Sprintf(", or do without by --set %s=", field.Name)
		} else if target.Amount.IsDistance {
			way += "; --missing VALUE takes a value for an unknown distance"
		}
		ways = append(ways, way)
	}
	return ways
}
