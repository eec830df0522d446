package columns

// Options are what the user's flags say about a file's columns.
type Options struct {
	// Map gives a field's columns, by the field's name, as HEADER, #3 or A+B.
	Map map[string]string
	// Set gives a field a constant, by the field's name. An empty one means that the field is not to be read.
	Set map[string]string
	// Range names a field whose entry in Map is FIRST..LAST, as --across gives it.
	Range string
	// Where picks the records to keep, and Refunds those whose amounts are to be negative.
	Where, Refunds []Condition
	// Fill names the columns whose blanks repeat the cell above.
	Fill []string
	// NoHeader is set if the first record is data.
	NoHeader bool
	// Sheet names the one sheet to read.
	Sheet string
}

// Condition picks the records whose cell in a column is, or is not, a value. Letter case makes no difference.
type Condition struct {
	Column, Value string
	Negated       bool
	// Holds is set if the value need only be a part of the cell.
	Holds bool
}
