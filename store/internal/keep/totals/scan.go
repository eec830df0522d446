package totals

import (
	"sync"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
)

// batchRows is how many stored rows are read before they are summed.
const batchRows = 1 << 15

// scanInto passes one of a log's relations of rows to an Adder, and flushes that.
func scanInto(adder *Adder, t *db.Tx, log *Log, rows string) error {
	// One batch is summed on another core while SQLite reads the next.
	var summing sync.WaitGroup
	reading := &batch{log: log}
	err := t.ScanAll("SELECT "+scannedColumns+" FROM "+rows, func(r db.Row) error {
		reading.read(r)
		if len(reading.rows) < batchRows {
			return nil
		}
		summing.Wait()
		if adder.Full() {
			if err := adder.Flush(); err != nil {
				return err
			}
		}
		full := reading
		summing.Go(func() { full.addTo(adder) })
		reading = &batch{log: log, rows: make([]Row, 0, batchRows)}
		return nil
	})
	summing.Wait()
	if err != nil {
		return err
	}
	reading.addTo(adder)
	return adder.Flush()
}

// scannedColumns starts with the three texts of Row.Words, in their order. The constants are the places of the rest.
const scannedColumns = "first, second, date, time, amount, extra, id, receipt"

const (
	scannedTime = iota + 3
	scannedAmount
	scannedExtra
	scannedID
	scannedReceipt
)

// batch is some rows that have been read. It numbers their Words by itself, since the Adder is busy meanwhile.
type batch struct {
	log   *Log
	rows  []Row
	words [3]numbering[string]
}

func (b *batch) read(r db.Row) {
	row := Row{
		ID:     r.Int(scannedID),
		Hour:   NoHour,
		Amount: amountOrNull(r, scannedAmount),
		Extra:  numberOrNull(r, scannedExtra),
	}
	for column := range row.Words {
		text := r.Bytes(int32(column))
		// Looking in the map directly saves copying a text that is known.
		word, known := b.words[column].numbers[string(text)]
		if !known {
			word, _ = b.words[column].number(string(text))
		}
		row.Words[column] = word
	}
	// Only sales are summed by hour, and have receipts.
	if b.log == Sales {
		row.Hour = int32(hourOf(r.Bytes(scannedTime)))
		row.Receipt = ReceiptOf(r.Text(scannedReceipt))
	}
	b.rows = append(b.rows, row)
}

// addTo changes the batch's numbers for an Adder's, and adds the rows.
func (b *batch) addTo(adder *Adder) {
	for column, words := range b.words {
		renumbered := make([]int32, len(words.list))
		for i, text := range words.list {
			renumbered[i] = adder.Word(column, text)
		}
		for i := range b.rows {
			word := &b.rows[i].Words[column]
			*word = renumbered[*word]
		}
	}
	adder.Add(b.rows)
}

func amountOrNull(r db.Row, column int32) cell.Quantity {
	amount := r.Scoops(column)
	if amount == (cell.Quantity{}) && r.IsNull(column) {
		return cell.Quantity{Whole: Null}
	}
	return amount
}

func numberOrNull(r db.Row, column int32) int64 {
	n := r.Int(column)
	if n == 0 && r.IsNull(column) {
		return Null
	}
	return n
}
