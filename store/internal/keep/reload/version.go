package reload

import (
	"cmp"
	"slices"
	"strings"
)

// Version is a file as a load saw it. The table tally_versions explains its fields.
type Version struct {
	ID, Source int64
	Load       int64 `db:"load_id"`
	FirstID    int64 `db:"first_id"`
	LastID     int64 `db:"last_id"`

	Path, Name string
	Scope
	Reading int64

	Size, Digest, Head int64
	LastLine           int64 `db:"last_line"`
	Unended            string

	Rows int64
	Span
	InOrder    bool  `db:"in_order"`
	IsLog      bool  `db:"is_log"`
	RowsDigest int64 `db:"rows_digest"`
	OnlyWho    int64 `db:"only_who"`
	FirstRow   int64 `db:"first_row"`
}

// IsUpgraded reports whether the file was read before format 9, which kept neither marks nor originals.
func (v *Version) IsUpgraded() bool { return v.Reading == 0 }

// HasPathOf reports whether two files came from one path. Standard input has none.
func (v *Version) HasPathOf(other *Version) bool { return v.Path != "" && v.Path == other.Path }

// Overwrites reports whether the file took the place of an earlier one: it has the same path and scope.
func (v *Version) Overwrites(earlier *Version) bool {
	return v.HasPathOf(earlier) && v.SameScope(earlier.Scope)
}

// IsToldApartFrom reports whether two files have different names for their sources, or scopes that exclude each other.
func (v *Version) IsToldApartFrom(other *Version) bool {
	return v.Name != "" && other.Name != "" && v.Name != other.Name || v.Excludes(other.Scope)
}

// Scope is the flags that choose a file's rows or name them: --set and --where, a line each, and --sheet.
type Scope struct{ Sets, Filters, Sheet string }

// SameScope reports whether two scopes make the same of a file. One that names no sheet has read the only one that fits.
func (s Scope) SameScope(t Scope) bool {
	return s.Sets == t.Sets && s.Filters == t.Filters && cmp.Or(s.Sheet, t.Sheet) == cmp.Or(t.Sheet, s.Sheet)
}

// Excludes reports whether no row can be in both scopes, since their sheets differ or their filters contradict each other.
func (s Scope) Excludes(t Scope) bool {
	return cmp.Or(s.Sheet, t.Sheet) != cmp.Or(t.Sheet, s.Sheet) || s.rejectsAllOf(t) || t.rejectsAllOf(s)
}

// rejectsAllOf reports whether, for some column, s rejects each of the values that t asks for.
func (s Scope) rejectsAllOf(t Scope) bool {
	ours, theirs := s.conditions(), t.conditions()
	for test, wanted := range theirs {
		column, operator := test[:len(test)-1], test[len(test)-1:]
		isRejected := func(value string) bool {
			isOther := operator == "=" && ours[test] != nil && ours[column+"~"] == nil && !slices.Contains(ours[test], value)
			return isOther || slices.Contains(ours[column+"!"+operator], value)
		}
		isAllThatTheyAsk := !strings.HasSuffix(column, "!") && (theirs[column+"="] == nil || theirs[column+"~"] == nil)
		if isAllThatTheyAsk && !slices.ContainsFunc(wanted, func(value string) bool { return !isRejected(value) }) {
			return true
		}
	}
	return false
}

// conditions returns the filters' values by their column and operator, such as "till!=".
func (s Scope) conditions() map[string][]string {
	values := map[string][]string{}
	for line := range strings.Lines(s.Filters) {
		end := strings.IndexAny(line, "=~") + 1
		values[line[:end]] = append(values[line[:end]], line[end:])
	}
	return values
}
