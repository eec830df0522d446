package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/problem"
)

// Description says what a report covers, and what it is missing. store.Report says what each field means.
type Description struct {
	Names    []string
	Stored   bool
	Notes    []api.Note
	Warnings []problem.Problem
}

func (d *Description) note(kind api.NoteKind, text string) {
	d.Notes = append(d.Notes, api.Note{Kind: kind, Text: text})
}

func (d *Description) noteMissing(field string, missing, rows int64, suffix string) {
	text := fmt.Sprintf("No %s in %d of %s%s", field, missing, problem.Plural(rows, "row"), suffix)
	d.Notes = append(d.Notes, api.Note{Kind: api.NoteMissing, Subject: field, Text: text})
}

func (d *Description) warn(cause, hint string) {
	d.Warnings = append(d.Warnings, problem.Problem{Cause: cause, Hint: hint})
}

// noteWriter gives a report its notes, and the warnings that go with them.
type noteWriter struct {
	plan      *plan
	selection selection
	resolver  *names.Resolver
	sums      *summer
	out       *Description
}

// writeAll writes the notes in the order in which they are shown.
func (w noteWriter) writeAll() error {
	s := w.selection
	for _, kind := range kinds {
		if err := w.noteNames(kind); err != nil {
			return err
		}
	}
	w.noteRollups()
	if err := w.noteIgnored(); err != nil {
		return err
	}
	if len(w.plan.logs) > 0 || s.period().IsSet() {
		w.out.note(api.NotePeriod, "Period: "+s.period().String())
	}
	if err := w.noteBefore(); err != nil {
		return err
	}
	if s.DistanceUnit != "" {
		w.out.note(api.NoteDistances, "Distances: "+s.DistanceUnit)
	}
	if err := w.warnOfUndated(); err != nil {
		return err
	}
	if err := w.noteUntimed(); err != nil {
		return err
	}
	if err := w.noteUnreceipted(); err != nil {
		return err
	}
	if err := w.noteUnpriced(); err != nil {
		return err
	}
	return w.noteExcludedMoney()
}

// noteNames says which names of a kind count.
func (w noteWriter) noteNames(kind string) error {
	label := strings.ToUpper(kind[:1]) + kind[1:] + "s: "
	chosen := w.selection.names(kind)
	if chosen == nil {
		couldBeNarrowed := slices.Contains(w.plan.flags, "all") && slices.Contains(w.plan.flags, kind)
		if isQueriedKind(kind) && couldBeNarrowed {
			w.out.note(api.NoteAllNames, label+"all")
		}
		return nil
	}
	if w.selection.MarkEmpty {
		hasRows, err := w.sums.namesWithRows(kind, w.selection)
		if err != nil {
			return err
		}
		chosen = emptyFirst(chosen, hasRows)
	}
	text := label + shortList(chosen)
	if w.out.Stored && isQueriedKind(kind) {
		text += " (the query of the last counted file)"
	}
	w.out.Notes = append(w.out.Notes, api.Note{Kind: api.NoteNames, Subject: kind, Text: text})
	return nil
}

// emptyFirst marks the names that have no rows, and puts them where a long list will not cut them off.
func emptyFirst(chosen []string, hasRows map[string]bool) []string {
	var empty, filled []string
	for _, name := range chosen {
		if hasRows[name] {
			filled = append(filled, name)
		} else {
			empty = append(empty, name+" (no rows)")
		}
	}
	return append(empty, filled...)
}

// mostNamesInNote keeps a note to a few lines. A counted file may ask for hundreds of kiosks.
const mostNamesInNote = 20

func shortList(chosen []string) string {
	if len(chosen) == 0 {
		return "none"
	}
	if more := len(chosen) - mostNamesInNote; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(chosen[:mostNamesInNote], ", "), more)
	}
	return strings.Join(chosen, ", ")
}

// noteRollups says which kinds of name count as their categories.
func (w noteWriter) noteRollups() {
	var rolledUp []string
	for _, kind := range kinds {
		if w.selection.rollups[kind] != nil {
			rolledUp = append(rolledUp, kind+"s")
		}
	}
	if rolledUp != nil {
		w.out.note(api.NoteRollup, "By category: "+strings.Join(rolledUp, ", "))
	}
}

func (w noteWriter) noteIgnored() error {
	ignored := w.selection.Ignore
	if ignored == nil {
		return nil
	}
	warnings, err := w.resolver.WarnUnmatched("word", ignored)
	for _, warning := range warnings {
		warning.Flag.Name = "ignore"
		w.out.Warnings = append(w.out.Warnings, warning)
	}
	w.out.note(api.NoteIgnoring, "Ignoring: "+shortList(ignored))
	return err
}

// noteBefore says what the period is compared with, whether the end of the data has cut that short, and whether it
// has no rows.
func (w noteWriter) noteBefore() error {
	s := w.selection
	if s.Compare == "" {
		return nil
	}
	c, err := comparisonFor(w.sums, w.plan.logs, s)
	if err != nil {
		return err
	}
	text := "Before: " + describeBefore(s, c)
	today := s.Today()
	until := s.period().Until
	hasEnded := until != "" && until < today
	lastExpected := today
	if hasEnded {
		lastExpected = until
	}
	if dataEnd := c.now.Until; dataEnd < lastExpected {
		text += " (as many days, since the data ends on " + dataEnd + ")"
		// That a period which is still running has fewer days is no news. Nor is what a note will be seen to say.
		if hasEnded && !s.MarkEmpty {
			w.out.warn("the data ends on "+dataEnd+", so only as many days before are compared", "")
		}
	}
	hasRows, err := w.sums.hasRowsIn(w.plan.logs, c.before)
	if err != nil {
		return err
	}
	if len(w.plan.logs) > 0 && !hasRows {
		text += w.explainEmptyBefore(c)
	}
	w.out.note(api.NoteBefore, text)
	return nil
}

// explainEmptyBefore returns the end of the note on a period before that has no rows, and warns if no note is shown.
func (w noteWriter) explainEmptyBefore(c comparison) string {
	s := w.selection
	cause := "there is no data for " + c.before.String()
	if !s.MarkEmpty && !s.IsRoutine {
		w.out.warn(cause+", so each figure before is 0", "")
	}
	if describeBefore(s, c) == c.before.String() {
		return " (no data)"
	}
	return " (" + cause + ")"
}

func describeBefore(s selection, c comparison) string {
	// Groups by a calendar unit are each compared with a period of their own.
	switch {
	case isCalendarUnit(s.By) && s.Compare == api.ComparePrevious:
		return "the " + s.By + " before"
	case isCalendarUnit(s.By) && s.Compare == api.CompareYearAgo:
		return "a year earlier"
	}
	return c.before.String()
}

// warnOfUndated counts the rows that have no date, if the report leaves them out.
func (w noteWriter) warnOfUndated() error {
	s := w.selection
	isGroupedByDate := s.By != "" && !isKind(s.By)
	if !s.period().IsSet() && !isGroupedByDate {
		return nil
	}
	for _, log := range w.plan.logs {
		undated, err := w.resolver.Totals.Undated(log)
		if err != nil {
			return err
		}
		if undated > 0 {
			w.out.warn("the period leaves out "+problem.Plural(undated, "undated row")+" of "+log.Name, "")
		}
	}
	return nil
}

// noteUntimed counts the selected sales that selected_hours leaves out.
func (w noteWriter) noteUntimed() error {
	if !w.plan.reads(selectedHours) {
		return nil
	}
	all, err := w.sums.total(totals.Query{Log: totals.Sales}, w.selection)
	if err != nil {
		return err
	}
	// This is what busy-hours itself asks, so that one answer serves both. It may have to be read from the rows.
	byHour := totals.Query{Log: totals.Sales, By: totals.Weekday | totals.Hour, Through: totals.Amount}
	timed, err := w.sums.total(byHour, w.selection)
	if err != nil {
		return err
	}
	if untimed := all[totals.Rows] - timed[totals.Rows]; untimed > 0 {
		w.out.noteMissing("time", untimed, all[totals.Rows], "")
	}
	return nil
}

// noteUnreceipted counts the selected sales that selected_orders leaves out.
func (w noteWriter) noteUnreceipted() error {
	if !w.plan.reads(selectedOrders) {
		return nil
	}
	all, err := w.sums.total(totals.Query{Log: totals.Sales}, w.selection)
	if err != nil {
		return err
	}
	orders, err := w.sums.orders(0, w.selection)
	if err != nil {
		return err
	}
	without := all[totals.Rows]
	for _, total := range orders {
		without -= total.Sums[totals.Rows]
	}
	if without > 0 {
		w.out.noteMissing("receipt", without, all[totals.Rows], "")
	}
	return nil
}

// pricedSales counts the sales, and those that have revenue.
var pricedSales = totals.Query{Log: totals.Sales, Through: totals.Known}

// noteUnpriced counts the selected sales that have no revenue, if the query sums that.
func (w noteWriter) noteUnpriced() error {
	if !w.plan.sumsRevenue() {
		return nil
	}
	// Most logs have revenue in every row, which one total shows.
	all, err := w.sums.totalWithExcluded(pricedSales, selection{})
	if err != nil || unpriced(all) == 0 {
		return err
	}
	s := w.selection
	if err := w.noteUnpricedIn(s, ""); err != nil {
		return err
	}
	if s.Compare == "" {
		return nil
	}
	c, err := comparisonFor(w.sums, w.plan.logs, s)
	if err != nil {
		return err
	}
	return w.noteUnpricedIn(s.during(c.before), " of "+c.before.String())
}

func (w noteWriter) noteUnpricedIn(s selection, suffix string) error {
	sums, err := w.sums.total(pricedSales, s)
	if unpriced(sums) > 0 {
		w.out.noteMissing("revenue", unpriced(sums), sums[totals.Rows], suffix)
	}
	return err
}

func unpriced(sales totals.Sums) int64 { return sales[totals.Rows] - sales[totals.Known] }
