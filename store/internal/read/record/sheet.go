package record

// Sheet knows how a workbook shows the record that was read last. See the methods of Record with these names.
type Sheet interface {
	Shown(Layout) (*Record, error)
	FilledDown() *Record
	Indent(column int) int
}

// Layout is where a table stands on a sheet.
type Layout struct {
	// HeaderLine is the last row above the data.
	HeaderLine int
	// Roles has an entry for each column.
	Roles []Role
}

// Role is what a column is read as. It decides how much of a sheet's look counts.
type Role uint8

// The roles.
const (
	Unheaded Role = iota // a column with a blank header, which no field reads
	Unread               // any other column, unless a field gives it one of the roles below
	Name
	Date
	Count
	Distance
)

// IsStored reports whether the column holds a name, a date or an amount that is stored. It is false for a row's
// details, such as its time, receipt or money.
func (r Role) IsStored() bool { return r != Unheaded && r != Unread }

// IsAmount reports whether the column's values are added up.
func (r Role) IsAmount() bool { return r == Count || r == Distance }
