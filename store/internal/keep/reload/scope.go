package reload

import (
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
)

// Scope is the flags that choose a file's rows or name them. It is stored, so its form cannot change.
type Scope struct {
	// Sets has a line for each --set, and Filters one for each --where.
	Sets, Filters string
	Sheet         string
	// Site is the value of --site.
	Site string
}

// SameScope reports whether two scopes make the same of a file.
func (s Scope) SameScope(other Scope) bool {
	return s.Sets == other.Sets && s.Filters == other.Filters && !s.sheetDiffers(other) && !s.siteDiffers(other)
}

// Excludes reports whether no row can be in both scopes: their sheets or sites differ, or their filters contradict
// each other.
func (s Scope) Excludes(other Scope) bool {
	return s.sheetDiffers(other) || s.siteDiffers(other) || s.rejectsAllOf(other) || other.rejectsAllOf(s)
}

// sheetDiffers is false if either scope names no sheet, since the file then had only one that could be read.
func (s Scope) sheetDiffers(other Scope) bool {
	return s.Sheet != "" && other.Sheet != "" && s.Sheet != other.Sheet
}

// siteDiffers is false if either scope names no site, since its rows may then be of any.
func (s Scope) siteDiffers(other Scope) bool {
	return s.NamedSite() != "" && other.NamedSite() != "" && s.Site != other.Site
}

// NamedSite returns Site, or "" if that leaves it to each row.
func (s Scope) NamedSite() string {
	if s.Site == api.AutoSite {
		return ""
	}
	return s.Site
}

// rejectsAllOf reports whether, for some column, s rejects each of the values that other asks for.
func (s Scope) rejectsAllOf(other Scope) bool {
	rejecting := s.filters()
	for column, asked := range other.filters() {
		f := rejecting[column]
		// The values of = and ~ are alternatives, so a filter with both asks for more than either list.
		switch {
		case asked.equals != nil && asked.holds == nil && all(asked.equals, f.rejectsEqual):
			return true
		case asked.holds != nil && asked.equals == nil && all(asked.holds, f.rejectsHolding):
			return true
		}
	}
	return false
}

func all(values []string, passes func(string) bool) bool {
	return !slices.ContainsFunc(values, func(value string) bool { return !passes(value) })
}

// filter is what --where says of one column: the values after =, !=, ~ and !~.
type filter struct{ equals, differs, holds, lacks []string }

// rejectsEqual reports whether the filter leaves out a cell that is just some value.
func (f filter) rejectsEqual(value string) bool {
	asksForOthers := f.equals != nil && f.holds == nil && !slices.Contains(f.equals, value)
	return asksForOthers || slices.Contains(f.differs, value)
}

// rejectsHolding reports whether the filter leaves out every cell that holds some text.
func (f filter) rejectsHolding(text string) bool { return slices.Contains(f.lacks, text) }

// filters parses the scope's Filters, by column.
func (s Scope) filters() map[string]filter {
	filters := map[string]filter{}
	for line := range strings.Lines(s.Filters) {
		at := strings.IndexAny(line, "=~")
		column, isNegated := strings.CutSuffix(line[:at], "!")
		f, value := filters[column], line[at+1:]
		switch isEquality := line[at] == '='; {
		case isEquality && isNegated:
			f.differs = append(f.differs, value)
		case isEquality:
			f.equals = append(f.equals, value)
		case isNegated:
			f.lacks = append(f.lacks, value)
		default:
			f.holds = append(f.holds, value)
		}
		filters[column] = f
	}
	return filters
}
