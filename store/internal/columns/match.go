package columns

import (
	"slices"

	"github.com/tally/tally/store/internal/input"
)

// matcher tries rows as the header.
type matcher struct {
	Shape
	Options
	vocabularies []vocabulary
}

func newMatcher(shape Shape, options Options) *matcher {
	m := &matcher{Shape: shape, Options: options}
	for _, f := range shape.Fields {
		m.vocabularies = append(m.vocabularies, f.vocabulary())
	}
	return m
}

func (m *matcher) isSet(f Field) bool {
	_, ok := m.Set[f.Name]
	return ok
}

func (m *matcher) isMapped(f Field) bool {
	_, ok := m.Map[f.Name]
	return ok
}

// needsColumn reports whether the load fails unless the file has a column for a field.
func (m *matcher) needsColumn(f Field) bool { return !m.isSet(f) && (m.isMapped(f) || !f.Optional) }

// needsNames reports whether the header must name a field for the load to work.
func (m *matcher) needsNames() bool {
	return slices.ContainsFunc(m.Fields, func(f Field) bool { return m.needsColumn(f) && !isPositional(m.Map[f.Name]) })
}

// required returns the fields that are neither optional nor set.
func (m *matcher) required() (names []string) {
	for _, f := range m.Fields {
		if !m.isSet(f) && !f.Optional {
			names = append(names, f.Name)
		}
	}
	return names
}

// match is how well one row serves as the header.
type match struct {
	line   int
	header []string
	// choices holds, by field, the equally good ways to fill it: each the
	// columns to join.
	choices [][][]int
	isWeak  []bool // by field: its choices are Weak headers
	named   int    // fields that a cell of the row names
	missing int    // fields that need a column and have none
}

func (m *matcher) match(r *input.Record) *match {
	found := &match{line: r.Line, choices: make([][][]int, len(m.Fields)), isWeak: make([]bool, len(m.Fields))}
	if m.NoHeader {
		found.header = make([]string, len(r.Cells))
	} else {
		found.header = headerOf(r)
	}
	for i, f := range m.Fields {
		if m.isMapped(f) {
			found.choices[i] = joined(found.header, m.Map[f.Name])
		}
	}
	headings := m.headings(found)
	for i, f := range m.Fields {
		if m.isSet(f) {
			continue
		}
		if !m.isMapped(f) {
			var top rank
			found.choices[i], top = best(headings, func(_ int, h heading) rank { return m.vocabularies[i].rank(h) })
			found.isWeak[i] = top > 0 && top <= weak
		}
		if len(found.choices[i]) == 0 && m.needsColumn(f) {
			found.missing++
		} else if len(found.choices[i]) > 0 && !isPositional(m.Map[f.Name]) {
			found.named++
		}
	}
	return found
}

// matchParts is match for a header that ends in some input.View.Parts. A part fills a field
// only if no other column does, and never a field that is mere optional text.
func (m *matcher) matchParts(r *input.Record, parts int) *match {
	found := m.match(r)
	if parts == 0 {
		return found
	}
	own := m.match(&input.Record{Cells: r.Cells[:len(r.Cells)-parts]})
	for i, f := range m.Fields {
		if !m.isMapped(f) && (own.choices[i] != nil || f.Optional && f.Fits == nil) {
			found.choices[i], found.isWeak[i] = own.choices[i], own.isWeak[i]
		}
	}
	return found
}

// best returns the columns of the highest rank, if that is above 0.
func best(headings []heading, rankOf func(column int, h heading) rank) (choices [][]int, top rank) {
	for column, h := range headings {
		r := rankOf(column, h)
		if r > top {
			top, choices = r, nil
		}
		if r == top && r > 0 {
			choices = append(choices, []int{column})
		}
	}
	return choices, top
}

// headings returns a header taken apart, without the columns that --map has taken.
func (m *matcher) headings(found *match) []heading {
	headings := make([]heading, len(found.header))
	for column, text := range found.header {
		headings[column] = parseHeading(text)
	}
	for i, f := range m.Fields {
		if m.isMapped(f) {
			for _, column := range slices.Concat(found.choices[i]...) {
				headings[column] = heading{}
			}
		}
	}
	return headings
}

// isCore reports whether flags and core headers give every required field a column.
func (m *matcher) isCore(found *match) bool {
	headings := m.headings(found)
	for i, f := range m.Fields {
		isNamed := slices.ContainsFunc(headings, func(h heading) bool { return m.vocabularies[i].coreRank(h) > 0 })
		if !f.Optional && !m.isSet(f) && !m.isMapped(f) && !isNamed {
			return false
		}
	}
	return true
}
