package overlap

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/stage"
)

// refresher compares a file with its source, day by day.
type refresher struct {
	file *File
	plan *Plan
	// loads holds the loads of the source by id, and lastDay is the last that they have.
	loads   map[int64]*Print
	lastDay cell.Day
	// winner is the export that starts first of those that end later than the file, or nil.
	winner *Print
	// winnerIsOld is set if an earlier command loaded one of those.
	winnerIsOld bool
	// descending is set if the file has its newest rows first.
	descending bool

	// atStake counts the source's rows on the days that the file wins, and outdated the differences on the others.
	atStake, outdated int64
}

func newRefresher(c *fileCase, plan *Plan, source []*Print) *refresher {
	r := &refresher{file: c.file, plan: plan, loads: map[int64]*Print{}}
	for _, p := range source {
		r.loads[p.Load] = p
		r.lastDay = max(r.lastDay, p.Span.Last)
	}
	// The prints include sightings, since an export that changed nothing wins its days too.
	for _, p := range c.prints {
		if r.loads[p.Load] == nil || p.Span.Last <= c.file.Span.Last || p.Span.First > c.file.Span.Last {
			continue
		}
		r.winnerIsOld = r.winnerIsOld || p.Load < c.firstOfCommand
		if r.winner == nil || p.startsBefore(r.winner) {
			r.winner = p
		}
	}
	return r
}

// daily holds records by their days, each day's in order.
type daily map[cell.Day]records

func (d daily) add(r stage.Record) { d[r.Day] = append(d[r.Day], r) }

// run fills in the plan.
func (r *refresher) run(c *fileCase) error {
	counts, err := r.survey()
	if err != nil {
		return err
	}
	loads := slices.Sorted(maps.Keys(r.loads))
	for _, span := range spansThatFit(counts) {
		ours, theirs := daily{}, daily{}
		if err := c.readBoth(0, loads, span, ours.add, theirs.add); err != nil {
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
	if taken := int64(len(r.plan.TakeBack)); 2*taken > r.atStake {
		r.plan.warn(TakesBackMost, r.plan.Earlier, r.atStake)
	}
	return nil
}

// survey counts the file's records by day, and notes their order.
func (r *refresher) survey() (map[cell.Day]int, error) {
	counts := map[cell.Day]int{}
	var first, last cell.Day
	err := r.file.eachDay(0, func(_ int64, day cell.Day) {
		counts[day]++
		first, last = cmp.Or(first, day), day
	})
	r.descending = first > last
	return counts, err
}

// spansThatFit cuts a file's days into spans whose records fit in memory.
func spansThatFit(counts map[cell.Day]int) (spans []cell.Span) {
	size := 0
	for _, day := range slices.Sorted(maps.Keys(counts)) {
		switch {
		case spans == nil:
			spans = append(spans, oneDay(day))
		case size+counts[day] > 2*sampleSize:
			// A span starts just after the last, so that no day between them is missed.
			spans = append(spans, oneDay(spans[len(spans)-1].Last.Next()))
			size = 0
		}
		spans[len(spans)-1].Last = day
		size += counts[day]
	}
	return spans
}

// settle plans one day.
func (r *refresher) settle(day cell.Day, ours, theirs records) {
	r.putInOrder(ours, theirs)
	lost := r.winner != nil && day >= r.winner.Span.First
	if !lost {
		r.atStake += int64(len(theirs))
	}
	if span := r.file.Span; day == span.First && day < span.Last {
		theirs = r.withinWindow(ours, theirs)
	}
	if !lost {
		r.replace(ours, theirs)
		return
	}
	if day == r.winner.Span.First && day < r.winner.Span.Last {
		ours, theirs = r.settleHoursBeforeWinner(ours, theirs)
	}
	added, gone := difference(ours, theirs)
	r.leaveOut(ours, nil)
	r.outdated += int64(len(added))
	// An export that was taken during its last day lacks the rest of that day.
	if day < r.file.Span.Last && len(added) == 0 {
		r.outdated += int64(len(gone))
	}
}

// putInOrder puts a day's records and rows in the order that they happened, as far as that is known.
func (r *refresher) putInOrder(ours, theirs records) {
	if r.descending {
		slices.Reverse(ours)
	}
	slices.SortFunc(theirs, func(a, b stage.Record) int {
		if a.Load != b.Load {
			// Of two exports that share a day, the one that ends first has its earlier hours.
			return cmp.Or(cmp.Compare(r.loads[a.Load].Span.Last, r.loads[b.Load].Span.Last), cmp.Compare(a.Load, b.Load))
		}
		if r.descending {
			return cmp.Compare(b.At, a.At)
		}
		return cmp.Compare(a.At, b.At)
	})
}

// withinWindow returns the rows of the file's first day, without those from before the file starts.
func (r *refresher) withinWindow(ours, theirs records) records {
	if len(theirs) > 0 && r.isRefiltered(r.loads[theirs[0].Load]) {
		return theirs
	}
	d := firstDay{window: ours, start: r.file.FirstSecond, mayHaveGrown: r.file.Span.First >= r.lastDay}
	isCorrection := func(row stage.Record) bool { return row.Load != theirs[0].Load && r.loads[row.Load].Corrects }
	d.unplaced, d.ordered = partition(theirs, isCorrection)
	_, rest := d.split()
	return rest
}

// isRefiltered reports whether a load started on the file's first day, through another filter.
// What the file lacks from that day is then the filter's doing.
func (r *refresher) isRefiltered(p *Print) bool {
	return p.Span.First == r.file.Span.First && p.Scope.Where != r.file.Scope.Where
}

// settleHoursBeforeWinner plans the part of the winner's first day that is still the file's, and returns the rest.
func (r *refresher) settleHoursBeforeWinner(ours, theirs records) (_, _ records) {
	var theirEarly records
	start := r.winner.FirstSecond
	if start != 0 && allTimed(ours) && allTimed(theirs) {
		theirEarly, theirs = partition(theirs, func(row stage.Record) bool { return row.Second < start })
	}
	if len(theirs) == 0 && start == 0 {
		return ours, theirs
	}
	d := firstDay{ordered: ours, window: theirs, start: start, mayHaveGrown: r.winner.Span.First == r.file.Span.Last}
	ourEarly, ours := d.split()
	if len(ourEarly) > 0 {
		r.atStake += int64(len(theirEarly))
		r.replace(ourEarly, theirEarly)
	}
	return ours, theirs
}

// replace plans for some rows to become some records.
func (r *refresher) replace(ours, theirs records) {
	added, gone := difference(ours, theirs)
	r.leaveOut(ours, added)
	// A file that is half written may yet get the rows that it merely lacks.
	if r.file.Staged.CutEnd != 0 && len(added) == 0 {
		return
	}
	for _, row := range gone {
		r.plan.TakeBack = append(r.plan.TakeBack, row.At)
	}
}

// leaveOut leaves out some records, except those to be added.
func (r *refresher) leaveOut(all, added records) {
	isAdded := map[int64]bool{}
	for _, record := range added {
		isAdded[record.At] = true
	}
	for _, record := range all {
		if isAdded[record.At] {
			continue
		}
		r.plan.Scattered.add(record.At)
		r.plan.Known++
	}
}
