package columns

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/input"
)

// matcher tries rows as the header.
type matcher struct {
	Shape
	Options
}

func (m *matcher) isSet(f Field) bool {
	_, ok := m.Set[f.Name]
	return ok
}

// needsColumn reports whether the load fails unless the file has a column for a field.
func (m *matcher) needsColumn(f Field) bool {
	return !m.isSet(f) && (m.Map[f.Name] != "" || !f.Optional)
}

// needsNames reports whether the header must name a field for the load to work.
func (m *matcher) needsNames() bool {
	return slices.ContainsFunc(m.Fields, func(f Field) bool { return m.needsColumn(f) && !isPositional(m.Map[f.Name]) })
}

// match is how well one row serves as the header.
type match struct {
	line   int
	header []string
	// headings is the header taken apart, without the columns that --map has taken.
	headings []heading
	// named counts the fields that a cell names, and firm those of them that are not named weakly.
	named, firm int
	// missing lists the fields that need a column and have none.
	missing []string
}

func (m *matcher) match(r *input.Record) *match {
	found := &match{line: r.Line, header: make([]string, len(r.Cells)), headings: make([]heading, len(r.Cells))}
	for column := 0; column < len(r.Cells) && (!m.NoHeader || r.Line == 0); column++ {
		found.header[column] = cell.Tidy(string(cell.Trim(r.Cells[column])))
		found.headings[column] = parseHeading(found.header[column])
	}
	ranks := make([]rank, len(m.Fields))
	for i, f := range m.Fields {
		columns, _ := m.mapped(found.header, f)
		for _, column := range columns {
			found.headings[column], ranks[i] = heading{}, preferred
		}
	}
	for i, f := range m.Fields {
		spec := m.Map[f.Name]
		for column := 0; column < len(r.Cells) && spec == "" && !m.isSet(f); column++ {
			ranks[i] = max(ranks[i], f.rank(found.headings[column]))
		}
		switch {
		case ranks[i] == 0 && m.needsColumn(f):
			found.missing = append(found.missing, f.Name)
		case ranks[i] > weak && !isPositional(spec):
			found.firm++
			found.named++
		case ranks[i] > 0 && spec == "":
			found.named++
		}
	}
	return found
}

func (c *match) isComplete() bool { return c != nil && len(c.missing) == 0 }

// beats reports whether c is the better header. Of two that both lack a field, one of several cells beats a lone title.
func (c *match) beats(other *match) bool {
	switch {
	case other == nil:
		return true
	case c.isComplete() != other.isComplete():
		return c.isComplete()
	case c.named != other.named:
		return c.named > other.named
	case c.firm != other.firm:
		return c.firm > other.firm
	}
	return !c.isComplete() && countFilled(other.header) == 1 && countFilled(c.header) > 1
}
