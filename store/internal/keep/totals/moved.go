package totals

import "github.com/tally/tally/store/internal/db"

//go:fix inline
type Reader = Snapshot

//go:fix inline
type Seen = Listener

//go:fix inline
func NewReader(t *db.Tx) *Snapshot { return NewSnapshot(t) }

//go:fix inline
func Naming(kind string) (*Log, int) { return FindKind(kind) }

//go:fix inline
func (l *Log) Fold(t *db.Tx, s State, listen Listener) error { return TakeInEdits(t, l, s, listen) }

//go:fix inline
func (l *Log) Resum(t *db.Tx, listen Listener) error { return SumAgain(t, l, listen) }

//go:fix inline
func (l *Log) Around(t *db.Tx, condition string, edit func() error, listen Listener) error {
	return SumAround(t, l, condition, edit, listen)
}

//go:fix inline
func (l *Log) Verify(t *db.Tx, s State) ([]string, error) { return Verify(t, l, s) }
