package store

import (
	"fmt"

	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/stage"
)

// insert appends a batch to a log's table.
func insert(t tx, set *dataset.Set, load int64, b *stage.Batch) error {
	args := make([]any, 0, 5*len(b.Rows))
	for _, row := range b.Rows {
		var amount any
		if row.Amount != stage.Unknown {
			amount = int64(row.Amount)
		}
		args = append(args, b.Words[0][row.Texts[0]], orNull(b.Words[1][row.Texts[1]]), amount, orNull(row.Day.String()), load)
	}
	_, err := t.changeRows(fmt.Sprintf("INSERT INTO %s (%s, %s, %s, date, load_id) %%s",
		set.Table, set.Texts[0].Name, set.Texts[1].Name, set.Amount.Name), 5, args)
	return err
}
