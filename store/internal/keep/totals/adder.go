package totals

import (
	"errors"

	"github.com/tally/tally/store/internal/db"
)

// Adder sums rows in memory, by every grain at once, which is several times quicker than GROUP BY.
type Adder struct {
	tx   *db.Tx
	log  *Log
	sign int64
	// store takes the sums when they are flushed.
	store func() error
	// byDay holds the column by_day of each block, once that is decided.
	byDay map[int64]bool
	sums
}

// sums is what an Adder holds between flushes.
type sums struct {
	// words numbers the texts of each column of names, and then the dates.
	words [3]numbering[string]
	pairs numbering[[2]int32]
	// series holds one for each grain and span. moments lists those that a date and hour add to.
	series  map[seriesKey]*series
	moments map[[2]int32][]*series
	blocks  []block
	// size is about how many bytes all this takes.
	size int
	// overflow turns negative once a sum has.
	overflow int64
}

// numbering gives each of some things a number, from 0.
type numbering[T comparable] struct {
	numbers map[T]int32
	list    []T
}

func (n *numbering[T]) number(thing T) (number int32, isNew bool) {
	number, known := n.numbers[thing]
	if !known {
		if n.numbers == nil {
			n.numbers = map[T]int32{}
		}
		number = int32(len(n.list))
		n.numbers[thing], n.list = number, append(n.list, thing)
	}
	return number, !known
}

type seriesKey struct {
	grain Parts
	span  string
}

// series holds the measures for each name, or pair of names, by its number. That takes a third of the room of a map.
type series struct {
	seriesKey
	sums []int64
}

// DateColumn is the column that Word takes for dates. A row without one has the date "".
const DateColumn = 2

// Row is a row of a log.
type Row struct {
	ID int64
	// Words has the number of each name, and of the date.
	Words [3]int32
	// Hour may be NoHour, and the other two Null.
	Hour          int32
	Amount, Extra int64
}

// Word returns the number of a name in one of the log's Columns, or of a date. It holds until the next Flush.
func (a *Adder) Word(column int, text string) int32 {
	number, isNew := a.words[column].number(text)
	if isNew {
		a.size += len(text) + 100
	}
	return number
}

// Add counts some rows. It does not touch the database, and so may run beside a statement.
func (a *Adder) Add(rows []Row) {
	pairs := make([]int32, len(rows))
	for i, row := range rows {
		pairs[i] = row.Words[0]
		if len(a.log.Columns) > 1 {
			pairs[i], _ = a.pairs.number([2]int32(row.Words[:2]))
		}
	}
	repeats, width := repeatWithinDays(rows, pairs), len(a.log.measures)
	var measured Sums
	var moment []*series
	for i, row := range rows {
		if i == 0 || row.Words[DateColumn] != rows[i-1].Words[DateColumn] || row.Hour != rows[i-1].Hour {
			moment = a.seriesAt(row.Words[DateColumn], row.Hour)
		}
		byDay := a.addToBlock(row, repeats)
		a.log.measure(&measured, row.Amount, row.Extra)
		numbers := [...]int32{First: row.Words[0], Second: row.Words[1], First | Second: pairs[i]}
		for _, s := range moment {
			if byDay || !s.grain.isPartial() {
				a.addTo(s, int(numbers[s.grain&names])*width, measured[:width])
			}
		}
	}
}

func (a *Adder) addTo(s *series, at int, measured []int64) {
	if missing := at + len(measured) - len(s.sums); missing > 0 {
		a.size -= 8 * cap(s.sums)
		s.sums = append(s.sums, make([]int64, missing)...)
		a.size += 8 * cap(s.sums)
	}
	a.overflow |= add(s.sums[at:at+len(measured)], measured, 1)
}

// add adds or, with the sign -1, subtracts. Its result is negative if a sum overflowed.
func add(sums, more []int64, sign int64) (overflow int64) {
	for i, was := range sums {
		n := sign * more[i]
		sums[i] = was + n
		overflow |= (was ^ (was + n)) & (n ^ (was + n))
	}
	return overflow
}

var errOverflow = errors.New("a sum is too large for 64 bits: some row holds an absurd number")

// repeatWithinDays is the one rule for totals by day and by every name: they are kept for rows that they would shrink to a third.
func repeatWithinDays(rows []Row, pairs []int32) bool {
	seen := map[[2]int32]struct{}{}
	for i, row := range rows {
		seen[[2]int32{row.Words[DateColumn], pairs[i]}] = struct{}{}
		if 3*len(seen) > len(rows) {
			return false
		}
	}
	return true
}

// seriesAt returns the series that a row of a date and an hour adds to.
func (a *Adder) seriesAt(date, hour int32) []*series {
	moment, known := a.moments[[2]int32{date, hour}]
	if known {
		return moment
	}
	for _, grain := range a.log.grains {
		span, ok := grain.span(a.words[DateColumn].list[date], int(hour))
		if !ok {
			continue
		}
		key := seriesKey{grain, span}
		if a.series[key] == nil {
			a.series[key], a.size = &series{seriesKey: key}, a.size+150
		}
		moment = append(moment, a.series[key])
	}
	a.moments[[2]int32{date, hour}], a.size = moment, a.size+200
	return moment
}

// Full reports whether it is time to flush, which keeps memory from following the rows.
func (a *Adder) Full() bool { return a.size+50*len(a.pairs.list) > 28<<20 }

// Flush stores the sums, and starts again.
func (a *Adder) Flush() error {
	if a.overflow < 0 {
		return errOverflow
	}
	defer a.reset()
	return a.store()
}

func (a *Adder) reset() {
	a.sums = sums{series: map[seriesKey]*series{}, moments: map[[2]int32][]*series{}}
}
