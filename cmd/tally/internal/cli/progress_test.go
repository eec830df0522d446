package cli

import (
	"strings"
	"testing"
	"time"
)

// progressOn returns a bar on a terminal of some width, which draws into out and reads the time from now.
func progressOn(width int, out *strings.Builder, now *time.Time) *progress {
	bar := newProgress(Env{Stderr: out, Now: func() time.Time { return *now }}, false)
	bar.width = width
	return bar
}

func TestProgressWaitsAndThenDrawsTenTimesASecond(t *testing.T) {
	var out strings.Builder
	var now time.Time
	bar := progressOn(80, &out, &now)
	for _, step := range []struct {
		after    time.Duration
		drawings int
	}{{399, 0}, {400, 1}, {499, 1}, {500, 2}} {
		now = time.Time{}.Add(step.after * time.Millisecond)
		bar.update("reading", 1, 2)
		if got := strings.Count(out.String(), "50% reading"); got != step.drawings {
			t.Errorf("after %d ms there are %d drawings, want %d", step.after, got, step.drawings)
		}
	}
}

func TestProgressLeavesRoomForItsStep(t *testing.T) {
	for width, want := range map[int]int{89: 29, 90: 30, 93: 30} {
		var out strings.Builder
		var now time.Time
		bar := progressOn(width, &out, &now)
		now = now.Add(time.Second)
		bar.update("reading", 1, 1)
		if got := strings.Count(out.String(), "█"); got != want {
			t.Errorf("in %d columns the bar is %d long, want %d", width, got, want)
		}
	}
}
