package totals

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/db"
)

// answer groups and sums the pieces of a query. SQLite would sort them to do that, which takes twice as long.
type answer struct {
	log             *Log
	by              Parts
	measureCount    int
	addsThousandths bool

	totals []Total
	// indexes holds the index in totals of each key, as rawKey.appendTo writes it. It is nil if no key can come twice.
	indexes    map[string]int
	overflowed bool

	// The rest saves allocations and work from one row to the next.
	keyBytes    []byte
	sums        Sums
	lastDate    string
	lastWeekday int
}

func newAnswer(q Query, pieces []piece) *answer {
	a := &answer{log: q.Log, by: q.By, measureCount: q.measureCount(), addsThousandths: q.addsThousandths()}
	isStoredAsAsked := len(pieces) == 1 && pieces[0].from == storedTotals && pieces[0].grain == q.By
	if !isStoredAsAsked {
		a.indexes = map[string]int{}
	}
	return a
}

// add counts one result of a piece's statement, unless that lacks a part which the answer is summed by.
func (a *answer) add(row db.Row, p *piece) {
	var key rawKey
	if !a.readKey(row, &key) {
		return
	}
	if p.from == storedTotals {
		a.readMeasures(row, p)
	} else {
		a.measureRow(row)
	}
	total := a.totalFor(&key)
	if add(total.Sums[:a.measureCount], a.sums[:], p.sign) {
		a.overflowed = true
	}
	if a.addsThousandths {
		// A row adds less than a thousand, so no database has enough to overflow this.
		total.Sums[Thousandths] += p.sign * a.sums[Thousandths]
	}
}

// measureRow sets sums to what one of the log's rows adds.
func (a *answer) measureRow(row db.Row) {
	extra := int64(Null)
	if wantsExtra := a.measureCount > int(Extra); wantsExtra {
		extra = numberOrNull(row, selectedNumbers+1)
	}
	// A missing amount adds the same as 0.
	a.log.measure(&a.sums, row.Scoops(selectedNumbers), extra)
}

// readMeasures sets sums to those of a stored total.
func (a *answer) readMeasures(row db.Row, p *piece) {
	a.sums[Thousandths] = 0
	for i := range a.measureCount {
		a.sums[i] = row.Int(selectedNumbers + int32(i))
	}
	if p.readsThousandths {
		a.sums[Thousandths] = row.Int(selectedNumbers + int32(a.measureCount))
	}
}

// readKey sets those parts of a key that the answer is summed by. It reports false if the row lacks one.
func (a *answer) readKey(row db.Row, key *rawKey) bool {
	if a.by.hasAny(First) {
		key.first = row.Bytes(selectedFirst)
	}
	if a.by.hasAny(Second) {
		key.second = row.Bytes(selectedSecond)
	}
	if !a.by.hasAny(timeParts) {
		return true
	}
	date, clock, isSpanWithHour := bytes.Cut(row.Bytes(selectedDate), []byte(" "))
	if len(date) == 0 {
		return false
	}
	if a.by.hasAny(Date) {
		key.date = date
	} else if a.by.hasAny(Month) {
		key.date = monthOf(date)
	}
	if a.by.hasAny(Weekday) {
		key.weekday = a.weekdayOf(date)
	}
	if a.by.hasAny(Hour) {
		if !isSpanWithHour {
			clock = row.Bytes(selectedTime)
		}
		key.hour = hourOf(clock)
	}
	return key.hour != NoHour
}

// weekdayOf returns the weekday of a date, or of the span of a grain by weekday, which is that one digit.
func (a *answer) weekdayOf(date []byte) int {
	if len(date) == 1 {
		return int(date[0] - '0')
	}
	if string(date) != a.lastDate {
		a.lastDate = string(date)
		a.lastWeekday = calendar.Weekday(a.lastDate)
	}
	return a.lastWeekday
}

// The list of totals grows by three times its size, up to a point. append would grow it by a quarter, and fresh memory
// is a third of a report's time.
const (
	growthFactor = 3
	mostGrowth   = growthFactor << 14
)

// withRoom returns a list of totals that has grown so, if it was full.
func withRoom(totals []Total) []Total {
	if len(totals) < cap(totals) {
		return totals
	}
	return slices.Grow(totals, min(growthFactor*len(totals), mostGrowth))
}

// totalFor returns the total of a key, which it adds if need be.
func (a *answer) totalFor(key *rawKey) *Total {
	index := len(a.totals)
	if a.indexes != nil {
		a.keyBytes = key.appendTo(a.keyBytes[:0])
		if earlier, known := a.indexes[string(a.keyBytes)]; known {
			return &a.totals[earlier]
		}
		a.indexes[string(a.keyBytes)] = index
	}
	a.totals = append(withRoom(a.totals), Total{Key: key.copied()})
	return &a.totals[index]
}

// rawKey is a Key whose texts are still in SQLite's memory, and so last only until the next row.
type rawKey struct {
	first, second, date []byte
	weekday, hour       int
}

// appendTo writes the key as bytes. They hold the lengths of all its texts but one, so no two keys have the same.
func (k *rawKey) appendTo(b []byte) []byte {
	b = append(b, byte(k.weekday), byte(k.hour), byte(len(k.date)))
	b = binary.AppendUvarint(b, uint64(len(k.first)))
	b = append(b, k.first...)
	b = append(b, k.second...)
	return append(b, k.date...)
}

func (k *rawKey) copied() Key {
	return Key{
		Names:   [2]string{string(k.first), string(k.second)},
		Date:    string(k.date),
		Weekday: k.weekday,
		Hour:    k.hour,
	}
}
