package columns

import (
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/record"
)

// Options are what the user's flags say about a file's columns.
type Options struct {
	// Map gives a field's columns, by the field's name, as HEADER, #3, A+B or A|B.
	Map map[string]string
	// Set gives a field a constant, by the field's name. An empty one means that the field is not to be read.
	Set map[string]string
	// AcrossField names the field that the columns of --across hold, or is empty. Its entry in Map is FIRST..LAST.
	AcrossField string
	// Where picks the records to keep, and Refunds those whose amounts are to be negative.
	Where, Refunds []Condition
	// Fill names the columns whose blanks repeat the cell above.
	Fill []string
	// Sales are the flags that only a till's export takes.
	Sales SalesOptions
	// StopAt is the first cell of the record above which the table ends, or "".
	StopAt string
	// NoHeader is set if the first record is data.
	NoHeader bool
	// Unrevised is set if the columns must be chosen as in format 9, so that the rows match the stored ones.
	Unrevised bool
	// Sheet names the one sheet to read.
	Sheet string
}

// stopsAt reports whether the table ends above a record.
func (o *Options) stopsAt(r *record.Record) bool {
	return o.StopAt != "" && strings.EqualFold(string(cell.Trim(r.Cell(0))), o.StopAt)
}

// Condition picks the records whose cell in a column is, or is not, a value. Letter case makes no difference.
type Condition struct {
	Column, Value string
	Negated       bool
	// Holds is set if the value need only be a part of the cell.
	Holds bool
}
