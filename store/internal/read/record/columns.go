package record

// Columns gives the column of each name, from 0, for a format whose records name their own cells.
type Columns map[string]int

// Has reports whether a name has a column.
func (c Columns) Has(name string) bool {
	_, ok := c[name]
	return ok
}

// Add gives a name the next free column, unless it has one. It returns the name's column.
func (c Columns) Add(name string) int {
	if !c.Has(name) {
		c[name] = len(c)
	}
	return c[name]
}

// Names returns the names in the order of their columns.
func (c Columns) Names() []string {
	names := make([]string, len(c))
	for name, column := range c {
		names[column] = name
	}
	return names
}
