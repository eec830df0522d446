package overlap

import (
	"cmp"
	"slices"
)

// fileCase is the facts, sorted for deciding.
type fileCase struct {
	file   *File
	ledger Ledger
	// all holds every earlier print, in order.
	all []*Print
	// prints holds those that have the file's --set flags, and may have one of its kiosks or runners.
	prints []*Print
	// tips is by series.
	tips           map[int64]*Print
	firstOfCommand int64
	// doubted is a load that the file begins like, and that was not taken to account for it.
	doubted *Print
}

func newCase(facts Facts) *fileCase {
	c := &fileCase{file: facts.File, ledger: facts.Ledger, tips: map[int64]*Print{}, firstOfCommand: facts.FirstOfCommand}
	names := map[int64]string{}
	for _, p := range facts.Earlier {
		if p.Name != "" {
			names[p.Family] = p.Name
		}
	}
	for _, earlier := range facts.Earlier {
		if earlier.Records == 0 {
			continue
		}
		// A source that was first loaded without a name has the one that it was given later.
		p := *earlier
		if p.Name == "" {
			p.Name = names[p.Family]
		}
		c.all = append(c.all, &p)
		if p.Scope.Set == c.file.Scope.Set && p.mayShareWho(&c.file.Print) {
			c.prints = append(c.prints, &p)
		}
		if !p.Sighting {
			c.tips[p.Series] = &p
		}
	}
	return c
}

func (c *fileCase) isTip(p *Print) bool { return c.tips[p.Series] == p }

// samePathAndFilter reports whether a print is from the file's path, through the same filter.
func (c *fileCase) samePathAndFilter(p *Print) bool {
	return p.samePath(&c.file.Print) && p.Scope.sameFilter(c.file.Scope)
}

// latest returns the last print that has the file's path and filter, or nil.
func (c *fileCase) latest() *Print {
	for _, p := range slices.Backward(c.prints) {
		if c.samePathAndFilter(p) {
			return p
		}
	}
	return nil
}

// tipOf returns the tip of a print's series or, if that is not among the facts, the print.
func (c *fileCase) tipOf(p *Print) *Print { return cmp.Or(c.tips[p.Series], p) }

// hasSameRecords reports whether a print has just the file's records, in any order.
func (c *fileCase) hasSameRecords(p *Print) bool {
	return p.Records == c.file.Records && p.RecordSum == c.file.As(p.Former).RecordSum
}

// isOnRecord reports whether a load or sighting already has the file's records, path and name.
func (c *fileCase) isOnRecord() bool {
	return slices.ContainsFunc(c.prints, func(p *Print) bool {
		return c.hasSameRecords(p) && p.Path == c.file.Path && (c.file.Name == "" || p.Name == c.file.Name)
	})
}
