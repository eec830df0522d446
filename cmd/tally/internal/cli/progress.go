package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/clipperhouse/displaywidth"

	"github.com/tally/tally/cmd/tally/internal/show"
)

const (
	// progressDelay keeps a short load from flashing a bar.
	progressDelay = 400 * time.Millisecond
	// progressInterval is short enough to look smooth, and long enough to cost a load nothing.
	progressInterval = 100 * time.Millisecond
	// A bar takes up to a third of the line, and up to longestBar characters. The rest is for the name of the step.
	barOneIn   = 3
	longestBar = 30
)

const eraseToLineEnd = "\x1b[K"

// progress is a bar on one line of the terminal.
type progress struct {
	out io.Writer
	now func() time.Time
	// width is the terminal's, or 0 if there is to be no bar.
	width int
	// nextDrawing is the earliest time for the bar to be drawn again.
	nextDrawing time.Time
	isShown     bool
}

// newProgress returns a bar on standard error. It shows only on a terminal, and not if isQuiet is set.
func newProgress(env Env, isQuiet bool) *progress {
	p := &progress{out: env.Stderr, now: env.Now, nextDrawing: env.Now().Add(progressDelay)}
	if file, ok := env.Stderr.(*os.File); ok && !isQuiet && env.takesEscapes(file) {
		p.width = env.terminalOf(file).Width
	}
	return p
}

func (p *progress) update(step string, done, total int64) {
	if p.width == 0 || total <= 0 || p.now().Before(p.nextDrawing) {
		return
	}
	p.nextDrawing = p.now().Add(progressInterval)
	p.isShown = true
	length := min(longestBar, p.width/barOneIn)
	filled := int(int64(length) * min(done, total) / total)
	bar := strings.Repeat("█", filled) + strings.Repeat("░", length-filled)
	line := fmt.Sprintf("%s %3d%% %s", bar, 100*done/total, show.Visible(step))
	// A line that wrapped could not be drawn over.
	fmt.Fprint(p.out, "\r"+displaywidth.TruncateString(line, p.width-1, "…")+eraseToLineEnd)
}

func (p *progress) clear() {
	if p.isShown {
		fmt.Fprint(p.out, "\r"+eraseToLineEnd)
		p.isShown = false
	}
}
