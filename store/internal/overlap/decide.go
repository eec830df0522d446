package overlap

// Decide works out what loading a file should do.
func Decide(facts Facts, mode Mode) (*Plan, error) {
	if facts.File.Records == 0 {
		return &Plan{}, nil
	}
	c := newCase(facts)
	if mode == Refresh {
		return c.refresh()
	}
	if p, err := c.withFragment(mode); p != nil || err != nil {
		return &Plan{Fragment: p}, err
	}
	plan, err := c.byBeginning()
	if err != nil {
		return nil, err
	}
	if mode == Merge && c.file.dated() {
		// To leave out equal rows is what was asked for.
		plan.Warnings = nil
	}
	c.warnIfStoredUndated(plan)
	if plan.Held == c.file.Records {
		return plan, nil
	}
	if same := c.sameInAnotherOrder(); same != nil {
		return c.known(same), nil
	}
	if misread, err := c.byBytes(plan); misread != nil || err != nil {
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
	joinSource(plan, families)
	return plan, c.warnOfDoubts(plan, families)
}

// joinSource gives the plan the family of the file's source, if that is known.
func joinSource(plan *Plan, families []*family) {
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
	if like := c.lookAlike(families); like != nil {
		plan.warn(MayRepeat, like, c.file.Records)
		return nil
	}
	like, err := c.renamed()
	if like != nil {
		plan.warn(Renamed, like, c.file.Records)
	}
	return err
}

// lookAlike returns a load whose rows the file may repeat, on weak evidence, or nil.
func (c *fileCase) lookAlike(families []*family) *Print {
	if c.doubted != nil {
		return c.doubted
	}
	for _, f := range families {
		if f.strength == weak {
			return f.chief
		}
	}
	// The same values under other --set flags are another source's, but seldom by design.
	for _, p := range c.all {
		sameValues := p.ValueSum == c.file.ValueSum && p.Records >= shortRun
		if sameValues && p.Scope.Set != c.file.Scope.Set && p.Span.First != p.Span.Last {
			return p
		}
	}
	return nil
}

// known returns the plan for a file all of whose records an earlier load accounts for.
func (c *fileCase) known(p *Print) *Plan {
	plan := after(p, c.file.Records)
	plan.Remember = !c.isOnRecord()
	return plan
}
