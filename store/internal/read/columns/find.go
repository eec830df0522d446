package columns

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/input"
)

// Find returns the table of a shape in a file, or nil if the file is blank.
func Find(file *input.File, shape Shape, options Options) (*Table, error) {
	m := &matcher{shape, options}
	views, err := m.views(file)
	if err != nil {
		return nil, err
	}
	found, err := m.searchAll(views, file.Format)
	if len(found) == 0 || err != nil {
		return nil, err
	}
	switch complete := slices.DeleteFunc(slices.Clone(found), func(c candidate) bool { return !c.isComplete() }); {
	case len(complete) > 1:
		return nil, severalSheets(complete)
	case len(complete) == 1:
		return m.table(file, complete[0])
	case m.isList(file, found):
		return m.list(file, found[0])
	}
	return m.table(file, slices.MaxFunc(found, func(a, b candidate) int { return a.named - b.named }))
}

// Lacks counts the fields that need a column, and have none under the best header that a file holds.
func Lacks(file *input.File, shape Shape, options Options) (fields int, _ error) {
	m := &matcher{shape, options}
	views, err := m.views(file)
	if err != nil {
		return 0, err
	}
	found, err := m.searchAll(views, file.Format)
	fields = len(shape.Fields)
	for _, c := range found {
		fields = min(fields, len(c.missing))
	}
	return fields, err
}

// views returns the views of a file, or only the sheet that --sheet names.
func (m *matcher) views(file *input.File) ([]input.View, error) {
	views, err := file.Views()
	if err != nil || m.Sheet == "" || !slices.ContainsFunc(views, func(v input.View) bool { return v.Sheet != "" }) {
		return views, err
	}
	for _, view := range views {
		if cell.Key(view.Sheet) == cell.Key(m.Sheet) {
			return []input.View{view}, nil
		}
	}
	return nil, noSuchSheet(m.Sheet, views)
}

// searchAll returns the candidate of each view that is not blank. Of a CSV's delimiters it tries only
// as many as it takes, and hidden sheets only if no visible one has the table.
func (m *matcher) searchAll(views []input.View, format input.Format) (found []candidate, err error) {
	for _, view := range views {
		if view.Hidden && slices.ContainsFunc(found, func(c candidate) bool { return c.isComplete() && !c.view.Hidden }) {
			break
		}
		c, err := m.search(view)
		if err != nil {
			return nil, err
		}
		if c.match != nil && (!view.Hidden || c.isComplete() || len(found) == 0) {
			found = append(found, c)
		}
		if format == input.CSV && (c.isComplete() || !m.needsNames()) {
			break
		}
	}
	return found, nil
}

// isList reports whether the file can only be a list of the one required field.
func (m *matcher) isList(file *input.File, found []candidate) bool {
	c := found[0]
	required := slices.DeleteFunc(slices.Clone(m.Fields), func(f Field) bool { return !m.needsColumn(f) })
	if c.view.Named || len(m.Map) > 0 || len(required) != 1 || file.Format == input.XLSX && len(found) > 1 {
		return false
	}
	return m.Bare && c.ragged && (file.Format == input.CSV || len(c.header) == 1) || m.NoHeader && len(c.header) == 1
}

// list returns a view as a table with no header, whose first column is the one required field.
func (m *matcher) list(file *input.File, c candidate) (*Table, error) {
	m.NoHeader, m.Map = true, map[string]string{c.missing[0]: "#1"}
	if file.Format == input.CSV && m.Bare {
		c.view = file.WholeLines()
	}
	c, err := m.search(c.view)
	if err != nil {
		return nil, err
	}
	return m.table(file, c)
}
