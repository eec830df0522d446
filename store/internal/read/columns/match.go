package columns

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/record"
)

// headerMatch says how well one record serves as the header.
type headerMatch struct {
	line  int
	cells Header
	// headings has each of the cells taken apart. That of a column which --map has taken is zero, so it names no other
	// field.
	headings []Heading

	// named counts the fields that the cells name. namedFirmly leaves out those that only a weak header names.
	named, namedFirmly int
	// missing lists the fields that need a column and have none.
	missing []string
	// worded counts the missing fields for which a cell has a telling word, as "Total Qty" has for scoops.
	worded int
	// isDisbelieved is set if the record is a title or data, whatever it seems to name.
	isDisbelieved bool
}

// matchHeader tries a record as the header.
func matchHeader(r *record.Record, req *request) *headerMatch {
	m := &headerMatch{line: r.Line, cells: make(Header, len(r.Cells)), headings: make([]Heading, len(r.Cells))}
	// With --no-header the columns have no names, unless the format gives them some. Its record of names has line 0.
	if !req.options.NoHeader || r.Line == 0 {
		for column, text := range r.Cells {
			m.cells[column] = cell.Tidy(string(cell.Trim(text)))
			m.headings[column] = parseHeading(m.cells[column])
		}
	}
	for _, f := range req.shape.Fields {
		if req.spec(&f) == "" {
			continue
		}
		columns, _ := req.mappedColumns(m.cells, &f)
		for _, column := range columns {
			m.headings[column] = Heading{}
		}
	}
	for i := range req.shape.Fields {
		m.count(&req.shape.Fields[i], req)
	}
	m.countWorded(r, req)
	return m
}

// count notes whether the header names a field, or lacks it.
func (m *headerMatch) count(f *Field, req *request) {
	best := m.bestRank(f, req)
	if best == unnamed {
		if req.needsColumn(f) {
			m.missing = append(m.missing, f.Name)
		}
		return
	}
	// Any record that is long enough has a column #3, so that is no sign of a header.
	if isByNumber(req.spec(f)) {
		return
	}
	m.named++
	if best > weak {
		m.namedFirmly++
	}
}

// countWorded counts the missing fields that a word within a cell nominates. A row of data may have such words too, as
// in "Product A", so they do not count beside a value. Only under --across may a header have figures.
func (m *headerMatch) countWorded(r *record.Record, req *request) {
	if m.isComplete() {
		return
	}
	mayBeData := req.options.AcrossField == "" && r.Line > 0
	if mayBeData && holdsValue(r, req) {
		return
	}
	for _, name := range m.missing {
		if f := req.field(name); req.spec(f) == "" && slices.ContainsFunc(m.headings, f.isNominatedBy) {
			m.worded++
		}
	}
}

// bestRank returns how well the best of the cells names a field. Nothing beats a header that --map names.
func (m *headerMatch) bestRank(f *Field, req *request) rank {
	if columns, _ := req.mappedColumns(m.cells, f); columns != nil {
		return preferred
	}
	best := unnamed
	if req.spec(f) == "" && !req.isSet(f) {
		for _, h := range m.headings {
			best = max(best, f.rank(h))
		}
	}
	return best
}

// disbelieve makes the match count as one that names no field.
func (m *headerMatch) disbelieve(req *request) {
	m.isDisbelieved = true
	m.worded = 0
	m.named = 0
	m.namedFirmly = 0
	m.missing = req.neededFields()
}

// isComplete reports whether every field that needs a column has one. A nil match is not complete.
func (m *headerMatch) isComplete() bool { return m != nil && len(m.missing) == 0 }

// isCompleteByWords reports whether every field that needs a column has one, or has a word that nominates one.
func (m *headerMatch) isCompleteByWords() bool { return m != nil && m.worded == len(m.missing) }

// found counts the fields that the cells name or nominate.
func (m *headerMatch) found() int { return m.named + m.worded }

// isFaint reports whether the cells may name a field only by chance, as a row of data with a flavor called "Name" does.
func (m *headerMatch) isFaint() bool { return m.found() <= 1 && m.namedFirmly == 0 }

// beats reports whether m is a better header than another, which may be nil.
func (m *headerMatch) beats(other *headerMatch) bool {
	switch {
	case other == nil:
		return true
	case m.isComplete() != other.isComplete():
		return m.isComplete()
	case m.isCompleteByWords() != other.isCompleteByWords():
		return m.isCompleteByWords()
	case m.found() != other.found():
		return m.found() > other.found()
	case m.named != other.named:
		return m.named > other.named
	case m.namedFirmly != other.namedFirmly:
		return m.namedFirmly > other.namedFirmly
	}
	// If both lack a field, a message is of more use about a row of several cells than about the title above it.
	return !m.isComplete() && countFilled(other.cells) == 1 && countFilled(m.cells) > 1
}
