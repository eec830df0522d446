package stage

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
)

var totalRowLabels = []string{
	"total", "totals", "grand total", "subtotal", "sub-total", "sum", "summe", "gesamt",
	"итого", "итог", "общий итог", "всего", "сумма",
}

// totalRowLabel reports whether a trimmed cell starts as a totals row's label does, and whether that is all of it.
func totalRowLabel(b []byte) (starts, exact bool) {
	for _, label := range totalRowLabels {
		if len(b) >= len(label) && bytes.EqualFold(b[:len(label)], []byte(label)) {
			rest := b[len(label):]
			if len(bytes.Trim(rest, ": ")) == 0 {
				return true, true
			}
			starts = starts || rest[0] == ' ' || rest[0] == ':'
		}
	}
	return starts, false
}

// mayBeTotalRow is a quick test for a row that could parse and yet be a total.
func (p *pass) mayBeTotalRow(r *input.Record) bool {
	for _, column := range p.labelColumns {
		// This runs on every row, so most cells must fail on their first bytes.
		if b := r.Cell(column); len(b) > 2 && mayStartLabel(b[0], b[1]) {
			if starts, _ := totalRowLabel(cell.Trim(b)); starts {
				return true
			}
		}
	}
	return false
}

func mayStartLabel(first, second byte) bool {
	// Setting this bit puts an ASCII letter in lower case.
	first, second = first|0x20, second|0x20
	switch first {
	case 't':
		return second == 'o'
	case 'g':
		return second == 'r' || second == 'e'
	case 's':
		return second == 'u'
	}
	return first <= ' ' || first >= utf8.RuneSelf
}

// isTotalRow reports whether a row is plainly a total wherever it stands, and
// whether it is one if it closes the table. A kiosk called Total that sold a
// flavor is neither, unless its amount is the sum of the rows before it.
func (p *pass) isTotalRow(r *input.Record) (plainly, ifClosing bool) {
	if p.rows.View.Named {
		return false, false
	}
	blanks, names := 0, 0
	for _, column := range p.parser.nameColumns {
		name := cell.Trim(r.Cell(column))
		starts, _ := totalRowLabel(name)
		if len(bytes.Trim(name, "-–—")) == 0 {
			blanks++
		} else if !starts {
			names++
		}
	}
	labelled := false
	for column, c := range r.Cells {
		starts, whole := totalRowLabel(cell.Trim(c))
		isName := slices.Contains(p.parser.nameColumns, column)
		labelled = labelled || whole || starts && (isName || column == 0)
		// "Total Eclipse" is a flavor, unless something else is amiss.
		plainly = plainly || names == 0 && (whole || starts && (blanks > 0 || column == 0 && !isName))
	}
	if p.target.IsCatalogue() || r.Fault != "" {
		return plainly, false
	}
	amount, ok := p.parser.roughAmount(r)
	if p.rows.Sources[p.parser.amountField].Columns == nil {
		return plainly && blanks > 0, false
	}
	if labelled {
		return plainly || ok && (p.all.isSum(amount) || p.group.isSum(amount)), false
	}
	date, _ := p.rows.Value(r, p.parser.dateField)
	// An unlabelled total may exceed the sum, since a report may list only its top
	// rows, or fall short of it by a thousandth, through rounding.
	return false, blanks > 0 && names == 0 && p.all.rows > 0 && ok && amount >= p.all.sum-p.all.sum/1000 &&
		(len(date) == 0 || p.rows.Sources[p.parser.dateField].Columns == nil)
}

// running adds up amounts, to compare a possible total with.
type running struct{ rows, sum int64 }

func (r *running) add(amount int32) {
	r.rows++
	if amount != Unknown {
		r.sum += int64(amount)
	}
}

func (r running) isSum(amount int64) bool { return r.rows > 1 && r.sum == amount }
