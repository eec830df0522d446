package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/clipperhouse/displaywidth"
	"golang.org/x/term"

	"github.com/tally/tally/cmd/tally/internal/show"
)

// terminal describes the terminal behind a stream, if there is one.
func (a *app) terminal(stream io.Writer) show.Terminal {
	file, ok := stream.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return show.Terminal{}
	}
	width, _, _ := term.GetSize(int(file.Fd()))
	return show.Terminal{Width: cmp.Or(max(width, 0), 80), Colour: a.Getenv("NO_COLOR") == "" && a.takesEscapes(file)}
}

func (a *app) takesEscapes(terminal *os.File) bool {
	return a.Getenv("TERM") != "dumb" && enableEscapes(terminal)
}

// stdin returns standard input, unless reading it would wait for the keyboard.
func (a *app) stdin() (io.Reader, error) {
	if file, ok := a.Stdin.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return nil, usage("nothing to read: standard input is a terminal", "name a file, or pipe one in")
	}
	return a.Stdin, nil
}

// progress is a bar on one line of the terminal. A short load never shows it.
type progress struct {
	out io.Writer
	now func() time.Time
	// width is 0 if there is to be no bar.
	width int
	// due is the earliest time for the next drawing.
	due   time.Time
	shown bool
}

func (a *app) newProgress() *progress {
	p := &progress{out: a.Stderr, now: a.Now, due: a.Now().Add(400 * time.Millisecond)}
	if file, ok := a.Stderr.(*os.File); ok && !a.Quiet && a.takesEscapes(file) {
		p.width = a.terminal(file).Width
	}
	return p
}

func (p *progress) update(step string, done, total int64) {
	if p.width == 0 || total <= 0 || p.now().Before(p.due) {
		return
	}
	p.due = p.now().Add(100 * time.Millisecond)
	p.shown = true
	length := min(30, p.width/3)
	filled := int(int64(length) * min(done, total) / total)
	bar := strings.Repeat("█", filled) + strings.Repeat("░", length-filled)
	line := fmt.Sprintf("%s %3d%% %s", bar, 100*done/total, show.Visible(step))
	// A line that wrapped could not be drawn over.
	fmt.Fprint(p.out, "\r"+displaywidth.TruncateString(line, p.width-1, "…")+"\x1b[K")
}

func (p *progress) clear() {
	if p.shown {
		fmt.Fprint(p.out, "\r\x1b[K")
		p.shown = false
	}
}
