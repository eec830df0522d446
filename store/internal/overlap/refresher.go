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
	file   *File
	ledger Ledger
	plan   *Plan
	// loads holds the loads of the source by id, and lastDay is the last that they have.
	loads   map[int64]*Print
	lastDay cell.Day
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
	r := &refresher{file: c.file, ledger: c.ledger, plan: plan, loads: map[int64]*Print{}}
	for _, p := range source {
		r.loads[p.Load], r.lastDay = p, max(r.lastDay, p.Span.Last)
	}
	// An export that changed nothing has had its say too.
	for _, p := range c.prints {
		if r.loads[p.Load] == nil || p.Span.Last <= c.file.Span.Last || p.Span.First > c.file.Span.Last {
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
			r.ledger.Records(slices.Sorted(maps.Keys(r.loads)), span, func(row stage.Record) bool { theirs[row.Day] = append(theirs[row.Day], row); return true }))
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
	r.putInOrder(ours, theirs)
	lost := r.winner != nil && day >= r.winner.Span.First
	if !lost {
		r.held += int64(len(theirs))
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
	d.unplaced, d.ordered = partition(theirs, func(row stage.Record) bool { return row.Load != theirs[0].Load && r.loads[row.Load].Corrects })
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
	d := firstDay{ordered: ours, window: theirs, start: start, mayHaveGrown: r.winner.Span.First == r.file.Span.Last}
	if len(theirs) == 0 && start == 0 {
		return ours, theirs
	}
	ourEarly, ours := d.split()
	if len(ourEarly) > 0 {
		r.held += int64(len(theirEarly))
		r.replace(ourEarly, theirEarly)
	}
	return ours, theirs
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
