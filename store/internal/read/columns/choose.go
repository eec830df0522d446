package columns

import (
	"bytes"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/input"
)

// This file gives each field its column, once the header is known and the rows below it can bear the names out.

// chooseSources fills t.Origins, or says which fields have no column, or which has several.
func (t *Table) chooseSources(c candidate) error {
	var missing []string
	for _, f := range t.Fields {
		var s Origin
		columns, isChoice := t.mapped(t.Header, f)
		switch {
		case t.isSet(f):
			s = Origin{Constant: []byte(t.Set[f.Name]), Flagged: true}
		case isChoice && len(columns) > 1:
			return t.SeveralColumns(f.Name, columns)
		case t.Map[f.Name] != "":
			s = Origin{Columns: columns, Flagged: true}
		default:
			s.Columns = t.best(f)
		}
		if t.needsColumn(f) && (s.Columns == nil || slices.Contains(c.missing, f.Name)) {
			missing = append(missing, f.Name)
		}
		t.Origins = append(t.Origins, s)
	}
	if missing != nil {
		return t.noColumn(c, missing)
	}
	for i, f := range t.Fields {
		if err := t.settle(f, &t.Origins[i]); err != nil {
			return err
		}
	}
	return nil
}

// best returns the columns of the highest rank for a field. A weak header counts only if its first value fits. A part
// of a JSON value counts only if no other column does, and never for a field that is mere optional text.
func (t *Table) best(f Field) (columns []int) {
	top, firstPart := rank(1), len(t.Header)-t.View.Parts
	for column, h := range t.headings {
		if column == firstPart && (columns != nil || f.Optional && f.Fits == nil) {
			break
		}
		r := f.rank(h)
		if r < top {
			continue
		}
		if values := t.Values(column); r <= weak && f.Fits != nil && values != nil && !f.Fits(values[0]) {
			continue
		}
		if r > top {
			top, columns = r, nil
		}
		columns = append(columns, column)
	}
	return columns
}

// settle leaves a field that no flag gives with one column at most.
func (t *Table) settle(f Field, s *Origin) (err error) {
	if f.Choose != nil && !s.Flagged {
		columns := s.Columns
		s.Columns = nil
		s.Columns, err = f.Choose(t, columns)
	}
	if columns := s.Columns; err == nil && len(columns) > 1 && !s.Flagged {
		fullest := slices.MaxFunc(columns, func(a, b int) int { return len(t.Values(a)) - len(t.Values(b)) })
		s.Columns, s.twins = []int{fullest}, columns
		for i := 0; i < len(t.Sample) && err == nil; i++ {
			err = t.checkTwins(t.Sample[i], f.Name, s)
		}
	}
	if len(s.Columns) > 0 {
		s.Note = t.Note(s.Columns[0])
	}
	return err
}

// checkTwins asks which column to take if a row has another value in one that was as good.
func (t *Table) checkTwins(r *input.Record, field string, s *Origin) error {
	for _, twin := range s.twins {
		if a, b := s.Text(r), cell.Trim(r.Cell(twin)); !cell.IsMissing(b) && !bytes.EqualFold(a, b) && !areEqualNumbers(a, b) {
			return t.SeveralColumns(field, s.twins)
		}
	}
	return nil
}

func areEqualNumbers(a, b []byte) bool {
	x, errX := new(cell.Numbers).Read(0, a, false)
	y, errY := new(cell.Numbers).Read(0, b, false)
	return errX == nil && errY == nil && x == y
}
