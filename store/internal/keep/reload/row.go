package reload

import (
	"iter"
	"math/bits"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/tables"
)

// Row is a row of a file or of a table, reduced to what it is compared by. Its texts are digests.
type Row struct {
	// ID is its id in the table, or its position in the file.
	ID int64 `json:"-"`
	// Load is the load that brought it, if it is in the table.
	Load int32 `json:"-"`
	// number is its place among the rows of its side of a comparison.
	number uint32

	Ref         uint64
	Who, What   uint32
	Detail, Own uint32
	Amount      int32
	Day         cell.Day
	Second      int32
	// Given has a bit for each field that is not NULL, and Marks one for each mark that it has.
	Given uint16
	Marks parts
	// Deleted is set if only its original is left.
	Deleted bool `json:"-"`
}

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

// Set gives the row the value of the field at some place: a number as it is staged, or a Digest.
func (r *Row) Set(place int, role tables.Role, value int64) {
	r.Given |= 1 << min(place, 15)
	switch role {
	case tables.Who:
		r.Who = uint32(value)
	case tables.What:
		r.What = uint32(value)
	case tables.HowMuch:
		// An amount of 0 is not an unknown one.
		r.Amount = int32(value<<1 | 1)
	case tables.When:
		r.Day = cell.Day(value)
	case tables.TimeOfDay:
		r.Second, r.Marks = int32(value), r.Marks|clock
	case tables.Reference:
		r.Ref, r.Marks = uint64(value), r.Marks|ref
	case tables.Detail:
		r.Detail = uint32(mix(uint64(r.Detail), uint64(value))) | 1
	case tables.Own:
		r.Own = uint32(mix(uint64(r.Own), uint64(value))) | 1
	}
}

// rowsOf yields a file's rows from a position on. Each is valid until the next.
func rowsOf(file *checked.Rows, from int64) iter.Seq2[*Row, error] {
	return func(yield func(*Row, error) bool) {
		var rows []Row
		for b, err := range file.Batches(from) {
			if err != nil {
				yield(nil, err)
				return
			}
			rows = reduce(rows[:0], file.Fields, b)
			for i := max(from-b.Start, 0); i < int64(len(rows)); i++ {
				rows[i].ID = b.Start + i
				if !yield(&rows[i], nil) {
					return
				}
			}
		}
	}
}

func reduce(rows []Row, fields []tables.Field, b *checked.Batch) []Row {
	rows = append(rows, make([]Row, b.Len())...)
	var digests []int64
	for place, column := range b.Columns {
		f := &fields[place]
		digests = digests[:0]
		for _, word := range column.Words {
			digests = append(digests, Digest(f, word))
		}
		for i, value := range column.Values {
			if value == checked.Null {
				continue
			}
			if f.Type.IsText() {
				value = digests[value]
			}
			rows[i].Set(place, f.Role, value)
		}
	}
	return rows
}

// parts is a set of the things that rows of one day are compared by.
type parts uint8

const (
	clock parts = 1 << iota
	ref
	who
	what
	amount

	marks  = clock | ref
	values = who | what | amount
)

// key digests some parts of the row. Times go by the minute.
func (r *Row) key(p parts) uint64 {
	var names, numbers, receipt uint64
	if p&who != 0 {
		names = uint64(r.Who) << 32
	}
	if p&what != 0 {
		names |= uint64(r.What)
	}
	if p&amount != 0 {
		numbers = uint64(r.Amount) << 32
	}
	if p&clock != 0 {
		numbers |= uint64(r.Second / 60)
	}
	if p&ref != 0 {
		receipt = r.Ref
	}
	return mix(mix(names, numbers), receipt)
}

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
	return high ^ low
}

// during returns the first and last minute at which a dated row may have happened.
func (r *Row) during() (first, last Moment) {
	day := Moment(r.Day) * 10000
	if r.Marks&clock == 0 {
		return day, day + endOfDay
	}
	minute := day + Moment(r.Second/3600*100+r.Second/60%60)
	return minute, minute
}

// corrects reports whether a file's row says something other than the stored one that it is paired with.
// A file that is read anew also corrects what it now lacks, and the user's own columns.
func (r *Row) corrects(stored *Row, anew bool) bool {
	compared := values | r.Marks&stored.Marks
	if r.key(compared) != stored.key(compared) || r.Detail != 0 && stored.Detail != 0 && r.Detail != stored.Detail {
		return true
	}
	return anew && (stored.Given&^r.Given != 0 || stored.Own != 0 && r.Own != stored.Own)
}
