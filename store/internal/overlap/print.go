package overlap

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/internal/cell"
)

// Scope is the flags that, with its records, identify a file. Each is in a normal form.
type Scope struct{ Set, Where, Sheet string }

// sameFilter reports whether two scopes pick the same rows of a file. One that
// names no sheet has read the only one that fits.
func (s Scope) sameFilter(t Scope) bool {
	return s.Where == t.Where && (s.Sheet == t.Sheet || s.Sheet == "" || t.Sheet == "")
}

// Print describes a whole file as one load saw it.
type Print struct {
	// Series is the first load of the file before it grew, and Family the first of its source.
	Load, Series, Family int64
	// Path is empty for a stream, and Name if there was no --source.
	Path, Name string
	Scope      Scope

	Records, BadRows int64
	Span             cell.Span
	// FirstSecond is the earliest time of day on the first date, or 0.
	FirstSecond int32
	// Who lists its kiosks or runners as stage.Record does. It is nil if they are many or unknown.
	Who []uint32

	// Head and Tail hash its first and last records, and HeadText the first as they were written.
	// HeadText is empty in a print that was lost and made again.
	Head, Tail, HeadText Hashes
	// RecordSum digests the records in any order, ValueSum their stored columns, and Bytes the file.
	RecordSum, ValueSum, Bytes uint64
	// Former is set if its hashes are those of database format 5.
	Former bool

	// OpenText is a last record that had no line end, and so may be a fragment.
	// OpenLine is its line, or 0 once a later load has completed it.
	OpenLine int
	OpenText []byte

	// Needs lists the loads that it relies on.
	Needs []int64
	// Sighting is set if this is no load, but a file that was found to hold nothing beyond Load.
	Sighting bool
	// Corrects is set if it took rows back.
	Corrects bool
	// Sparse is set if the ledger has the hashes of only the records that it added.
	Sparse bool
}

// ByLoad orders prints by the ids of their loads.
func ByLoad(a, b *Print) int { return cmp.Compare(a.Load, b.Load) }

// mostWho is the longest list that Print.Who holds.
const mostWho = 32

// sameOrigin reports whether two files came from one path or under one name, through the same filter.
func (p *Print) sameOrigin(q *Print) bool {
	return (p.samePath(q) || p.Name != "" && p.Name == q.Name) && p.Scope.sameFilter(q.Scope)
}

func (p *Print) samePath(q *Print) bool { return p.Path != "" && p.Path == q.Path }

// namedApart reports whether the user has said that two files come from different sources.
func (p *Print) namedApart(q *Print) bool {
	return p.Name != "" && q.Name != "" && p.Name != q.Name && !p.samePath(q)
}

// mayBeOneSource reports whether neither their filters nor their names set two files apart.
func (p *Print) mayBeOneSource(q *Print) bool { return p.Scope.sameFilter(q.Scope) && !p.namedApart(q) }

// mayShareWho reports whether two files have a kiosk or runner in common, or it is not known.
func (p *Print) mayShareWho(q *Print) bool {
	if p.Who == nil || q.Who == nil {
		return true
	}
	return slices.ContainsFunc(p.Who, func(who uint32) bool { return slices.Contains(q.Who, who) })
}

func (p *Print) dated() bool { return p.Span.First != 0 }

func (p *Print) startsBefore(q *Print) bool {
	return cmp.Or(cmp.Compare(p.Span.First, q.Span.First), cmp.Compare(p.FirstSecond, q.FirstSecond)) < 0
}
