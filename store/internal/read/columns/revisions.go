package columns

// Revisions say where a file's columns are chosen otherwise than they were for a database in format 9. After any such
// change, its rows would not match those that are stored from its earlier versions. The zero value is no change.
type Revisions struct {
	// CodeField names the field for which a column of words is read in place of one of codes, and Code is the first of
	// those codes. Both are empty if there is no such field.
	Code, CodeField string
	// JoinsDate is set if the date is spread over several columns.
	JoinsDate bool
	// KeepsRefunds is set if refunded items are not subtracted, since the quantity is mapped.
	KeepsRefunds bool
	// FindsStatuses is set if a column with an unknown header marks voids, in rows that have no identifiers.
	FindsStatuses bool
	// SkipsOwnersTotals is set if a subtotal has its label in the place of a kiosk or runner.
	SkipsOwnersTotals bool
}
