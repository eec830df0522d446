package tables

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/cell"
)

// Field is one thing that a table takes from each record.
type Field struct {
	// Name is what --map and --set call the field.
	Name string
	// Column is where the database stores it.
	Column string
	// Optional is set if a file may lack it.
	Optional bool
	Type     Type
	Role     Role
	// Kind is the kind of name that a field of the type Name holds: "kiosk", "flavor", "runner" or "type".
	Kind string
}

// OwnField returns the field of a column that the user added to a log.
func OwnField(column string) Field {
	return Field{Name: strings.ToLower(column), Column: column, Type: FreeText, Role: Own, Optional: true}
}

// IndexOf returns the index of the first field that has a role, or -1.
func IndexOf(fields []Field, role Role) int {
	return slices.IndexFunc(fields, func(f Field) bool { return f.Role == role })
}

// Type says how a field is parsed and stored.
type Type uint8

const (
	// Name is a kiosk, flavor, runner or type. All its spellings are one name.
	Name Type = iota
	// Page is a page's code.
	Page
	// FreeText is text that seldom repeats, such as a title or a receipt.
	FreeText
	// Number is a whole number: views, metres, cents or seconds.
	Number
	// Scoops is a number that may have three decimals. A checked row holds its thousandths.
	Scoops
	// Day is a cell.Day, stored as YYYY-MM-DD.
	Day
	// Clock is a second of the day, stored as HH:MM:SS.
	Clock
)

// IsText reports whether a checked row holds the type's values as text. It holds all others as numbers.
func (t Type) IsText() bool { return t == Name || t == Page || t == FreeText }

// Role is what a field means when the rows of two files are compared. A table has at most one field in each role,
// except for Detail and Own.
type Role uint8

const (
	// Detail is a field that a later version may correct, but that does not tell rows apart, such as revenue.
	Detail Role = iota
	// Who is the kiosk or runner.
	Who
	// What is the flavor, type or page.
	What
	// HowMuch is the scoops, distance or views.
	HowMuch
	// When is the date.
	When
	// TimeOfDay is one of a row's two identifiers.
	TimeOfDay
	// Reference is the other: a receipt, an activity's id or a visit's.
	Reference
	// Own is a column that the user added to the table.
	Own
)

// MayBeLacked reports whether two files can be versions of one export although only one has a field in this role.
func (r Role) MayBeLacked() bool { return r == Detail || r == TimeOfDay || r == Reference || r == Own }

// Figure returns a number of the field as people write it. Money is in whole units.
func (f *Field) Figure(number int64) string {
	if f.Column == "cents" {
		return cell.Decimal{Digits: number, Scale: 2}.String()
	}
	if f.Type == Scoops {
		return cell.NewDecimal(number, cell.ScoopPlaces).String()
	}
	return strconv.FormatInt(number, 10)
}
