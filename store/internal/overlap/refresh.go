package overlap

import (
	"cmp"
	"slices"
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
		return plan, c.warnOfDoubts(plan, families)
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
