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
		convert := func(batch *checked.Batch, earlier []Row) []Row { return reduce(earlier[:0], file.Fields, batch) }
		for rows, err := range checked.Converted(file, from, convert) {
			if err != nil {
				yield(nil, err)
				return
			}
			for i := range rows {
				if rows[i].ID >= from && !yield(&rows[i], nil) {
					return
				}
			}
		}
	}
}

// reduce fills an empty list with a Row for each row of a batch. It digests each of the batch's texts once.
func reduce(rows []Row, fields []tables.Field, batch *checked.Batch) []Row {
	rows = append(rows, make([]Row, batch.Len())...)
	for i := range rows {
		rows[i].ID = batch.Start + int64(i)
		rows[i].Number = uint32(rows[i].ID)
	}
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
