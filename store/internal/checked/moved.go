package checked

// Word is Entry.
//
//go:fix inline
type Word = Entry

// Keep is Filter.
//
//go:fix inline
func (b *Batch) Keep(wanted func(position int64) bool) (*Batch, []int64) { return b.Filter(wanted) }
