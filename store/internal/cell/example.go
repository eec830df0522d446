package cell

// Example is a cell kept to be named in a message. Its zero value is no cell.
type Example struct {
	Line int
	Text string
}

// Found reports whether e holds a cell.
func (e Example) Found() bool { return e.Line > 0 }

// KeepFirst makes a cell the example, unless there is one already.
func (e *Example) KeepFirst(line int, text []byte) {
	if !e.Found() {
		*e = Example{line, string(text)}
	}
}
