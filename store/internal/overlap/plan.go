package overlap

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

// The findings.
const (
	// These stop a load.
	Repeats       Finding = iota + 1 // it repeats rows of a load, and is not that file grown
	Mended                           // it is a load's file with its bad rows put right
	Reread                           // it is a load's file, read with other flags
	ChangedCopies                    // merging would add changed copies of a load's rows

	// These are warnings.
	MayRepeat     // its rows were added, though they may be a load's
	MayBeNew      // its first rows were left out as a load's, though they may be new
	Outdated      // it differs from a load that ends later, and so wins
	Renamed       // it has the times and numbers of the last load of its path, under other kiosks or runners
	Lacks         // a merge leaves rows in place that the file no longer has
	Misread       // it is a load's file, which the first release read otherwise
	TakesBackMost // it takes back over half of what its days held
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
	// Follows is set if the file is Earlier's, though it has other records and so starts a series.
	Follows bool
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

// after returns the plan that leaves out a file's first records, as an earlier load's.
func after(p *Print, held int64) *Plan {
	return &Plan{Held: held, Known: held, Earlier: p, Needs: []int64{p.Load}, Family: p.Family}
}

func refuse(finding Finding, other *Print) *Plan {
	return &Plan{Refusal: &Note{Finding: finding, Other: other}}
}

// Positions is a set of a file's records. Its zero value is empty.
type Positions []uint64

// Has reports whether the record at a position is in the set.
func (s Positions) Has(position int64) bool {
	return position/64 < int64(len(s)) && s[position/64]>>(position%64)&1 != 0
}

func (s *Positions) add(position int64) {
	for position/64 >= int64(len(*s)) {
		*s = append(*s, 0)
	}
	(*s)[position/64] |= 1 << (position % 64)
}

// accountsFor reports whether a plan has recognised a load's series or, for a load
// of format 5, a later load that took up its file in today's hashes.
func (p *Plan) accountsFor(load *Print) bool {
	if p.Earlier == nil {
		return false
	}
	return p.Earlier.Series == load.Series || load.Former && !p.Earlier.Former && p.Earlier.Family == load.Family
}
