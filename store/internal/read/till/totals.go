package till

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"
)

var errMisplaced = errors.New("a totals row stands among the rows, and is not the sum of those above or below it")

// Totals finds the rows of a table that sum up others. A first pass takes them for sales or for bad rows.
type Totals struct {
	*Report
	known  *Known
	labels cell.Memo[label]
	// labelColumns are where a totals row that parses could have its label.
	labelColumns []int
	// A total may cover the rows as they are stored, or all of them as they are written.
	stored, written addition
	headings        headings
	// sinceHeader adds up the plain rows below the latest header.
	sinceHeader running
	// tail holds the rows since the last plain one, and ends those that ended a table.
	tail []suspect
	ends [][]suspect
	// found holds the lines that are totals by their place alone.
	found map[int]bool
	// doubtful holds the rows that look like a group's total, and are stored unless they add up.
	doubtful []candidate
}

// suspect is a row that is bad or labelled.
type suspect struct {
	line              int
	mayClose, isProse bool
}

// NewTotals starts a pass. In a format that names its own columns, no row is a total.
func NewTotals(report *Report, known *Known) *Totals {
	t := &Totals{Report: report, known: known, found: map[int]bool{}}
	if report.Amount != nil && !report.View.Named {
		t.labelColumns = slices.Compact(slices.Sorted(slices.Values(append([]int{0}, report.Names...))))
	}
	return t
}

// Skips reports whether a line is known to be a total, or text below the totals.
func (t *Totals) Skips(line int) bool { return t.known.totals[line] || t.known.headings[line] }

// IsLabelled is a quick test for a row that could parse and yet be a total.
func (t *Totals) IsLabelled(r *input.Record) bool {
	for _, column := range t.labelColumns {
		if b := r.Cell(column); mayBeLabel(b) && t.labelIn(b).form != noLabel {
			return true
		}
	}
	return false
}

// Refuse returns an error for a row that has a label and no name, and so is no sale even if it does not add up.
func (t *Totals) Refuse(r *input.Record) error {
	blanks, names := t.countNames(r)
	if names > 0 || t.View.Named {
		return nil
	}
	// Where no column has numbers, a page may be called Total.
	if blanks == 0 && t.Amount != nil && t.Origin("views").Columns == nil && t.Origin("page_code").IsGiven() {
		return nil
	}
	for column, c := range r.Cells {
		if form := t.labelIn(c).form; form == bare || form != noLabel && (blanks > 0 || column == 0 && !slices.Contains(t.Names, 0)) {
			return errMisplaced
		}
	}
	return nil
}

// SeeHeader notes that a table ends here, and that another may start.
func (t *Totals) SeeHeader() {
	if len(t.tail) > 0 && len(t.ends) < mostCandidates {
		t.ends = append(t.ends, t.tail)
	}
	t.tail, t.sinceHeader = nil, running{}
	t.stored.take(candidate{likeness: edge})
	t.written.take(candidate{likeness: edge})
}

// SeePlain notes a good row that has no label, with its amount as written and as stored.
func (t *Totals) SeePlain(r *input.Record, written, stored int64) {
	const thousandths = 1000
	t.tail = t.tail[:0]
	t.sinceHeader.add(thousandths * min(written, stored))
	t.stored.row(thousandths * stored)
	t.written.row(thousandths * written)
	t.seeHeading(r, thousandths*written, thousandths*stored)
}

// SeeLeftOut notes a row that is void or filtered out.
func (t *Totals) SeeLeftOut(r *input.Record) {
	if c, ok := t.weigh(r); ok {
		t.written.take(c)
		t.seeHeading(r, c.amount, 0)
	}
}

// SeeSuspect notes a row that is labelled or bad.
func (t *Totals) SeeSuspect(r *input.Record, isBad bool) {
	if t.known.totals != nil || t.View.Named {
		return
	}
	c, ok := t.weigh(r)
	if ok {
		t.stored.take(c)
		t.written.take(c)
	}
	if ok && c.likeness == likeSale {
		t.seeHeading(r, c.amount, c.amount)
	}
	// A dated row is more likely to be a sale of Colgate Total, by Colgate.
	if !isBad && c.likeness >= likeEither && t.labelIn([]byte(c.name)).form != bare && len(t.doubtful) < mostCandidates {
		if t.date(r).Day != 0 {
			c.likeness = likeEither
		}
		t.doubtful = append(t.doubtful, c)
	}
	onlyLabel := t.Refuse(r) != nil
	// Analytics reports put their grand total first.
	if onlyLabel && t.sinceHeader.rows == 0 && len(t.found) < mostCandidates {
		t.found[r.Line] = true
	}
	// A report may end in a subtotal, a total and some lines about itself.
	const most = 6
	t.tail = append(t.tail[max(len(t.tail)-most+1, 0):], suspect{r.Line, onlyLabel || ok && t.mayClose(r, c.amount), isBad && t.IsProse(r)})
}

// mayClose reports whether a row without names or a date is a total, if it ends the table. It may exceed the sum
// of the rows above, since a report may list only its top rows, or fall short of it by a thousandth, through rounding.
func (t *Totals) mayClose(r *input.Record, amount int64) bool {
	blanks, names := t.countNames(r)
	above, date := t.sinceHeader, t.Origin("date")
	return above.rows > 0 && blanks > 0 && names == 0 && (date.Columns == nil || len(date.Text(r)) == 0) && amount >= above.sum-above.sum/1000
}

// Learn ends a pass. It returns the lines that it has found to be no sales, and that the next pass will skip.
func (t *Totals) Learn() (map[int]bool, error) {
	k := t.known
	if k.headings == nil {
		if k.headings = t.headings.finish(); len(k.headings) > 0 {
			return k.headings, nil
		}
	}
	if k.totals != nil {
		return nil, nil
	}
	t.SeeHeader()
	t.stored.addTotals(t.found)
	t.written.addTotals(t.found)
	prose := t.closeTables()
	if len(t.found) > mostTotals {
		return nil, &input.Error{Cause: "the file is over the limit of 50,000 totals rows", Hint: "export it without totals, or in parts"}
	}
	k.totals, k.totalNotes = t.found, t.describe()
	for _, line := range prose {
		k.totals[line] = true
	}
	if prose != nil {
		k.totalNotes = append(k.totalNotes, input.Error{Line: prose[0], Cause: "skipped " + problem.Plural(int64(len(prose)), "line") + " of text below the totals"})
	}
	return k.totals, nil
}

// closeTables finds the totals that end a table, and returns the lines of text below them.
func (t *Totals) closeTables() (prose []int) {
	for _, end := range t.ends {
		closed := false
		for _, s := range end {
			if s.mayClose || t.found[s.line] {
				t.found[s.line], closed = true, true
			} else if closed && s.isProse {
				prose = append(prose, s.line)
			}
		}
	}
	return prose
}

// Notes returns the warnings about the table's totals, once Learn has found nothing more.
func (t *Totals) Notes() []input.Error { return t.known.totalNotes }

func (t *Totals) describe() (notes []input.Error) {
	lines := slices.AppendSeq(slices.Collect(maps.Keys(t.found)), maps.Keys(t.known.headings))
	if len(lines) == 1 {
		notes = append(notes, input.Error{Line: lines[0], Cause: "skipped a totals row"})
	} else if len(lines) > 1 {
		notes = append(notes, input.Error{Line: slices.Min(lines), Cause: fmt.Sprintf("skipped %d totals rows, of which this is the first", len(lines))})
	}
	for _, c := range t.doubtful {
		// One closing total does not show that the table has groups.
		if !t.found[c.line] && (c.likeness == likeTotal || len(lines) > 1) {
			return append(notes, input.Error{
				Line:     c.line,
				Cause:    fmt.Sprintf("%q is labelled as a total, but is not the sum of the rows beside it, and so was stored", c.name),
				Remedies: []problem.Remedy{problem.WithFlag("if it is a total, add", "where", t.FlagName(t.Names[len(t.Names)-1])+"!="+c.name)},
			})
		}
	}
	return notes
}
