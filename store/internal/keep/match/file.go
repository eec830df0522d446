package match

import (
	"iter"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/tables"
)

// RowsOf yields a file's rows from a position on. Each is valid until the next.
func RowsOf(file *checked.Rows, from int64) iter.Seq2[*Row, error] {
	return func(yield func(*Row, error) bool) {
		var rows []Row
		for batch, err := range file.Batches(from) {
			if err != nil {
				yield(nil, err)
				return
			}
			rows = reduce(rows[:0], file.Fields, batch)
			for i := max(from-batch.Start, 0); i < int64(len(rows)); i++ {
				rows[i].ID = batch.Start + i
				rows[i].Number = uint32(rows[i].ID)
				if !yield(&rows[i], nil) {
					return
				}
			}
		}
	}
}

// reduce appends a Row for each row of a batch. It digests each of the batch's texts once.
func reduce(rows []Row, fields []tables.Field, batch *checked.Batch) []Row {
	rows = append(rows, make([]Row, batch.Len())...)
	var digests []int64
	for place, column := range batch.Columns {
		f := &fields[place]
		digests = digests[:0]
		for _, text := range column.Dictionary {
			digests = append(digests, Digest(f, text))
		}
		for i, value := range column.Values {
			if value == checked.Null {
				continue
			}
			switch {
			case f.Type == tables.Scoops:
				rows[i].SetScoops(place, cell.NewQuantity(0, value))
			case f.Type.IsText():
				rows[i].Set(place, f.Role, digests[value])
			default:
				rows[i].Set(place, f.Role, value)
			}
		}
	}
	return rows
}
