package match

import (
	"math/bits"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/tables"
)

// Row is a row of a file or of a table, reduced to what it is compared by. Its texts are digests.
//
// Databases hold digests of Rows, and some Rows as JSON. So what key covers and the JSON's names cannot change.
type Row struct {
	// ID is its id in the table, or its position in the file.
	ID int64 `json:"-"`
	// Load is the load that brought it, if it is in the table.
	Load int32 `json:"-"`
	// Number tells it from the other rows on its side of a comparison. Numbers are small, so that a Set can hold them.
	Number uint32 `json:"-"`

	// Each of these holds the field of that role, as Set encodes it. Amount is for the role HowMuch, Day for When and
	// Second for TimeOfDay.
	Reference uint64 `json:"Ref"`
	Who       uint32
	What      uint32
	Detail    uint32
	Own       uint32
	Amount    int32
	Day       cell.Day
	Second    int32

	// NotNull has a bit for each field that has a value, by its place.
	NotNull uint16 `json:"Given"`
	// Identifiers are those that it has.
	Identifiers Parts `json:"Marks"`

	// Duration is the field of the role Detail as a plain number, which for a workout is its seconds.
	Duration int32 `json:"-"`
	// StatedBy is the load that gave a stored row these values. That is Load, unless the row is Claimed.
	StatedBy int32 `json:"-"`
	Facts    Facts `json:"-"`
}

// Facts is what else is known of a stored row.
type Facts uint8

// The facts.
const (
	// Edited says that it was changed or deleted by hand, and Deleted that only the ledger has it.
	Edited Facts = 1 << iota
	Deleted
	// Claimed says that its values are those of one export's claim, and may not be the table's.
	Claimed
	// Shared says that another export has a claim on it too. SharedWithTable says that one of those is a table of
	// workouts, and not a watch's track.
	Shared
	SharedWithTable
	// HasSeconds says that its time is to the second.
	HasSeconds
	// Renamed says that it is stored under another kiosk or runner than Who.
	Renamed
)

// Is reports whether a fact holds of the row.
func (r *Row) Is(fact Facts) bool { return r.Facts&fact != 0 }

// Quantity returns the field of the role HowMuch, or 0. It is not for sales, whose scoops may have a fraction.
func (r *Row) Quantity() int32 { return r.Amount >> 1 }

// Parts is a set of the things that the rows of one day are compared by.
type Parts uint8

// The parts, and the two groups of them.
const (
	Time Parts = 1 << iota
	Reference
	Who
	What
	Amount
	// second has Time go by the second, and not by the minute.
	second

	Identifiers = Time | Reference
	Values      = Who | What | Amount
)

// Has reports whether the set holds any of some parts.
func (p Parts) Has(some Parts) bool { return p&some != 0 }

// Digest returns what Set takes for a field's text. All spellings of a name have
// the same, and so has a receipt that a spreadsheet has taken for a number.
func Digest(f *tables.Field, text string) int64 {
	switch {
	case f.Type == tables.Name:
		text = cell.Key(text)
	case f.Role == tables.Reference:
		text = cell.PlainCode(text)
	}
	return int64(xxh3.HashString(text))
}

// lastNotNullBit is shared by all the fields that Row.NotNull has no room for.
const lastNotNullBit = 15

// Set gives the row the value of the field at some place: a number as it was checked, or a Digest.
func (r *Row) Set(place int, role tables.Role, value int64) {
	r.NotNull |= 1 << min(place, lastNotNullBit)
	// The lowest bit of an amount or a digest is set, so that it differs from one that is unknown.
	switch role {
	case tables.Who:
		r.Who = uint32(value)
	case tables.What:
		r.What = uint32(value)
	case tables.HowMuch:
		r.Amount = int32(value<<1 | 1)
	case tables.When:
		r.Day = cell.Day(value)
	case tables.TimeOfDay:
		r.Second = int32(value)
		r.Identifiers |= Time
	case tables.Reference:
		r.Reference = uint64(value)
		r.Identifiers |= Reference
	case tables.Detail:
		r.Duration = int32(value)
		r.Detail = uint32(mix(uint64(r.Detail), uint64(value))) | 1
	case tables.Own:
		r.Own = uint32(mix(uint64(r.Own), uint64(value))) | 1
	}
}

// SetScoops is Set for a sale's quantity. A whole one has the Amount of any whole number, which is odd. A fraction has
// an even one, so the two never agree.
func (r *Row) SetScoops(place int, scoops cell.Quantity) {
	r.Set(place, tables.HowMuch, scoops.Whole)
	if !scoops.IsWhole() {
		r.Amount = int32((scoops.Whole*cell.PerScoop + scoops.Thousandths) << 1)
	}
}

// key digests some parts of the row.
func (r *Row) key(p Parts) uint64 {
	var names, numbers, reference uint64
	if p.Has(Who) {
		names = uint64(r.Who) << 32
	}
	if p.Has(What) {
		names |= uint64(r.What)
	}
	if p.Has(Amount) {
		numbers = uint64(r.Amount) << 32
	}
	if p.Has(Time) {
		numbers |= uint64(r.Second / 60)
	}
	if p.Has(second) {
		numbers |= uint64(r.Second%60) << 16
	}
	if p.Has(Reference) {
		reference = r.Reference
	}
	return mix(mix(names, numbers), reference)
}

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
	return high ^ low
}

// agreesWith reports whether two rows of one day have the same parts.
func (r *Row) agreesWith(other *Row, p Parts) bool { return r.key(p) == other.key(p) }

// Digest digests the row's day and some of its parts.
func (r *Row) Digest(p Parts) uint64 { return mix(r.key(p), uint64(r.Day)) }

// WholeDigest digests all of the row. The sum of a file's is the same in any order.
func (r *Row) WholeDigest() int64 {
	return int64(mix(r.key(Identifiers|Values)+uint64(r.Day), uint64(r.Detail)<<32|uint64(r.Own)))
}

// DigestWithoutWho digests the row as it would be at any kiosk, or for any runner.
func (r *Row) DigestWithoutWho() int64 { return int64(r.Digest(Identifiers | What | Amount)) }

// Span returns the minute of a dated row or, if it has no time, its whole day.
func (r *Row) Span() Span {
	switch {
	case r.Day == 0:
		return Span{Undated: 1}
	case !r.Identifiers.Has(Time):
		return Span{First: startOf(r.Day), Last: EndOf(r.Day)}
	}
	minute := startOf(r.Day) + Moment(r.Second/3600*100+r.Second/60%60)
	return Span{First: minute, Last: minute}
}

// Corrects reports whether a file's row contradicts the stored one that it is paired with. What only one of them
// has is no contradiction.
func (r *Row) Corrects(stored *Row) bool {
	sharedIdentifiers := r.Identifiers & stored.Identifiers
	if !r.agreesWith(stored, Values|sharedIdentifiers) {
		return true
	}
	bothHaveDetails := r.Detail != 0 && stored.Detail != 0
	return bothHaveDetails && r.Detail != stored.Detail
}

// Replaces is Corrects for a file that is read anew. Such a file also corrects what it lacks, and the user's columns.
func (r *Row) Replaces(stored *Row) bool {
	ownColumnsDiffer := stored.Own != 0 && r.Own != stored.Own
	return r.Corrects(stored) || stored.HasMoreThan(r) || ownColumnsDiffer
}

// HasMoreThan reports whether the row has a field that is NULL in another.
func (r *Row) HasMoreThan(other *Row) bool { return r.NotNull&^other.NotNull != 0 }
