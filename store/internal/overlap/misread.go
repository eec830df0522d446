package overlap

import "slices"

// The first release read some files otherwise than this tally does. Its loads of them
// are recognised in two ways, and neither can do the work of the other.
//
// Where it found the same records and other values in them, such as no date, stage works
// out the hashes that it gave them. Every question in this package uses those for a Former
// print, so the file is known even if it was saved again, gzipped, sorted or merged.
//
// Where it found other records, such as voids and totals, only its whole parser could give
// those hashes. byBytes then knows the file, as long as it is unchanged or has only grown.

// Prefix is the first lines of a file: how many records they hold, and the digest of their former hashes.
type Prefix struct {
	Records   int64
	FormerSum uint64
}

// FlagKind says what a file's flags could have done to its records.
type FlagKind int

// The kinds of flags.
const (
	PlainFlags FlagKind = iota // none changes a value
	ValueFlags                 // some do, such as --unit
	NewFlags                   // some are flags that the first release lacked
)

// byBytes returns the plan for a file that starts with all the bytes of a load of format 5,
// and gets other records from them, or else nil. byBeginning is the plan so far.
func (c *fileCase) byBytes(byBeginning *Plan) (*Plan, error) {
	f, latest := c.file, c.latest()
	for _, p := range slices.Backward(c.all) {
		if !p.Former || !c.isTip(p) || p.Scope.Set != f.Scope.Set || !p.mayBeOneSource(&f.Print) {
			continue
		}
		alike := p == latest || p.Bytes == f.Bytes || matching(f.HeadText, p.HeadText) > 0
		if !alike || byBeginning.accountsFor(p) {
			continue
		}
		prefix, err := f.prefixWith(p.Bytes)
		if err != nil {
			return nil, err
		}
		if prefix == nil || prefix.FormerSum == p.RecordSum {
			continue
		}
		onlyValuesDiffer := prefix.Records == p.Records && p.dated() == f.dated()
		if f.Flags == NewFlags || f.Flags == ValueFlags && onlyValuesDiffer {
			// It is the user who has changed the reading.
			return refuse(Reread, p), nil
		}
		plan := after(p, prefix.Records)
		plan.Follows = true
		plan.warn(Misread, p, prefix.Records)
		return plan, nil
	}
	return nil, nil
}

// prefixWith is Content.PrefixWith, but does not read a file that has the digest as a whole.
func (f *File) prefixWith(digest uint64) (*Prefix, error) {
	if digest == f.Bytes {
		return &Prefix{f.Records, f.former.RecordSum}, nil
	}
	return f.Content.PrefixWith(digest)
}

// warnIfStoredUndated warns if a plan leaves out dated records that a load of format 5 stored without their dates.
func (c *fileCase) warnIfStoredUndated(plan *Plan) {
	p := plan.Earlier
	if p != nil && p.Former && !p.dated() && c.file.dated() && plan.Held > c.file.Staged.Undated {
		plan.warn(Misread, p, plan.Held)
	}
}

// storedUndated returns a load of format 5 that stored the file's first records without
// their dates, where no refresh can reach them.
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
