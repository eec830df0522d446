package cli

import (
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/show"
)

// usualTerminalWidth is for a terminal that does not tell its own.
const usualTerminalWidth = 80

// Env is the world outside a command.
type Env struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string
	Now            func() time.Time
}

// terminalOf describes the terminal behind a stream, if there is one.
func (e Env) terminalOf(stream io.Writer) show.Terminal {
	file, ok := stream.(*os.File)
	if !ok || !isTerminal(file) {
		return show.Terminal{}
	}
	width, _, _ := term.GetSize(int(file.Fd()))
	if width <= 0 {
		width = usualTerminalWidth
	}
	return show.Terminal{Width: width, Colour: e.Getenv("NO_COLOR") == "" && e.takesEscapes(file)}
}

// takesEscapes reports whether a terminal can change its colours and draw over a line.
func (e Env) takesEscapes(terminal *os.File) bool {
	return e.Getenv("TERM") != "dumb" && enableEscapes(terminal)
}

// pipedInput returns standard input, unless reading it would wait for the keyboard.
func (e Env) pipedInput() (io.Reader, error) {
	if file, ok := e.Stdin.(*os.File); ok && isTerminal(file) {
		return nil, option.Usage("nothing to read: standard input is a terminal", "name a file, or pipe one in")
	}
	return e.Stdin, nil
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
