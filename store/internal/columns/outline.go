package columns

import "strings"

// Outline says where a Table was found. It is small, so that a command can keep one for each of its files.
type Outline struct {
	Sheet     string
	Delimiter byte
	// HeaderLine is 0 unless the header is a row of the file.
	HeaderLine int
	// Sources says in words where each field comes from, and is empty for one that the file lacks.
	Sources []string
}

// Outline describes the table.
func (t *Table) Outline() *Outline {
	o := &Outline{Sheet: t.View.Sheet, Delimiter: t.View.Delimiter}
	if t.HeaderRow != nil {
		o.HeaderLine = t.HeaderRow.Line
	}
	for _, source := range t.Sources {
		var labels []string
		for _, column := range source.Columns {
			labels = append(labels, label(t.Header, column))
		}
		if source.Constant != nil {
			labels = []string{"--set"}
		}
		o.Sources = append(o.Sources, strings.Join(labels, " + "))
	}
	return o
}
