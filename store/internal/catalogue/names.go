package catalogue

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
)

// Use is a spelling, and how many more rows have it.
type Use struct {
	Kind, Name string
	Rows       int64
	// ByHand is set if no load brought any of them.
	ByHand bool
}

// CountUses adds to the rows of spellings. One that no row or list has any more is forgotten.
func CountUses(t *db.Tx, uses []Use) error {
	// In the table's own order, each of its pages is written once.
	slices.SortFunc(uses, func(a, b Use) int { return cmp.Or(strings.Compare(a.Kind, b.Kind), strings.Compare(a.Name, b.Name)) })
	const statement = "INSERT OR FAIL INTO names " + db.Rows + " ON CONFLICT DO UPDATE SET rows = rows + excluded.rows"
	_, err := db.BulkEach(t, statement, uses, func(row []db.Value, u Use) []db.Value {
		byHand := db.Int(0)
		if u.ByHand {
			byHand = db.Int(1)
		}
		return append(row, db.Str(u.Kind), db.Str(u.Name), db.Str(cell.Key(u.Name)), db.Int(u.Rows), byHand, db.Int(0))
	})
	return err
}
