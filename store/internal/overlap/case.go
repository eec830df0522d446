package overlap

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
)

// fileCase is the facts, sorted for deciding.
type fileCase struct {
	file   *File
	ledger Ledger
	// all holds every earlier print, and prints those with the file's --set flags and perhaps its names.
	all, prints []*Print
	// tips holds the last load of each series.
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

// latest returns the last print from the file's path, through the same filter, or nil.
func (c *fileCase) latest() *Print {
	for _, p := range slices.Backward(c.prints) {
		if p.samePath(&c.file.Print) && p.Scope.sameFilter(c.file.Scope) {
			return p
		}
	}
	return nil
}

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

func oneDay(day cell.Day) cell.Span { return cell.Span{First: day, Last: day} }
