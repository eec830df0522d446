package totals

import (
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
)

// Row is a row of a log, as an Adder takes it.
type Row struct {
	ID int64
	// Words has what Adder.Word returned for each of the row's names, and for its date.
	Words [3]int32
	// Hour may be NoHour.
	Hour int32
	// Amount.Whole and Extra may be Null. Only a sale's Amount can have a fraction.
	Amount cell.Quantity
	Extra  int64
	// Receipt is NoReceipt but in a sale.
	Receipt Receipt
}

// DateColumn is the place of the date in Row.Words. A row without one has the date "".
const DateColumn = 2

// Listener is called once some rows have been added to the totals or, with the sign Minus, taken from them. It is
// given the spellings in each of the log's Columns.
type Listener func(sign int64, spellings [2][]string) error

// Adder adds rows to a log's totals. It sums them in memory, by every grain at once, which is several times quicker
// than GROUP BY.
//
// Number the texts of some rows with Word, and then Add the rows. Call Flush whenever it is Full, and at the end.
type Adder struct {
	pending *summary
	// byDay holds the column by_day of each block, once that is decided.
	byDay map[int64]bool
	// omitted holds the flavors that the orders leave out.
	omitted map[string]bool
	// deliver takes what is flushed.
	deliver func(*summary) error
}

// NewAdder returns an Adder of rows whose ids are from firstID on. With the sign Minus it takes them away.
func NewAdder(t *db.Tx, log *Log, sign, firstID int64, listen Listener) (*Adder, error) {
	stored, err := readBlocks(t, log, firstID)
	if err != nil {
		return nil, err
	}
	omitted, err := readOmitted(t)
	if err != nil {
		return nil, err
	}
	a := newAdder(log, stored, func(s *summary) error {
		if err := storeTotals(t, s, sign); err != nil {
			return err
		}
		if err := storeBlocks(t, log, s.blocks, sign); err != nil {
			return err
		}
		if log.groups != nil {
			if err := log.groups.store(t, s.groups(), sign); err != nil {
				return err
			}
		}
		return listen(sign, s.spellings())
	})
	a.omitted = setOf(omitted)
	return a, nil
}

func newAdder(log *Log, stored []block, deliver func(*summary) error) *Adder {
	byDay := map[int64]bool{}
	for _, b := range stored {
		byDay[b.Number] = b.ByDay
	}
	return &Adder{pending: newSummary(log), byDay: byDay, deliver: deliver}
}

// Word returns a number for a name in one of the log's Columns, or for a date. It holds until the next Flush.
func (a *Adder) Word(column int, text string) int32 { return a.pending.word(column, text) }

// Add counts some rows. It does not touch the database, and so may run beside a statement.
func (a *Adder) Add(rows []Row) {
	pairs := a.pending.pairsOf(rows)
	switch a.pending.log {
	case Sales:
		a.pending.addOrders(rows, a.omitted)
	case Diary:
		a.pending.addBests(rows, pairs)
	}
	repeats := repeatWithinDays(rows, pairs)
	a.pending.addRows(rows, pairs, func(block int64) bool {
		// The rows that open a block decide for it, for good: a row must leave the same grains that it entered.
		if _, isDecided := a.byDay[block]; !isDecided {
			a.byDay[block] = repeats
		}
		return a.byDay[block]
	})
}

// leastRowsPerTotal is how many rows must share a date and names, on average, for the partial grains to hold them.
// With fewer, the totals would take much room and save a report little.
const leastRowsPerTotal = 3

// repeatWithinDays reports whether some rows belong in the partial grains. pairs has a number for each row's names.
func repeatWithinDays(rows []Row, pairs []int32) bool {
	type total struct{ date, pair int32 }
	totals := map[total]struct{}{}
	for i := range rows {
		totals[total{rows[i].Words[DateColumn], pairs[i]}] = struct{}{}
		if leastRowsPerTotal*len(totals) > len(rows) {
			return false
		}
	}
	return true
}

// mostPendingBytes is about how much memory an Adder may take, however many rows there are.
const mostPendingBytes = 28 << 20

// Full reports whether it is time to Flush.
func (a *Adder) Full() bool { return a.pending.bytes > mostPendingBytes }

// Flush stores the sums, and starts again.
func (a *Adder) Flush() error {
	summed := a.pending
	summed.rollUp()
	if summed.overflowed {
		return errOverflow
	}
	a.pending = newSummary(summed.log)
	if summed.isEmpty() {
		return nil
	}
	return a.deliver(summed)
}
