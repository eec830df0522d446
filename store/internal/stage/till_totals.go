package stage

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
)

// totalRows finds the rows of a table that sum up others.
type totalRows struct {
	parser *parser
	labels labelReader
	// labelColumns are where a totals row that parses could have its label.
	labelColumns []int
	// proved holds the lines of the totals. It is nil on a first reading, which gathers the sums.
	proved map[int]bool
	// A total may cover the rows that are kept, or all that are written.
	// written is nil until a row is filtered out or void.
	kept    addition
	written *addition
	// skipped holds the lines that this reading took for totals.
	skipped []int
	// unproved is the first row that is stored although it is labelled as a group's total.
	unproved struct {
		cell.Example
		likeness likeness
	}
}

func newTotalRows(p *parser, proved map[int]bool) *totalRows {
	t := &totalRows{parser: p, labels: newLabelReader(), proved: proved}
	if !p.target.IsCatalogue() && !p.rows.View.Named {
		t.labelColumns = slices.Compact(slices.Sorted(slices.Values(append([]int{0}, p.nameColumns...))))
	}
	return t
}

// mayBe is a quick test for a row that could parse and yet be a total.
func (t *totalRows) mayBe(r *input.Record) bool {
	for _, column := range t.labelColumns {
		if b := r.Cell(column); mayBeLabel(b) && t.labels.read(b).form != noLabel {
			return true
		}
	}
	return t.proved != nil && t.proved[r.Line]
}

// gathers reports whether this reading is to add up the rows.
func (t *totalRows) gathers() bool {
	return t.proved == nil && t.labelColumns != nil && t.parser.rows.Sources[t.parser.amountField].Columns != nil
}

// seeHeader notes that a group may start here.
func (t *totalRows) seeHeader() {
	t.kept.take(candidate{likeness: edge})
	if t.written != nil {
		t.written.take(candidate{likeness: edge})
	}
}

// seeRow notes a row that is plainly no total.
func (t *totalRows) seeRow(amount int32) {
	t.kept.row(inThousandths(amount))
	if t.written != nil {
		t.written.row(inThousandths(amount))
	}
}

func inThousandths(amount int32) int64 {
	if amount == Unknown {
		return 0
	}
	return thousand * int64(amount)
}

// seeHeld notes a row that is bad or labelled.
func (t *totalRows) seeHeld(r *input.Record) {
	c, ok := t.weigh(r)
	if !ok {
		return
	}
	t.kept.take(c)
	if t.written != nil {
		t.written.take(c)
	}
}

// seeLeftOut notes a row that is void or filtered out.
func (t *totalRows) seeLeftOut(r *input.Record) {
	c, ok := t.weigh(r)
	if !ok {
		return
	}
	if t.written == nil {
		t.written = &addition{slices.Clone(t.kept.candidates), t.kept.rows}
	}
	t.written.take(c)
}

// weigh returns a row as a candidate, and whether it takes part in the sums.
func (t *totalRows) weigh(r *input.Record) (candidate, bool) {
	if !t.gathers() || r.Fault != "" {
		return candidate{}, false
	}
	amount, ok := t.parser.roughAmount(r)
	if !ok {
		return candidate{}, false
	}
	like, text := t.likeness(r)
	return candidate{line: r.Line, amount: amount, name: uint32(xxh3.Hash(text)), likeness: like}, true
}

// flavorColumn returns the last column that holds a name: that of the flavor, type or page. There must be one.
func (t *totalRows) flavorColumn() int { return t.parser.nameColumns[len(t.parser.nameColumns)-1] }

// likeness returns how much a row looks like a total, and its label.
func (t *totalRows) likeness(r *input.Record) (likeness, []byte) {
	p := t.parser
	if len(p.nameColumns) == 0 {
		return likeSale, nil
	}
	name := cell.Trim(r.Cell(t.flavorColumn()))
	if !isBlank(name) && !t.mayBe(r) {
		return likeSale, nil
	}
	own := t.labels.read(name)
	text, best := name, own
	for _, c := range r.Cells {
		// Beside a flavor, Total Wine is the name of a shop.
		if l := t.labels.read(c); l.form > best.form && (l.form >= linked || isBlank(name)) {
			text, best = c, l
		}
	}
	moment := p.roughDate(r)
	hasMark := p.marker.isMarked(r, moment)
	switch {
	case t.hasOnlyALabel(r):
		return likeTotal, text
	case isBlank(name):
		return nameless, nil
	case best.form == noLabel, own.form < linked && hasMark:
		return likeSale, nil
	case own.group != "" && slices.ContainsFunc(r.Cells, func(c []byte) bool { return phrase(string(c)) == own.group }):
		return likeTotal, text
	case best.form == leading && moment.Day != 0:
		return likeSale, nil
	case best.form == leading:
		return likeName, text
	}
	return likeEither, text
}

// isBlank reports whether a trimmed name is empty, or only dashes.
func isBlank(name []byte) bool {
	return len(name) == 0 || (name[0] == '-' || name[0] == "–"[0]) && len(bytes.Trim(name, "-–—")) == 0
}

// countNames counts the cells that should hold a name and are blank, and those that hold one which is no label.
func (t *totalRows) countNames(r *input.Record) (blanks, names int) {
	for _, column := range t.parser.nameColumns {
		if name := cell.Trim(r.Cell(column)); isBlank(name) {
			blanks++
		} else if form := t.labels.read(name).form; form == noLabel || form < linked && column == t.flavorColumn() {
			names++
		}
	}
	return blanks, names
}

// hasOnlyALabel reports whether a row has a label and no name, and so is no sale even if it does not add up.
func (t *totalRows) hasOnlyALabel(r *input.Record) bool {
	p := t.parser
	blanks, names := t.countNames(r)
	if names > 0 || p.rows.View.Named || blanks == 0 && !p.target.IsCatalogue() && p.rows.Sources[p.amountField].Columns == nil {
		return false
	}
	for column, c := range r.Cells {
		if form := t.labels.read(c).form; form == bare || form != noLabel && (blanks > 0 || column == 0 && !slices.Contains(p.nameColumns, 0)) {
			return true
		}
	}
	return false
}

// mayClose reports whether a row without names or a date is a total, if it ends the table. It may exceed the sum
// of the rows above, since a report may list only its top rows, or fall short of it by a thousandth, through rounding.
func (t *totalRows) mayClose(r *input.Record, above running) bool {
	p := t.parser
	if t.labelColumns == nil || r.Fault != "" || above.rows == 0 {
		return false
	}
	blanks, names := t.countNames(r)
	amount, ok := p.roughAmount(r)
	date, _ := p.rows.Value(r, p.dateField)
	isUndated := len(date) == 0 || p.rows.Sources[p.dateField].Columns == nil
	return blanks > 0 && names == 0 && isUndated && ok && amount >= above.sum-above.sum/1000
}

// skip notes a row that is passed over as a total.
func (t *totalRows) skip(r *input.Record) {
	if len(t.skipped) < 2*mostCandidates {
		t.skipped = append(t.skipped, r.Line)
	}
}

// store notes a labelled row that is taken for a sale after all.
func (t *totalRows) store(r *input.Record) {
	if t.unproved.likeness == likeTotal {
		return
	}
	like, text := t.likeness(r)
	// A dated row is more likely to be a sale of Colgate Total, by Colgate.
	if t.parser.roughDate(r).Day != 0 {
		like = min(like, likeEither)
	}
	if like >= likeEither && like > t.unproved.likeness && t.labels.read(text).form != bare {
		t.unproved.Example = cell.Example{Line: r.Line, Text: string(cell.Trim(text))}
		t.unproved.likeness = like
	}
}

// missed returns the lines of all totals if this reading did not skip each of them, and otherwise nil.
func (t *totalRows) missed() map[int]bool {
	if !t.gathers() {
		return nil
	}
	lines := map[int]bool{}
	t.kept.addTotals(lines)
	if t.written != nil {
		t.written.addTotals(lines)
	}
	for line := range lines {
		if _, ok := slices.BinarySearch(t.skipped, line); !ok {
			return lines
		}
	}
	return nil
}

// notes returns the warnings about the table's totals.
func (t *totalRows) notes() (notes []input.Error) {
	if len(t.skipped) == 1 {
		notes = append(notes, input.Error{Line: t.skipped[0], Cause: "skipped a totals row"})
	} else if len(t.skipped) > 1 {
		notes = append(notes, input.Error{Line: t.skipped[0], Cause: fmt.Sprintf("skipped %d totals rows, of which this is the first", len(t.skipped))})
	}
	// One closing total does not show that the table has groups.
	if u := t.unproved; u.likeness == likeTotal || u.Found() && len(t.skipped) > 1 {
		notes = append(notes, input.Error{
			Line:  u.Line,
			Cause: fmt.Sprintf("%q is labelled as a total, but is not the sum of the rows beside it, and so was stored", u.Text),
			Hint:  fmt.Sprintf("if it is a total, load the file with --replace --where %s", shellWord(t.parser.rows.FlagName(t.flavorColumn())+"!="+u.Text)),
		})
	}
	return notes
}
