package dataset

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"

	"github.com/tally/tally/store/internal/columns"
)

// Field is one thing that a table takes from each record.
type Field struct {
	columns.Field
	// Column is where it is stored.
	Column string
	Type   Type
	Role   Role
	// Kind is the kind of name that it holds, if its Type is Name.
	Kind string
}

// Type says how a field is parsed, staged and stored.
type Type uint8

// The types. The first three are staged as text, and the rest as numbers.
const (
	// Name is a kiosk, flavor, runner or type, whose spellings are one name.
	Name Type = iota
	// Page is a page's code.
	Page
	// Free is text that seldom repeats.
	Free
	// Number is a whole number: a count, metres, cents or seconds.
	Number
	// Day is a cell.Day, stored as YYYY-MM-DD.
	Day
	// Clock is a second of the day, stored as HH:MM:SS.
	Clock
)

// IsText reports whether the type's values are staged as text.
func (t Type) IsText() bool { return t <= Free }

// Role is what a field means when the rows of two exports are compared.
type Role uint8

// The roles. A table has at most one field in each, but for Detail and Own.
const (
	// Detail is corrected by a later export, but does not tell rows apart.
	Detail Role = iota
	// Who is the kiosk or runner, and What the flavor, type or page.
	Who
	What
	HowMuch
	When
	// TimeMark and RefMark are a row's marks: its time, and its receipt or id.
	TimeMark
	RefMark
	// Own is a column that the user added to the table.
	Own
)

// MayBeLacked reports whether an export without the field can still be a version of one with it.
func (r Role) MayBeLacked() bool { return r == Detail || r >= TimeMark }

// IndexOf returns the place of the field that has a role, or -1.
func IndexOf(fields []Field, role Role) int {
	return slices.IndexFunc(fields, func(f Field) bool { return f.Role == role })
}

// ParseText returns a cell as a field of text stores it. An address is left for the caller.
func (f *Field) ParseText(b []byte) (string, error) {
	if f.Type == Name {
		return cell.Name(b)
	}
	s, err := cell.Text(b)
	if err == nil && s == "" && f.Type == Page {
		err = cell.ErrBlank
	}
	return s, err
}
