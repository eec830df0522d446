package show

// Terminal describes where the output goes. Its zero value is a file or a pipe.
type Terminal struct {
	// Width is the number of columns, and is 0 only if there is no terminal.
	Width  int
	Colour bool
}

// Exists reports whether the output goes to a terminal.
func (t Terminal) Exists() bool { return t.Width > 0 }

// style is a look of text, as its ANSI code.
type style string

const (
	bold  style = "1"
	faint style = "2"
	red   style = "31"
	cyan  style = "36"
)

// paint returns text in a style, if the terminal shows colours.
func (t Terminal) paint(s style, text string) string {
	if !t.Colour || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}
