package logs

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/tables"
)

// summer passes the batches of a load to a totals.Adder.
type summer struct {
	log    *totals.Log
	fields []tables.Field
	adder  *totals.Adder
	// isForAllTime has the rows summed as if they had no date, time or receipt, which spares most of the work.
	isForAllTime bool
	// nextID is the id that SQLite will give to the next row.
	nextID int64
	// rows is the batch in hand, as the Adder takes it. Its room is used again for the next.
	rows []totals.Row
}

// add counts a batch's rows. It does not touch the database, and so may run beside a statement.
func (s *summer) add(b *checked.Batch) {
	s.rows = slices.Grow(s.rows[:0], b.Len())[:b.Len()]
	for i, name := range s.log.Columns {
		s.setNames(i, s.column(b, name))
	}
	dates, times, receipts := s.column(b, "date"), s.column(b, "time"), s.column(b, "receipt")
	if s.isForAllTime {
		none := &checked.Column{}
		dates, times, receipts = none, none, none
	}
	s.setDates(dates)
	s.setHours(times)
	s.setReceipts(receipts)
	amount := s.column(b, s.log.Amount)
	extra := s.column(b, s.log.Extra)
	for i := range s.rows {
		row := &s.rows[i]
		row.ID = s.nextID + int64(i)
		// checked.Null is the same number as totals.Null.
		if s.log == totals.Sales {
			row.Amount = cell.NewQuantity(0, amount.At(i))
		} else {
			row.Amount = cell.Quantity{Whole: amount.At(i)}
		}
		row.Extra = extra.At(i)
	}
	s.nextID += int64(len(s.rows))
	s.adder.Add(s.rows)
}

// column returns the batch's values for a column of the log, which are all Null if it has none.
func (s *summer) column(b *checked.Batch, name string) *checked.Column {
	if i := slices.IndexFunc(s.fields, func(f tables.Field) bool { return f.Column == name }); i >= 0 {
		return &b.Columns[i]
	}
	return &checked.Column{}
}

// setNames gives each row the Adder's number for its name in one of the log's Columns.
func (s *summer) setNames(column int, c *checked.Column) {
	const notAsked = -1
	numbers := slices.Repeat([]int32{notAsked}, len(c.Dictionary))
	for row, index := range c.Values {
		if numbers[index] == notAsked {
			numbers[index] = s.adder.Word(column, c.Dictionary[index])
		}
		s.rows[row].Words[column] = numbers[index]
	}
}

func (s *summer) setDates(dates *checked.Column) {
	numbers := map[int64]int32{}
	for row := range s.rows {
		day := dates.At(row)
		// Most rows have the date of the row before, which saves looking it up.
		if row > 0 && day == dates.At(row-1) {
			s.rows[row].Words[totals.DateColumn] = s.rows[row-1].Words[totals.DateColumn]
			continue
		}
		number, known := numbers[day]
		if !known {
			number = s.adder.Word(totals.DateColumn, dates.Text(tables.Day, row))
			numbers[day] = number
		}
		s.rows[row].Words[totals.DateColumn] = number
	}
}

func (s *summer) setHours(times *checked.Column) {
	const secondsInHour = 3600
	for row := range s.rows {
		s.rows[row].Hour = totals.NoHour
		if second := times.At(row); second != checked.Null {
			s.rows[row].Hour = int32(second / secondsInHour)
		}
	}
}

func (s *summer) setReceipts(receipts *checked.Column) {
	for row := range s.rows {
		s.rows[row].Receipt = totals.ReceiptOf(receipts.Text(tables.FreeText, row))
	}
}

// flushIfFull stores the sums if they take much memory.
func (s *summer) flushIfFull() error {
	if !s.adder.Full() {
		return nil
	}
	return s.adder.Flush()
}
