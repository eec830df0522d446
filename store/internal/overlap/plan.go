package overlap

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
)

// Mode says what is to be done about rows that were seen before.
type Mode int

// The modes. docs/reloading.md says what each does.
const (
	Recognise Mode = iota
	Merge
	Refresh
)

// Finding is something about a file that the user must be told.
type Finding int

// The findings that stop a load.
const (
	Repeats       Finding = iota + 1 // it repeats rows of a load, and is not that file grown
	Mended                           // it is a load's file with its bad rows put right
	Reread                           // it is a load's file, read with other flags
	ChangedCopies                    // merging would add changed copies of a load's rows
)

// The findings that are warnings.
const (
	MayRepeat     Finding = iota + 10 // its rows were added, though they may be a load's
	MayBeNew                          // its first rows were left out as a load's, though they may be new
	Outdated                          // it differs from a load that ends later, and so wins
	TakesBackMost                     // it takes back over half of what its days held
)

// Note is a finding, with the load that it is about and the number of rows concerned.
type Note struct {
	Finding Finding
	Other   *Print
	Rows    int64
}

// Plan is what loading a file should do.
type Plan struct {
	// Fragment, if set, is a load whose last record was only the start of one of the
	// file's. That record must be taken back, and the file decided on again.
	Fragment *Print
	// Refusal, if set, says why the file cannot be loaded.
	Refusal  *Note
	Warnings []Note

	// The first Held records, and those in Scattered, are not to be added. There are Known of them.
	Held, Known int64
	Scattered   Positions
	// TakeBack lists the ids of the rows to remove.
	TakeBack []int64

	// Earlier is the chief load that holds the known records, and Needs lists all that the plan relies on.
	Earlier *Print
	Needs   []int64
	// Extends is set if the rest of the records go on the end of Earlier's series.
	Extends bool
	// Family is that of the source which the file belongs to, or 0 for a new one.
	Family int64
	// Remember is set if a file that changes nothing should be recorded as a sighting.
	Remember bool
}

// LeavesOut reports whether the record at a position is not to be added.
func (p *Plan) LeavesOut(position int64) bool { return position < p.Held || p.Scattered.Has(position) }

func (p *Plan) warn(finding Finding, other *Print, rows int64) {
	p.Warnings = append(p.Warnings, Note{finding, other, rows})
}

func refuse(finding Finding, other *Print) *Plan {
	return &Plan{Refusal: &Note{Finding: finding, Other: other}}
}

// Decide works out what loading a file should do.
func Decide(facts Facts, mode Mode) (*Plan, error) {
	if facts.File.Records == 0 {
		return &Plan{}, nil
	}
	c := newCase(facts)
	if mode == Refresh {
		return c.refresh()
	}
	if cut, err := c.cutOff(mode); cut != nil || err != nil {
		return &Plan{Fragment: cut}, err
	}
	plan, err := c.byBeginning()
	if err != nil || plan.Held == c.file.Records {
		return plan, err
	}
	if same := c.sameInAnotherOrder(); same != nil {
		return c.known(same), nil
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
	c.warnOfDoubts(plan, families)
	return plan, nil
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
func (c *fileCase) warnOfDoubts(plan *Plan, families []*family) {
	if plan.Earlier != nil {
		return
	}
	like := c.doubted
	if i := slices.IndexFunc(families, func(f *family) bool { return f.strength == weak }); like == nil && i >= 0 {
		like = families[i].chief
	}
	for _, p := range c.all {
		// The same values under other --set flags are another source's, but seldom by design.
		if like == nil && p.Scope.Set != c.file.Scope.Set && p.ValueSum == c.file.ValueSum && p.Records >= 3 && p.Span.First != p.Span.Last {
			like = p
		}
	}
	if like != nil {
		plan.warn(MayRepeat, like, c.file.Records)
	}
}

// known returns the plan for a file all of whose records an earlier load accounts for.
func (c *fileCase) known(p *Print) *Plan {
	n := c.file.Records
	return &Plan{Held: n, Known: n, Earlier: p, Needs: []int64{p.Load}, Family: p.Family, Remember: !c.isOnRecord()}
}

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
