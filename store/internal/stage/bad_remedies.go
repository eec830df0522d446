package stage

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
)

// remedies sorts a table's bad rows by their causes, to say what would mend them.
type remedies struct {
	parser *parser
	// fillable counts the rows that lack their kiosk or runner below a row that has one, and unnamed those above it.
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
	p, rows := m.parser, good+bad
	var ways []string
	isPattern := m.fractions > 0 || good == 0 && bad > 2
	if blanks := m.fillable + m.unnamed; blanks > 0 {
		field, column := p.target.Texts[0].Name, p.rows.FlagName(p.rows.Sources[0].Columns[0])
		if m.fillable > 0 {
			ways = append(ways, fmt.Sprintf("if a blank %s means the one above, add --fill %s", field, shellWord(column)))
		}
		if m.unnamed > 0 {
			ways = append(ways, fmt.Sprintf("--set %s=NAME gives every row one %[1]s, and --where %s keeps the rows that name theirs", field, shellWord(column+"!=")))
		}
		isPattern = isPattern || blanks > 2 || 10*blanks >= rows
	}
	if m.fractions > 0 {
		ways = append(ways, fmt.Sprintf("leave out what is sold by weight or in parts with --where 'HEADER!=VALUE', or count each row once with --set %s=1", p.target.Amount.Name))
	}
	for i, field := range p.target.Shape().Fields {
		if n := m.unreadable[i]; n > 2 && 5*n >= rows {
			way := fmt.Sprintf("if %s is in another column, name it with --map %[1]s=HEADER", field.Name)
			if field.Optional {
				way += fmt.Sprintf(", or do without by --set %s=", field.Name)
			} else if p.target.Amount.IsDistance {
				way += "; --missing VALUE takes a value for an unknown distance"
			}
			ways, isPattern = append(ways, way), true
		}
	}
	if isPattern && ways == nil {
		return "no row is good; --dry-run shows which columns are read, and --map FIELD=HEADER names others"
	}
	if isPattern {
		return strings.Join(append(ways, "or mend the rows; --rejects FILE saves them"), "\n")
	}
	return strings.Join(append(ways, "mend them, or store the rest with --skip-bad; --rejects FILE saves the bad ones"), "\n")
}

// shellWord quotes a flag's value, if a shell needs that.
func shellWord(s string) string {
	if strings.Trim(strings.ToLower(s), "abcdefghijklmnopqrstuvwxyz0123456789=_") == "" {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
