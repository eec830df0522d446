package overlap

import (
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/cell"
)

// This file holds a file against each source that could have its rows.

// dayCounts counts the file's records by day, from a position on. Undated ones count only if all are.
func (c *fileCase) dayCounts(from int64) (map[cell.Day]int, error) {
	counts := map[cell.Day]int{}
	err := c.file.eachDay(from, func(_ int64, day cell.Day) { counts[day]++ })
	if len(counts) > 1 {
		delete(counts, 0)
	}
	return counts, err
}

// weighFamilies weighs the records that a plan has not accounted for against each source that could hold them.
func (c *fileCase) weighFamilies(plan *Plan) ([]*family, error) {
	isUnsettled := func(p *Print) bool {
		return plan.Earlier == nil || p.Series != plan.Earlier.Series || p.Load > plan.Earlier.Load
	}
	if !slices.ContainsFunc(c.prints, isUnsettled) {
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
	loads, err = c.withoutOtherTills(c.recent(loads), plan.Held, counts)
	if err != nil {
		return nil, err
	}
	families := c.families(loads)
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
// rows of. It keeps those of the file's own path, and the latest others.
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
	slices.SortFunc(all.loads, ByLoad)
	all.chief = all.loads[0]
	err := c.weigh(all, from, counts)
	for _, f := range families {
		f.strength = max(f.strength, min(all.strength, likely))
	}
	return err
}

// weigh notes in a family what its rows show against the file's records from a position on.
func (c *fileCase) weigh(f *family, from int64, counts map[cell.Day]int) error {
	both, err := c.compareWith(f, from, counts)
	if err != nil {
		return err
	}
	f.strength = both.strength()
	// Two filters that pick different records of one file make two sources, as two names do.
	otherPart := !f.kin && f.chief.samePath(&c.file.Print) && !f.chief.Former && both.shared(byHash) == 0
	if (f.apart || otherPart) && f.strength < strong {
		f.strength = none
	}
	if from == 0 && !both.sampled {
		f.lacking = both.lacking(c.file.Span)
	}
	f.otherTill = f.strength == none && both.areTwoTills()
	ourValues := countBy(both.ours, byValue)
	for _, r := range slices.Backward(both.theirs) {
		if ourValues[byValue(r)] > 0 {
			f.chief = f.loads[slices.IndexFunc(f.loads, func(p *Print) bool { return p.Load == r.Load })]
			break
		}
	}
	return nil
}
