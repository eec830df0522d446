package overlap

import "slices"

// Decide works out what loading a file should do.
func Decide(facts Facts, mode Mode) (*Plan, error) {
	if facts.File.Records == 0 {
		return &Plan{}, nil
	}
	c := newCase(facts)
	if mode == Refresh {
		if p := c.storedUndated(); p != nil {
			return refuse(Reread, p), nil
		}
		return c.refresh()
	}
	if cut, err := c.cutOff(mode); cut != nil || err != nil {
		return &Plan{Fragment: cut}, err
	}
	plan, err := c.byBeginning()
	if err == nil && mode == Merge && c.file.dated() {
		// To leave out equal rows is what was asked for.
		plan.Warnings = nil
	}
	if err == nil && plan.Earlier != nil && plan.Earlier.Former && !plan.Earlier.dated() && c.file.dated() && plan.Held > c.file.Staged.Undated {
		plan.warn(Misread, plan.Earlier, plan.Held)
	}
	if err != nil || plan.Held == c.file.Records {
		return plan, err
	}
	if same := c.sameInAnotherOrder(); same != nil {
		return c.known(same), nil
	}
	if misread, err := c.misread(plan); misread != nil || err != nil {
		return misread, err
	}
	if p, err := c.reread(plan); p != nil || err != nil {
		return refuse(Reread, p), err
	}
	if mode == Merge {
		return c.merge(plan)
	}
	if p, err := c.mended(plan); p != nil || err != nil {
		return refuse(Mended, p), err
	}
	return c.checkRest(plan)
}

// checkRest compares the records that the plan adds with every source that could hold them.
func (c *fileCase) checkRest(plan *Plan) (*Plan, error) {
	families, err := c.weighFamilies(plan)
	if err != nil {
		return nil, err
	}
	for _, f := range families {
		if f.strength < likely {
			continue
		}
		if same := f.withSameValues(c.file); same != nil {
			return c.known(same), nil
		}
		return refuse(Repeats, f.chief), nil
	}
	c.joinSource(plan, families)
	return plan, c.warnOfDoubts(plan, families)
}

// joinSource gives the plan the family of the file's source, if that is known.
func (c *fileCase) joinSource(plan *Plan, families []*family) {
	for _, f := range families {
		if plan.Family == 0 && f.isSource() {
			plan.Family = f.loads[0].Family
		}
	}
}

// warnOfDoubts warns if a file that nothing accounts for is too like an earlier one.
func (c *fileCase) warnOfDoubts(plan *Plan, families []*family) error {
	if plan.Earlier != nil {
		return nil
	}
	like := c.doubted
	if i := slices.IndexFunc(families, func(f *family) bool { return f.strength == weak }); like == nil && i >= 0 {
		like = families[i].chief
	}
	for _, p := range c.all {
		// The same values under other --set flags are another source's, but seldom by design.
		if like == nil && p.Scope.Set != c.file.Scope.Set && p.ValueSum == c.file.ValueSum && p.Records >= shortRun && p.Span.First != p.Span.Last {
			like = p
		}
	}
	if like != nil {
		plan.warn(MayRepeat, like, c.file.Records)
		return nil
	}
	like, err := c.renamed()
	if like != nil {
		plan.warn(Renamed, like, c.file.Records)
	}
	return err
}

// known returns the plan for a file all of whose records an earlier load accounts for.
func (c *fileCase) known(p *Print) *Plan {
	n := c.file.Records
	return &Plan{Held: n, Known: n, Earlier: p, Needs: []int64{p.Load}, Family: p.Family, Remember: !c.isOnRecord()}
}
