package overlap

import (
	"slices"
)

// refresh plans for the file's source to hold exactly the file's rows, on the days that no later export has.
func (c *fileCase) refresh() (*Plan, error) {
	if p := c.storedUndated(); p != nil {
		return refuse(Reread, p), nil
	}
	if seen, err := c.seenBefore(); seen != nil || err != nil {
		return seen, err
	}
	plan := &Plan{Remember: true}
	reread, err := c.reread(plan)
	if err != nil {
		return nil, err
	}
	if reread != nil && c.readOtherDates(reread) {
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
	joinSource(plan, families)
	if source == nil {
		return plan, c.warnOfDoubts(plan, families)
	}
	slices.SortFunc(source, ByLoad)
	plan.Earlier, plan.Needs = source[len(source)-1], unneeded(source)
	return plan, newRefresher(c, plan, source).run(c)
}

// readOtherDates reports whether a load of the file's first lines has rows outside its days, where a refresh does not reach.
func (c *fileCase) readOtherDates(p *Print) bool {
	f := c.file
	startsAlike := matching(p.HeadText, f.HeadText) == p.HeadText.Len() && p.Records <= f.Records
	return startsAlike && (!f.Span.Holds(p.Span.First) || !f.Span.Holds(p.Span.Last))
}

// seenBefore returns a plan that changes nothing if the file was loaded or sighted before, or else nil.
func (c *fileCase) seenBefore() (*Plan, error) {
	start, err := c.file.firstRecords()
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
		return c.leavingOut(p, p.Records, b), nil
	}
	return nil, nil
}

// hasComeBack reports whether a file that was seen is now at the path of a later load of its days.
func (c *fileCase) hasComeBack(seen *Print) bool {
	return slices.ContainsFunc(c.prints, func(p *Print) bool {
		return !p.Sighting && p.Load > seen.Load && c.samePathAndFilter(p) && p.Span.Meets(c.file.Span)
	})
}

// unneeded returns the loads that none of the others needs. To need those is to need them all.
func unneeded(loads []*Print) []int64 {
	needed := map[int64]bool{}
	for _, p := range loads {
		for _, id := range p.Needs {
			needed[id] = true
		}
	}
	return slices.DeleteFunc(idsOf(loads), func(id int64) bool { return needed[id] })
}
