package subtotals

import (
	"bytes"
	"cmp"
	"unicode"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/read/peek"
	"github.com/tally/tally/store/internal/read/record"
)

// indentFinder finds the subtotals that stand above indented rows, and hold their sum:
//
//	Item      Qty
//	Ices        7
//	    Mint    3
//	    Lime    4
//
// An item may stand above its indented modifiers too, and have their quantity by chance. So the money must add up as
// well, if there is any.
type indentFinder struct {
	peeker *peek.Peeker
	// open holds the latest record and those that it is indented under, the outermost first.
	open []indented
	// flat counts the records since the last that was indented under another.
	flat int

	// first is the table's first record, and top adds up the later ones that are under no other.
	first indented
	top   figures
	// found holds the lines that add up. failed counts the others, and firstFailed is the line of one.
	found               map[int]bool
	failed, firstFailed int
	// isProved is set once a sum has covered several rows or some money, and so is no chance.
	isProved bool
}

// figures are what a record or some records come to.
type figures struct {
	amounts
	cents int64
	rows  int
}

func (f *figures) add(other figures) {
	f.written += other.written
	f.stored += other.stored
	f.cents += other.cents
	f.rows += other.rows
}

// indented is a record, with the sums of those that are indented under it.
type indented struct {
	line, indent int
	own, below   figures
	hasMoney     bool
	// isSingle is set if it has a time or a receipt, as no sum has.
	isSingle bool
}

// holds reports whether a record has the sum of some rows. Each of them may have been rounded by a cent.
func (r *indented) holds(sum figures) bool {
	hasAmount := r.own.written == sum.written || r.own.written == sum.stored
	gap := r.own.cents - sum.cents
	hasMoney := !r.hasMoney || max(gap, -gap) <= int64(sum.rows)
	return hasAmount && hasMoney && !r.isSingle
}

// indentOf returns how far a record's name is indented, in its text or by its sheet.
func indentOf(r *record.Record, peeker *peek.Peeker) int {
	if len(peeker.NameColumns) == 0 {
		return 0
	}
	column := peeker.NameColumns[len(peeker.NameColumns)-1]
	name := r.Cell(column)
	spaces := name[:len(name)-len(bytes.TrimLeftFunc(name, unicode.IsSpace))]
	return utf8.RuneCount(spaces) + r.Indent(column)
}

func (x *indentFinder) see(r *record.Record, own amounts) {
	// A report that is indented is so throughout, and the search would slow down a plain log.
	if x.flat > mostUngroupedRows || len(x.peeker.Name(r)) == 0 {
		return
	}
	indent := indentOf(r, x.peeker)
	for len(x.open) > 0 && x.open[len(x.open)-1].indent >= indent {
		x.closeInnermost()
	}
	if len(x.open) > 0 {
		x.flat = 0
	} else {
		x.flat++
	}
	cents, hasMoney := x.peeker.Cents(r)
	x.open = append(x.open, indented{
		line:     r.Line,
		indent:   indent,
		own:      figures{amounts: own, cents: cents, rows: 1},
		hasMoney: hasMoney,
		isSingle: x.peeker.HasIdentifiers(r),
	})
}

func (x *indentFinder) closeInnermost() {
	r := x.open[len(x.open)-1]
	x.open = x.open[:len(x.open)-1]
	whole := r.below
	switch {
	case r.below.rows == 0:
		whole = r.own
	case r.holds(r.below):
		x.found[r.line] = true
		x.isProved = x.isProved || r.below.rows >= smallestGroup || r.own.cents != 0
	default:
		x.failed++
		x.firstFailed = cmp.Or(x.firstFailed, r.line)
		// Whether it is a faulty total or an item with its modifiers, an outer total covers its own figures.
		whole = r.own
	}
	switch {
	case len(x.open) > 0:
		x.open[len(x.open)-1].below.add(whole)
	case x.first.line == 0:
		x.first = r
	default:
		x.top.add(whole)
	}
}

// finish returns the lines of the totals, and the line of a record that stands like one and does not add up, or 0.
// Unless most add up, those that do so do by chance, and it returns neither.
func (x *indentFinder) finish() (totals map[int]bool, doubtful int) {
	for len(x.open) > 0 {
		x.closeInnermost()
	}
	if len(x.found) <= x.failed || !x.isProved {
		return nil, 0
	}
	// A report may start with its grand total, and indent the groups no further than that.
	if x.first.below.rows == 0 && x.top.rows >= smallestGroup && x.first.holds(x.top) {
		x.found[x.first.line] = true
	}
	return x.found, x.firstFailed
}
