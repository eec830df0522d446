package input

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/internal/cell"
)

// Role is what a column is read as. It decides how much of a sheet's look counts.
type Role uint8

// The roles. Those from Name on are of columns whose values are stored.
const (
	// Unheaded is a column with a blank header, and Unread any other that no field reads.
	Unheaded Role = iota
	Unread
	Name
	Date
	Count
	Distance
)

// Layout is where a table stands on a sheet.
type Layout struct {
	// HeaderLine is the last row above the data.
	HeaderLine int
	// Roles has an entry for each column.
	Roles []Role
}

const continuesHint = "the row only continues merged cells: unmerge them if it counts again"

// Shown returns a row of data as its sheet shows it: merged cells are filled,
// and number formats applied. It returns nil for the lower half of a header. A
// record of any other format is returned as it is. Shown must be called before
// the next call to Next, and its result is valid until then.
func (r *Record) Shown(layout Layout) (*Record, error) {
	if r.sheet == nil {
		return r, nil
	}
	return r.sheet.show(layout)
}

// FilledDown returns a copy of the current row in which cells that are merged
// with those above have their text, or nil if there are none.
func (r *Record) FilledDown() (filled *Record) {
	for column := 0; r.sheet != nil && column < len(r.sheet.covers.latest); column++ {
		if m := r.sheet.covers.at(r.Line, column); m != nil && m.column == column && len(r.Cell(column)) == 0 {
			if filled == nil {
				filled = r.Clone()
			}
			filled.Set(column, m.text, m.kind)
		}
	}
	return filled
}

func (s *sheetReader) show(layout Layout) (*Record, error) {
	r, shown := &s.record, &s.shown
	shown.reset(r.Line)
	shown.Cells, shown.Kinds = append(shown.Cells, r.Cells...), append(shown.Kinds, r.Kinds...)
	shown.Hint = ""
	above := s.continued(layout)
	if above != nil && above.firstRow <= layout.HeaderLine {
		return nil, nil
	}
	if above != nil && slices.Max(layout.Roles) >= Count {
		// Filling it could count one amount twice.
		shown.Hint = continuesHint
		return shown, nil
	}
	for column, role := range layout.Roles {
		c, from := s.cellAt(column), column
		if len(c.text) == 0 {
			m := s.covers.at(r.Line, column)
			// A value under one heading is not also the next one's: it is a label, such as a total's, that needed room.
			if m == nil || m.firstRow <= layout.HeaderLine || m.column != column && layout.Roles[m.column] != Unheaded {
				continue
			}
			c, from = m.sheetCell, m.column
		}
		if role >= Name && c.formula {
			uncomputed, err := s.isUncomputed(c, from)
			if err != nil {
				return nil, err
			}
			if uncomputed {
				c, shown.Hint = sheetCell{text: []byte(noResult), kind: NoValue}, noResultHint
			}
		}
		shown.Set(column, c.as(role), c.kind)
	}
	return shown, nil
}

// continued returns a range from above that reaches into a stored column, if the row has no value of its own in any.
func (s *sheetReader) continued(layout Layout) (from *mergedCell) {
	for column, role := range layout.Roles {
		if role < Name {
			continue
		}
		m := s.covers.at(s.record.Line, column)
		if len(s.record.Cell(column)) > 0 || m != nil && m.firstRow == s.record.Line {
			return nil
		}
		from = cmp.Or(from, m)
	}
	return from
}

// as returns the cell's text for a role.
func (c sheetCell) as(role Role) []byte {
	switch {
	case c.format != nil && role == Distance:
		return []byte(c.format.distance(string(c.text)))
	case c.format != nil && role == Name:
		return []byte(c.format.name(string(cell.Trim(c.text))))
	}
	return c.text
}
