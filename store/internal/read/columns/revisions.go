package columns

// Revisions say in what a file's rows differ from those that a database in format 9 would hold for it, so much that
// the two cannot be compared. The zero value is a file whose rows can be.
type Revisions struct {
	// Code is the first code in a column that has given way to one of words, or "". CodeField is that column's field.
	Code, CodeField string
	// JoinsDate is set if the date is spread over several columns.
	JoinsDate bool
	// KeepsRefunds is set if refunded items are not subtracted, since the quantity is mapped.
	KeepsRefunds bool
}
