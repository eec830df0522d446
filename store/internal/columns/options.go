package columns

import "github.com/tally/tally/store/internal/cell"

// Options are what the user said about a file's columns.
type Options struct {
	// Map gives a field's column as HEADER, #3 or A+B. Set gives its constant.
	Map, Set map[string]string
	Where    []Condition
	// Refunds picks the rows whose amounts are to be negative.
	Refunds []Condition
	// Fill names the columns whose blanks repeat the cell above.
	Fill     []string
	NoHeader bool
	Sheet    string
	// Unit is the unit given for all distances, or 0.
	Unit cell.Unit
}

// Condition keeps the rows whose cell in a column is, or is not, a value.
type Condition struct {
	Column, Value string
	Negated       bool
	// Holds is set if the cell need only hold the value.
	Holds bool
}
