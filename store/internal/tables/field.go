package tables

import (
	"slices"
)

// Field is one thing that a table takes from each record.
type Field struct {
	// Name is what --map and --set call it, and Column is where it is stored.
	Name, Column string
	// Optional is set if a file may lack it.
	Optional bool
	Type     Type
	Role     Role
	// Kind is the kind of name that it holds, if its Type is Name.
	Kind string
}

// Type says how a field is parsed and stored.
type Type uint8

// The types. The first three are held as text, and the rest as numbers.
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

// IsText reports whether the type's values are held as text.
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
	// TimeOfDay and Reference are a row's identifiers: its time, and its receipt or id.
	TimeOfDay
	Reference
	// Own is a column that the user added to the table.
	Own
)

// MayBeLacked reports whether an export without the field can still be a version of one with it.
func (r Role) MayBeLacked() bool { return r == Detail || r >= TimeOfDay }

// IndexOf returns the place of the field that has a role, or -1.
func IndexOf(fields []Field, role Role) int {
	return slices.IndexFunc(fields, func(f Field) bool { return f.Role == role })
}
