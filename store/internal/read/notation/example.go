package notation

// Example is a cell that is kept so that a message can name it. Its zero value is no cell.
type Example struct {
	Line int
	Text string
}

// Found reports whether e holds a cell.
func (e Example) Found() bool { return e.Line > 0 }

// KeepFirst makes a cell the example, unless there is one already or the line is NoLine.
func (e *Example) KeepFirst(line int, text []byte) {
	if !e.Found() && line != NoLine {
		*e = Example{Line: line, Text: string(text)}
	}
}

// A parser is told the line of each cell. These stand in for it where a cell is read outside a pass over its file.
const (
	// NoLine keeps a cell from becoming an Example, and so from proving anything about its column.
	NoLine = 0
	// anyLine lets a cell be proof, where no message will name its line.
	anyLine = 1
)
