package overlap

import "slices"

// This file recognises a file that the tally of format 5 loaded, and read otherwise than
// this one does: without its dates, say, or with its void rows. Its records then have
// other hashes, and only its bytes show that it is the same.

// misread returns the plan for such a file, the same or grown, or nil. own is the plan by its beginning.
func (c *fileCase) misread(own *Plan) (*Plan, error) {
	f, latest := c.file, c.latest()
	for _, p := range slices.Backward(c.all) {
		alike := p == latest || p.Bytes == f.Bytes || matching(f.HeadText, p.HeadText) > 0
		if !alike || !p.Former || !c.isTip(p) || p.Scope.Set != f.Scope.Set || !p.Scope.sameFilter(f.Scope) || p.namedApart(&f.Print) || own.accountsFor(p) {
			continue
		}
		start := &Start{f.Records, f.As(true).RecordSum}
		if p.Bytes != f.Bytes {
			var err error
			start, err = f.Source.StartWith(p.Bytes)
			if err != nil {
				return nil, err
			}
		}
		if start == nil || start.FormerSum == p.RecordSum {
			continue
		}
		held := start.Records
		if f.Reading == NewFlags || f.Reading == ValueFlags && held == p.Records && p.dated() == f.dated() {
			// It is the user who has changed the reading.
			return refuse(Reread, p), nil
		}
		plan := &Plan{Held: held, Known: held, Earlier: p, Needs: []int64{p.Load}, Family: p.Family, Follows: true}
		plan.warn(Misread, p, held)
		return plan, nil
	}
	return nil, nil
}

// accountsFor reports whether a plan has recognised a load, or one that took up its file where it ended.
func (p *Plan) accountsFor(load *Print) bool {
	return p.Earlier != nil && (p.Earlier.Series == load.Series || load.Former && !p.Earlier.Former && p.Earlier.Family == load.Family)
}

// storedUndated returns a load of format 5 that stored the file's first records without their dates, where no refresh can reach them.
func (c *fileCase) storedUndated() *Print {
	for _, p := range c.prints {
		if !p.Former || p.dated() {
			continue
		}
		ours, theirs := c.file.HeadText, p.HeadText
		if theirs.Len() == 0 {
			ours, theirs = c.file.former.Head, p.Head
		}
		if matching(ours, theirs) == min(ours.Len(), theirs.Len()) {
			return p
		}
	}
	return nil
}
