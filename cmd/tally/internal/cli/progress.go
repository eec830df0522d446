package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/clipperhouse/displaywidth"

	"github.com/tally/tally/cmd/tally/internal/render"
)

// progress is a bar on one line of the terminal. A short load never shows it.
type progress struct {
	*app
	width int // 0 if there is to be no bar
	due   time.Time
	shown bool
}

func (a *app) newProgress() *progress {
	p := &progress{app: a, due: a.Now().Add(400 * time.Millisecond)}
	if !a.quiet && a.Getenv("TERM") != "dumb" {
		p.width = a.terminal(a.Stderr).Width
	}
	return p
}

func (p *progress) update(step string, done, total int64) {
	if p.width == 0 || total <= 0 || p.Now().Before(p.due) {
		return
	}
	p.due, p.shown = p.Now().Add(100*time.Millisecond), true
	length := min(30, p.width/3)
	filled := int(int64(length) * min(done, total) / total)
	line := fmt.Sprintf("%s%s %3d%% %s", strings.Repeat("█", filled), strings.Repeat("░", length-filled), 100*done/total, render.Visible(step))
	// A line that wrapped could not be drawn over.
	fmt.Fprint(p.Stderr, "\r"+displaywidth.TruncateString(line, p.width-1, "…")+"\x1b[K")
}

func (p *progress) clear() {
	if p.shown {
		fmt.Fprint(p.Stderr, "\r\x1b[K")
		p.shown = false
	}
}
