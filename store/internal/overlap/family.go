package overlap

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/stage"
)

// family is the loads of one source that could hold the file's records, in order.
type family struct {
	loads []*Print
	// kin is set if one had the file's path or name, and apart if they have another name.
	kin, apart bool
	// strength is that of the evidence that the file repeats their rows, and chief the load that shows it best.
	strength strength
	chief    *Print
}

// isSource reports whether the file belongs to the family.
func (f *family) isSource() bool { return f.kin || f.strength >= likely }

// withSameValues returns a load of the family that stored just the file's values, or nil.
func (f *family) withSameValues(file *File) *Print {
	for _, p := range slices.Backward(f.loads) {
		if p.Records == file.Records && p.ValueSum == file.ValueSum {
			return p
		}
	}
	return nil
}

func idsOf(loads []*Print) (ids []int64) {
	for _, p := range loads {
		ids = append(ids, p.Load)
	}
	return ids
}

// suspects returns the loads that have days and names in common with some of the file's records.
// It passes over those that the plan's earlier load has already been held against.
func (c *fileCase) suspects(plan *Plan, span cell.Span) ([]*Print, error) {
	var loads, unnamed []*Print
	for _, p := range c.prints {
		settled := plan.Earlier != nil && p.Family == plan.Earlier.Family && p.Load <= plan.Earlier.Load
		if p.Sighting || settled || !p.Span.Meets(span) && (p.dated() || span != cell.Span{}) {
			continue
		}
		loads = append(loads, p)
		if p.Who == nil || c.file.Who == nil {
			unnamed = append(unnamed, p)
		}
	}
	if unnamed == nil {
		return loads, nil
	}
	strangers, err := c.strangers(unnamed, span)
	return slices.DeleteFunc(loads, func(p *Print) bool { return strangers[p.Load] }), err
}

// strangers returns the loads that have rows in a span, and none with a kiosk or runner of the file's.
func (c *fileCase) strangers(loads []*Print, span cell.Span) (map[int64]bool, error) {
	who, err := c.file.Staged.Who(math.MaxInt)
	if who == nil {
		return nil, err
	}
	strangers, sharing := map[int64]bool{}, 0
	err = c.ledger.Records(idsOf(loads), span, func(r stage.Record) bool {
		if stranger, met := strangers[r.Load]; stranger || !met {
			strangers[r.Load] = !who[r.Who]
			sharing += int(flag(who[r.Who]))
		}
		return sharing < len(loads)
	})
	return strangers, err
}

// families sorts loads by source: those that were found to be of one, and those of one path or name.
func (c *fileCase) families(loads []*Print) (families []*family) {
	type link struct {
		family     int64
		path, name string
		scope      Scope
	}
	// Each load points to an earlier one of its source, or to itself.
	parent, first := make([]int, len(loads)), map[link]int{}
	var root func(i int) int
	root = func(i int) int {
		if parent[i] != i {
			parent[i] = root(parent[i])
		}
		return parent[i]
	}
	for i, p := range loads {
		parent[i] = i
		for _, l := range []link{{family: p.Family}, {path: p.Path, scope: p.Scope}, {name: p.Name, scope: p.Scope}} {
			j, met := first[l]
			if !met && (l != link{scope: p.Scope}) {
				first[l] = i
			}
			if met {
				a, b := root(i), root(j)
				parent[max(a, b)] = min(a, b)
			}
		}
	}
	kin := map[int64]bool{}
	for _, p := range c.prints {
		kin[p.Family] = kin[p.Family] || p.sameOrigin(&c.file.Print)
	}
	byRoot := map[int]*family{}
	for i, p := range loads {
		if root(i) == i {
			byRoot[i] = &family{}
			families = append(families, byRoot[i])
		}
		f := byRoot[root(i)]
		f.loads, f.chief, f.kin = append(f.loads, p), p, f.kin || kin[p.Family]
		f.apart = !f.kin && (f.apart || p.namedApart(&c.file.Print))
	}
	return families
}

// dayCounts counts the file's records by day, from a position on. Undated ones count only if all are.
func (c *fileCase) dayCounts(from int64) (map[cell.Day]int, error) {
	counts := map[cell.Day]int{}
	err := c.file.Staged.Each(from, func(_ int64, b *stage.Batch) error {
		for _, row := range b.Rows {
			counts[row.Day]++
		}
		return nil
	})
	if len(counts) > 1 {
		delete(counts, 0)
	}
	return counts, err
}

func spanOf(days []cell.Day) cell.Span { return cell.Span{First: days[0], Last: days[len(days)-1]} }

// weighFamilies weighs the records that a plan has not accounted for against each source that could hold them.
func (c *fileCase) weighFamilies(plan *Plan) ([]*family, error) {
	if !slices.ContainsFunc(c.prints, func(p *Print) bool {
		return plan.Earlier == nil || p.Series != plan.Earlier.Series || p.Load > plan.Earlier.Load
	}) {
		return nil, nil
	}
	counts, err := c.dayCounts(plan.Held)
	if err != nil {
		return nil, err
	}
	loads, err := c.suspects(plan, spanOf(slices.Sorted(maps.Keys(counts))))
	if err != nil {
		return nil, err
	}
	families := c.families(c.recent(loads))
	var doubtful []*family
	for _, f := range families {
		if err := c.weigh(f, plan.Held, counts); err != nil {
			return nil, err
		}
		if f.strength == weak {
			doubtful = append(doubtful, f)
		}
	}
	return families, c.weighTogether(doubtful, plan.Held, counts)
}

// recent bounds the work on an undated file, which any undated load could hold
// rows of. It keeps those of the file's own path or name, and the latest others.
func (c *fileCase) recent(loads []*Print) []*Print {
	const most = 50
	if c.file.dated() || len(loads) <= most {
		return loads
	}
	oldest := loads[len(loads)-most].Load
	return slices.DeleteFunc(loads, func(p *Print) bool { return p.Load < oldest && !p.samePath(&c.file.Print) })
}

// weighTogether finds a file that joins several short ones end to end, none of which shows much alone.
func (c *fileCase) weighTogether(families []*family, from int64, counts map[cell.Day]int) error {
	if len(families) < 2 {
		return nil
	}
	all := &family{}
	for _, f := range families {
		all.loads = append(all.loads, f.loads...)
	}
	slices.SortFunc(all.loads, func(a, b *Print) int { return cmp.Compare(a.Load, b.Load) })
	all.chief = all.loads[0]
	err := c.weigh(all, from, counts)
	for _, f := range families {
		f.strength = max(f.strength, min(all.strength, likely))
	}
	return err
}

func (c *fileCase) weigh(f *family, from int64, counts map[cell.Day]int) error {
	ours, theirs, err := c.sample(f, from, counts)
	if err != nil {
		return err
	}
	both := compare(ours, theirs, f.kin, c.file.Staged.IsAccessLog)
	f.strength = both.strength()
	if f.apart && f.strength < strong {
		f.strength = none
	}
	ourValues := tally(both.ours, byValue)
	for _, r := range slices.Backward(both.theirs) {
		if ourValues[byValue(r)] > 0 {
			f.chief = f.loads[slices.IndexFunc(f.loads, func(p *Print) bool { return p.Load == r.Load })]
			break
		}
	}
	return nil
}

// sampleSize bounds the records of each side that are weighed.
const sampleSize = 100_000

// sample returns the file's records from a position on, and a family's, on the days
// that both may have. Of large ones it takes a few days, the first and last among them.
func (c *fileCase) sample(f *family, from int64, counts map[cell.Day]int) (ours, theirs records, err error) {
	var span cell.Span
	var largest int64
	for _, p := range f.loads {
		span.Add(p.Span.First)
		span.Add(p.Span.Last)
		largest = max(largest, p.Records)
	}
	var days []cell.Day
	size := 0
	for day, count := range counts {
		if span.Holds(day) || day == 0 {
			days, size = append(days, day), size+count
		}
	}
	if days == nil {
		return nil, nil, nil
	}
	slices.Sort(days)
	spans := []cell.Span{spanOf(days)}
	if size > sampleSize || largest > 5*sampleSize {
		spans = someDays(days)
	}
	var a, b ends
	for _, span := range spans {
		err := cmp.Or(c.file.Staged.Records(from, span, a.add), c.ledger.Records(idsOf(f.loads), span, func(r stage.Record) bool { b.add(r); return true }))
		if err != nil {
			return nil, nil, err
		}
	}
	return a.all(), b.all(), nil
}

func someDays(days []cell.Day) (spans []cell.Span) {
	const most = 5
	for i := range most {
		spans = append(spans, oneDay(days[i*(len(days)-1)/(most-1)]))
	}
	return slices.Compact(spans)
}

// ends keeps the first and the last of the records that it is given, sampleSize in all.
type ends struct{ first, last records }

func (e *ends) add(r stage.Record) {
	if len(e.first) < sampleSize/2 {
		e.first = append(e.first, r)
		return
	}
	if len(e.last) == sampleSize {
		e.last = append(e.last[:0], e.last[sampleSize/2:]...)
	}
	e.last = append(e.last, r)
}

func (e *ends) all() records { return append(e.first, e.last[max(len(e.last)-sampleSize/2, 0):]...) }
