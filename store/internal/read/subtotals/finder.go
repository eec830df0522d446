// Package subtotals finds the records of a table that hold the sum of others, in a report of sales, workouts or visits.
// It takes each record of a pass over the table, and gives the lines that the next pass is to skip.
//
// A subtotal may head rows that are yet to be read, so nothing is decided until the table has ended. Start with Finder,
// which has these means:
//
//   - a record that looks like a subtotal (likeness.go) is one if the rows beside it add up to it (sums.go);
//   - a record such as "Ada Total" is one if the rows just above it are Ada's, and add up to it (owners.go);
//   - a record with no label is one if the rows below it name it as their group, and add up to it (headings.go);
//   - a record is one if the rows below it are indented, and add up to it (indents.go);
//   - a record with no name may be one merely by ending the table (endings.go).
//
// It also finds the headings that are a lone cell above a group (lone_cells.go). GrandTotal then holds the
// table's own total against its rows.
package subtotals

import (
	"errors"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/peek"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// ErrMisplaced is why a record is bad if it has only a label, and has not proved to be a subtotal.
var ErrMisplaced = errors.New("a totals row stands among the rows, and is not the sum of those above or below it")

const (
	// mostCandidates bounds each list that a Finder keeps, and so its memory.
	mostCandidates = 100_000
	// mostSubtotals is the most that a file may have. With more, it may have others past its last candidate.
	mostSubtotals = mostCandidates / 2
)

// Known is what earlier passes over a table have shown. Its zero value is that of the first pass.
type Known struct {
	// headings holds the lines of the headings, once hasSoughtHeadings is set. They are sought first.
	headings          map[int]bool
	hasSoughtHeadings bool
	// doubtfulHeading is the line of a record that stands above indented rows and is not their sum, or 0.
	doubtfulHeading int
	// others holds the lines of the other subtotals and of the text below them, once isSettled is set.
	others    map[int]bool
	isSettled bool
	notes     []problem.Problem
}

// Skips reports whether a line is known to be a subtotal, or text below one that ends a table.
func (k *Known) Skips(line int) bool { return k.others[line] || k.headings[line] }

// Finder follows one pass over a table. It must be shown each record that is not skipped, through a See method.
type Finder struct {
	table  *columns.Table
	peeker *peek.Peeker
	known  *Known
	rater  *rater
	// canAddUp is set if the table has amounts, and is of a format that may hold subtotals.
	canAddUp bool

	// A subtotal may cover the rows as they are stored, or all of them as they are written.
	stored, written candidateList
	headings        headingFinder
	indents         indentFinder
	loneCells       loneCells
	endings         endings
	// found holds the lines of the subtotals. Until Learn, they are only those that open a table or end
	// the rows of a kiosk or runner.
	found map[int]bool
	// doubtful holds the records that look like a group's subtotal, and are stored unless they add up.
	doubtful []candidate
	// roundedRows counts the rows whose quantity had more than three decimals.
	roundedRows int64
}

// NewFinder starts a pass. With namesMayBeLabels, a record that has all its names is a row even if they say "Total".
// In a format that names its own columns, such as JSON, no record is a subtotal.
func NewFinder(table *columns.Table, peeker *peek.Peeker, known *Known, namesMayBeLabels bool) *Finder {
	f := &Finder{
		table:     table,
		peeker:    peeker,
		known:     known,
		rater:     &rater{peeker: peeker, namesMayBeLabels: namesMayBeLabels},
		canAddUp:  peeker.Amount != nil && !table.View.Named,
		headings:  headingFinder{peeker: peeker, width: len(table.Header), found: map[int]bool{}},
		indents:   indentFinder{peeker: peeker, found: map[int]bool{}},
		loneCells: loneCells{peeker: peeker},
		found:     map[int]bool{},
	}
	f.rater.owner = newOwnerRun(table, peeker.NameColumns)
	if f.canAddUp {
		f.rater.labelColumns = labelColumns(table, peeker.NameColumns)
	}
	return f
}

// IsLabelled is a quick test for a record that could parse and yet be a subtotal.
func (f *Finder) IsLabelled(r *record.Record) bool { return f.rater.isLabelled(r) }

// HasOnlyLabel reports whether a record has a label and no name, and so is no row even if it does not add up.
func (f *Finder) HasOnlyLabel(r *record.Record) bool {
	return !f.table.View.Named && f.rater.hasOnlyLabel(r)
}

// SeeHeader notes that a table ends here, and that another may start.
func (f *Finder) SeeHeader() {
	f.endings.endTable()
	f.stored.add(candidate{likeness: edge})
	f.written.add(candidate{likeness: edge})
}

// SeePlain notes a good record that has no label, with its thousandths as written and as stored.
func (f *Finder) SeePlain(r *record.Record, written, stored int64) {
	own := amounts{written: written, stored: stored}
	f.endings.seeRow(min(own.written, own.stored))
	f.stored.addRow(own.stored)
	f.written.addRow(own.written)
	f.rater.owner.seeRow(r, own)
	f.loneCells.seeRow(r)
	f.seekHeading(r, own)
}

// SeeRounded notes that a row's quantity was rounded to a thousandth, so that a subtotal may be a little off its sum.
func (f *Finder) SeeRounded() { f.roundedRows++ }

// SeeLeftOut notes a record that is void or filtered out.
func (f *Finder) SeeLeftOut(r *record.Record) {
	c, hasAmount := f.asCandidate(r)
	if hasAmount {
		f.written.add(c)
		if c.likeness == likeRow {
			f.rater.owner.seeRow(r, amounts{written: c.amount})
		}
		f.loneCells.seeRow(r)
		f.seekHeading(r, amounts{written: c.amount})
	}
}

// SeeSuspect notes a record that is labelled or bad.
func (f *Finder) SeeSuspect(r *record.Record, isBad bool) {
	if f.known.isSettled || f.table.View.Named {
		return
	}
	c, hasAmount := f.asCandidate(r)
	if isBad && f.canAddUp && !hasAmount {
		f.loneCells.seeBad(r)
	}
	if hasAmount {
		f.addCandidate(r, c)
		if !isBad {
			f.keepIfDoubtful(r, c)
		}
	}
	hasOnlyLabel := f.rater.hasOnlyLabel(r)
	// Analytics reports put their grand total first.
	if hasOnlyLabel && f.endings.isAtStart() && len(f.found) < mostCandidates {
		f.found[r.Line] = true
	}
	holdsTableSum := hasAmount && f.rater.isAnonymous(r) && f.endings.reachesSum(c.amount)
	// A row that gives only the money, as "Total for the day: 157" may, has no amount to prove it by.
	isSumOfMoney := isBad && f.canAddUp && !hasAmount && f.rater.labelIn(f.peeker.Name(r)).form >= linked
	f.endings.seeSuspect(suspect{
		line:     r.Line,
		mayClose: hasOnlyLabel || holdsTableSum || isSumOfMoney,
		isProse:  isBad && f.table.IsProse(r),
	})
}

// addCandidate has a suspect record take part in the sums.
func (f *Finder) addCandidate(r *record.Record, c candidate) {
	f.loneCells.seeRow(r)
	f.stored.add(c)
	f.written.add(c)
	if c.likeness == likeRow {
		own := amounts{written: c.amount, stored: c.amount}
		f.rater.owner.seeRow(r, own)
		f.seekHeading(r, own)
	}
	if c.isOfOwner && f.rater.owner.comesTo(c.amount) && len(f.found) < mostCandidates {
		f.found[r.Line] = true
		f.table.Revisions.SkipsOwnersTotals = true
	}
}

// asCandidate rates a record, and reports whether it takes part in the sums.
func (f *Finder) asCandidate(r *record.Record) (candidate, bool) {
	if f.known.isSettled || !f.canAddUp || r.Fault != "" {
		return candidate{}, false
	}
	amount, ok := f.peeker.Amount(r)
	if !ok {
		return candidate{}, false
	}
	likeness, labelCell := f.rater.rate(r)
	if likeness != likeRow && f.roundedRows > 0 {
		// Each row is off by half a thousandth at most, and so is the subtotal.
		amount = f.written.sumNear(amount, (f.roundedRows+1)/2)
	}
	c := candidate{line: r.Line, amount: amount, likeness: likeness, label: string(cell.Trim(labelCell))}
	c.isOfOwner = likeness == likeSubtotal && f.rater.namesOwner(r)
	return c, true
}

func (f *Finder) seekHeading(r *record.Record, own amounts) {
	if f.canAddUp && !f.known.hasSoughtHeadings {
		f.headings.see(r, own)
		f.indents.see(r, own)
	}
}

// keepIfDoubtful keeps a good record that will deserve a warning if it does not add up.
func (f *Finder) keepIfDoubtful(r *record.Record, c candidate) {
	if c.likeness < likeEither || len(f.doubtful) >= mostCandidates {
		return
	}
	if f.rater.labelIn([]byte(c.label)).form == bare {
		return
	}
	// A dated record is more likely to be a sale of Colgate Total than the subtotal of the group Colgate.
	if f.peeker.Date(r).Day != 0 {
		c.likeness = likeEither
	}
	f.doubtful = append(f.doubtful, c)
}

// Learn ends a pass. It returns the lines that it has newly found to be no rows, and that the next pass will skip.
// It fails for a file with too many of them.
func (f *Finder) Learn() (map[int]bool, error) {
	known := f.known
	if !known.hasSoughtHeadings {
		known.hasSoughtHeadings = true
		known.headings = f.headings.finish()
		if len(known.headings) == 0 {
			known.headings, known.doubtfulHeading = f.indents.finish()
		}
		// The headings were counted as rows, so this pass's other sums are wrong.
		if len(known.headings) > 0 {
			return known.headings, nil
		}
	}
	if known.isSettled {
		return nil, nil
	}
	f.SeeHeader()
	f.stored.addSubtotalsTo(f.found)
	f.written.addSubtotalsTo(f.found)
	prose := f.endings.addSubtotalsTo(f.found)
	if len(f.found) > mostSubtotals {
		return nil, &problem.Problem{
			Cause: "the file is over the limit of 50,000 totals rows",
			Hint:  "export it without totals, or in parts",
		}
	}
	skipped := slices.AppendSeq(slices.Collect(maps.Keys(f.found)), maps.Keys(known.headings))
	lone := slices.DeleteFunc(f.loneCells.headings(), func(line int) bool { return f.found[line] })
	known.notes = slices.Concat(
		skippedNotes(skipped, "totals row"),
		skippedNotes(lone, "heading"),
		f.doubtfulNotes(len(skipped)),
		indentNotes(known.doubtfulHeading),
		proseNotes(prose),
	)
	known.isSettled = true
	known.others = f.found
	for _, line := range slices.Concat(prose, lone) {
		known.others[line] = true
	}
	return known.others, nil
}

// Notes returns the warnings about the table's subtotals, once Learn has found nothing more.
func (f *Finder) Notes() []problem.Problem { return f.known.notes }

// doubtfulNotes warns of the first record that looks like a subtotal and was stored, in a table with so many subtotals.
func (f *Finder) doubtfulNotes(subtotals int) []problem.Problem {
	// One grand total does not show that the table has groups.
	hasGroups := subtotals > 1
	for _, c := range f.doubtful {
		isWorthWarning := hasGroups || c.likeness == likeSubtotal
		if isWorthWarning && !f.found[c.line] {
			column := f.peeker.NameColumns[len(f.peeker.NameColumns)-1]
			if c.isOfOwner {
				column = f.rater.owner.column
			}
			return []problem.Problem{storedNote(c, f.table.FlagName(column))}
		}
	}
	return nil
}
