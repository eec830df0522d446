package checked

import "github.com/tally/tally/store/internal/spool"

// Where writes the rows that are wanted to a spool, and returns them. They keep their lines.
func (r *Rows) Where(to *spool.Buffer, isWanted func(b *Batch, row int) bool) (*Rows, error) {
	w := NewWriter(to, r.Fields)
	values := make([]Value, len(r.Fields))
	for batch, err := range r.Batches(0) {
		if err != nil {
			return nil, err
		}
		for row := range batch.Len() {
			if !isWanted(batch, row) {
				continue
			}
			for i, f := range r.Fields {
				values[i] = Value{Number: batch.Columns[i].At(row)}
				if f.Type.IsText() {
					values[i].Text = []byte(batch.Columns[i].Text(f.Type, row))
				}
			}
			if err := w.Add(int(batch.Lines[row]), values); err != nil {
				return nil, err
			}
		}
	}
	return w.Close()
}
