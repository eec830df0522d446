package columns

import "github.com/tally/tally/store/internal/input"

// shownReader yields a sheet's rows of data as the sheet shows them. Titles,
// headers and blank rows stay as they are stored, so a merged one is still one cell.
type shownReader struct {
	input.Reader
	table  *Table
	layout input.Layout
}

// openShown starts at the first record of the table's view.
func (t *Table) openShown() (input.Reader, error) {
	reader, err := t.View.Open()
	if err != nil || t.View.Sheet == "" {
		return reader, err
	}
	return &shownReader{reader, t, input.Layout{HeaderLine: t.skip, Roles: t.roles()}}, nil
}

func (t *Table) roles() []input.Role {
	roles := make([]input.Role, len(t.Header))
	for column, name := range t.Header {
		if name != "" || t.HeaderRow == nil {
			roles[column] = input.Unread
		}
	}
	for i, f := range t.matcher.Fields {
		for _, column := range t.Sources[i].Columns {
			roles[column] = f.role()
		}
	}
	return roles
}

func (s *shownReader) Next() (*input.Record, error) {
	for {
		r, err := s.Reader.Next()
		if err != nil || r.Line <= s.table.skip || isBlank(r) || s.table.isNote(r) || s.table.isHeader(r) {
			return r, err
		}
		if r, err := r.Shown(s.layout); r != nil || err != nil {
			return r, err
		}
	}
}
