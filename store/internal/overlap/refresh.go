package overlap

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/stage"
)

// refresh plans for the file's source to hold exactly the file's rows, on the days that no later export has.
func (c *fileCase) refresh() (*Plan, error) {
	if seen, err := c.seenBefore(); seen != nil || err != nil {
		return seen, err
	}
	plan := &Plan{Remember: true}
	reread, err := c.reread(plan)
	if err != nil {
		return nil, err
	}
	// Rows whose dates were misread lie outside the file's days, where a refresh does not reach.
	if reread != nil && (!c.file.Span.Holds(reread.Span.First) || !c.file.Span.Holds(reread.Span.Last)) && c.startsAlike(reread) {
		return refuse(Reread, reread), nil
	}
	families, err := c.weighFamilies(plan)
	if err != nil {
		return nil, err
	}
	var source []*Print
	for _, f := range families {
		if slices.Contains(f.loads, reread) {
			f.strength = strong
		}
		if f.isSource() {
			source = append(source, f.loads...)
		}
	}
	c.joinSource(plan, families)
	if source == nil {
		c.warnOfDoubts(plan, families)
		return plan, nil
	}
	slices.SortFunc(source, func(a, b *Print) int { return cmp.Compare(a.Load, b.Load) })
	plan.Earlier, plan.Needs = source[len(source)-1], leaves(source)
	return plan, newRefresher(c, plan, source).run()
}

// startsAlike reports whether the file begins with the same text as a load's did.
func (c *fileCase) startsAlike(p *Print) bool {
	return matching(p.HeadText, c.file.HeadText) == p.HeadText.Len() && p.Records <= c.file.Records
}

// seenBefore returns a plan that changes nothing if the file has had its say already.
func (c *fileCase) seenBefore() (*Plan, error) {
	start, err := c.start()
	if err != nil {
		return nil, err
	}
	for _, p := range slices.Backward(c.prints) {
		if !c.hasSameRecords(p) {
			continue
		}
		b := c.believe(p, strengthOf(start), p.sameOrigin(&c.file.Print))
		if b < believedWithWarning {
			continue
		}
		if c.hasComeBack(p) {
			return nil, nil
		}
		plan := c.known(p)
		if b == believedWithWarning {
			plan.Remember = false
			plan.warn(MayBeNew, p, p.Records)
		}
		return plan, nil
	}
	return nil, nil
}

// hasComeBack reports whether a file that was seen is now at the path of a later load of its days.
func (c *fileCase) hasComeBack(seen *Print) bool {
	return slices.ContainsFunc(c.prints, func(p *Print) bool {
		return !p.Sighting && p.Load > seen.Load && p.samePath(&c.file.Print) && p.Scope.sameFilter(c.file.Scope) && p.Span.Meets(c.file.Span)
	})
}

// leaves returns the loads that none of the others needs. To need those is to need them all.
func leaves(loads []*Print) []int64 {
	needed := map[int64]bool{}
	for _, p := range loads {
		for _, id := range p.Needs {
			needed[id] = true
		}
	}
	return slices.DeleteFunc(idsOf(loads), func(id int64) bool { return needed[id] })
}

// refresher compares a file with its source, day by day.
type refresher struct {
	file   *File
	ledger Ledger
	plan   *Plan
	loads  []int64
	// winner is the export that starts first of those that end later than the file, or nil.
	winner *Print
	// winnerIsOld is set if an earlier command loaded one of those.
	winnerIsOld bool
	// descending is set if the file has its newest rows first.
	descending bool

	// held counts the source's rows on the file's own days, and outdated the differences on the others.
	held, outdated int64
}

func newRefresher(c *fileCase, plan *Plan, source []*Print) *refresher {
	r := &refresher{file: c.file, ledger: c.ledger, plan: plan, loads: idsOf(source)}
	for _, p := range source {
		if p.Span.Last <= c.file.Span.Last {
			continue
		}
		r.winnerIsOld = r.winnerIsOld || p.Load < c.firstOfCommand
		if r.winner == nil || cmp.Or(cmp.Compare(p.Span.First, r.winner.Span.First), cmp.Compare(p.FirstSecond, r.winner.FirstSecond)) < 0 {
			r.winner = p
		}
	}
	return r
}

func (r *refresher) run() error {
	spans, err := r.steps()
	if err != nil {
		return err
	}
	for _, span := range spans {
		ours, theirs := map[cell.Day]records{}, map[cell.Day]records{}
		err := cmp.Or(
			r.file.Staged.Records(0, span, func(record stage.Record) { ours[record.Day] = append(ours[record.Day], record) }),
			r.ledger.Records(r.loads, span, func(row stage.Record) bool { theirs[row.Day] = append(theirs[row.Day], row); return true }))
		if err != nil {
			return err
		}
		for day := range theirs {
			if ours[day] == nil {
				ours[day] = records{}
			}
		}
		for day := range ours {
			r.settle(day, ours[day], theirs[day])
		}
	}
	slices.Sort(r.plan.TakeBack)
	if r.outdated > 0 && r.winnerIsOld {
		r.plan.warn(Outdated, r.winner, r.outdated)
	}
	if taken := int64(len(r.plan.TakeBack)); 2*taken > r.held {
		r.plan.warn(TakesBackMost, r.plan.Earlier, r.held)
	}
	return nil
}

// steps cuts the file's days into spans whose records fit in memory, and finds the order of its rows.
func (r *refresher) steps() (spans []cell.Span, err error) {
	counts := map[cell.Day]int{}
	var first, last cell.Day
	err = r.file.Staged.Each(0, func(_ int64, b *stage.Batch) error {
		for _, row := range b.Rows {
			counts[row.Day]++
			first, last = cmp.Or(first, row.Day), row.Day
		}
		return nil
	})
	r.descending = first > last
	size := 0
	for _, day := range slices.Sorted(maps.Keys(counts)) {
		if spans == nil || size+counts[day] > 2*sampleSize {
			// A span starts just after the last, so that no day between them is missed.
			start := day
			if spans != nil {
				start = spans[len(spans)-1].Last.Next()
			}
			spans, size = append(spans, oneDay(start)), 0
		}
		spans[len(spans)-1].Last, size = day, size+counts[day]
	}
	return spans, err
}

// settle plans one day.
func (r *refresher) settle(day cell.Day, ours, theirs records) {
	if r.descending {
		// The loads stay in their order, since each added the rows that were new.
		slices.Reverse(ours)
		slices.SortFunc(theirs, func(a, b stage.Record) int { return cmp.Or(cmp.Compare(a.Load, b.Load), cmp.Compare(b.At, a.At)) })
	}
	lost := r.winner != nil && day >= r.winner.Span.First
	if !lost {
		r.held += int64(len(theirs))
	}
	if span := r.file.Span; day == span.First && day < span.Last {
		_, theirs = cutEarlier(theirs, ours, r.file.FirstSecond)
	}
	if lost && day == r.winner.Span.First {
		// The winner may have started in mid-day, and the hours before that are still the file's.
		var ourEarly, theirEarly records
		if r.winner.FirstSecond != 0 && allTimed(ours) && allTimed(theirs) {
			theirEarly, theirs = cutBefore(theirs, r.winner.FirstSecond)
		}
		ourEarly, ours = cutEarlier(ours, theirs, r.winner.FirstSecond)
		if len(ourEarly) > 0 {
			r.held += int64(len(theirEarly))
			r.replace(ourEarly, theirEarly)
		}
	}
	if !lost {
		r.replace(ours, theirs)
		return
	}
	added, gone := difference(ours, theirs)
	r.leaveOut(ours, nil)
	r.outdated += int64(len(added))
	// An export that was taken during its last day lacks the rest of that day.
	if day < r.file.Span.Last && len(added) == 0 {
		r.outdated += int64(len(gone))
	}
}

// replace plans for some rows to become some records.
func (r *refresher) replace(ours, theirs records) {
	added, gone := difference(ours, theirs)
	r.leaveOut(ours, added)
	// A file that is half written has no word yet on rows that it merely lacks.
	if r.file.Staged.CutEnd != 0 && len(added) == 0 {
		return
	}
	for _, row := range gone {
		r.plan.TakeBack = append(r.plan.TakeBack, row.At)
	}
}

// leaveOut leaves out some records, except those to be added, which are in the same order.
func (r *refresher) leaveOut(all, added records) {
	for _, record := range all {
		if len(added) > 0 && added[0].At == record.At {
			added = added[1:]
			continue
		}
		r.plan.Scattered.add(record.At)
		r.plan.Known++
	}
}

// difference returns the records and rows that have no equal in stored values on
// the other side. Of several that are equal, those with the same mark are paired first.
func difference(ours, theirs records) (added, gone records) {
	for _, by := range []func(stage.Record) key{byRow, byValue} {
		ours, theirs = unpaired(ours, tally(theirs, by), by), unpaired(theirs, tally(ours, by), by)
	}
	return ours, theirs
}

func unpaired(rs records, others map[key]int, by func(stage.Record) key) records {
	return filter(rs, func(r stage.Record) bool {
		others[by(r)]--
		return others[by(r)] < 0
	})
}

func allTimed(rs records) bool {
	return !slices.ContainsFunc(rs, func(r stage.Record) bool { return r.Second == 0 })
}

func cutBefore(rs records, second int32) (before, rest records) {
	return filter(rs, func(r stage.Record) bool { return r.Second < second }), filter(rs, func(r stage.Record) bool { return r.Second >= second })
}

// cutEarlier splits off those of a day's records that come before a window which starts in that day, at a second if it is timed.
func cutEarlier(day, window records, start int32) (earlier, rest records) {
	if start == 0 || !allTimed(day) {
		n := notContinuedBy(day, window)
		return day[:n], day[n:]
	}
	// A row whose time was corrected is not from before the window, and one in its first minute may be.
	numbers := tally(window, byID)
	atStart := func(r stage.Record) bool { return r.Second == start }
	first := filter(day, atStart)
	alsoEarlier := first[:notContinuedBy(first, filter(window, atStart))]
	isEarlier := func(r stage.Record) bool {
		return r.Second < start && numbers[byID(r)] == 0 || slices.Contains(alsoEarlier, r)
	}
	return filter(day, isEarlier), filter(day, func(r stage.Record) bool { return !isEarlier(r) })
}

// notContinuedBy counts the records before the longest end of day that window begins with. It is 0 if there is no such end.
func notContinuedBy(day, window records) int {
	for n := max(len(day)-len(window), 0); n < len(day); n++ {
		if sameValues(day[n:], window[:len(day)-n]) {
			return n
		}
	}
	return 0
}
