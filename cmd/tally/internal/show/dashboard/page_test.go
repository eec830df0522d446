package dashboard

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/tally/tally/store"
)

// bodyOf returns a page's markup without its style sheet.
func bodyOf(t *testing.T, page *Page) string {
	t.Helper()
	var out strings.Builder
	if err := page.Write(&out); err != nil {
		t.Fatal(err)
	}
	_, body, _ := strings.Cut(out.String(), "<body>")
	return body
}

func drawn(t *testing.T, isWhole bool, points ...point) string {
	t.Helper()
	return bodyOf(t, &Page{Parts: []*part{{Totals: []total{{}}, Trend: newPlot("", points, isWhole)}}})
}

// found returns the first group of each match.
func found(pattern, text string) (groups []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}

func TestTextStaysText(t *testing.T) {
	const name = "'><img src=x>\u202e"
	file := strings.NewReplacer("Pier", name, "Lime", name).Replace(twoWeeks)
	stale := []Source{{"sales", []store.Standing{{Source: name, Name: name, State: store.StateStale}}}}
	page := pageOf(t, "sales", file, Options{Title: name, Sources: stale}, store.Selection{Period: "last-week", Kiosks: []string{"Park", name}})
	if body := bodyOf(t, page); strings.Contains(body, "<img") || strings.Contains(body, "\u202e") || !strings.Contains(body, "&lt;img src=x&gt;") {
		t.Error(body)
	}
}

func TestAGapIsNotAZero(t *testing.T) {
	body := drawn(t, true, point{value: 8, days: 1}, point{}, point{days: 1}, point{value: -2, days: 1}, point{value: 4, days: 1, isPartial: true})
	if got := found(`<rect class="([^"]+)" x=`, body); !slices.Equal(got, []string{"value", "gap", "value", "negative", "value partial"}) {
		t.Errorf("the columns are %q", got)
	}
	if got := found(`height="([\d.]+)%"><title>`, body); !slices.Equal(got, []string{"80.00", "100", "1.00", "20.00", "40.00"}) {
		t.Errorf("the heights are %v", got)
	}
}

func TestAxisLevelsAreRound(t *testing.T) {
	for _, c := range []struct {
		highest float64
		whole   bool
		want    string
	}{
		{0, true, "0 1"},
		{2, true, "0 1 2"},
		{0.7, false, "0.0 0.2 0.4 0.6 0.8"},
		{54, true, "0 20 40 60"},
		{12_345, true, "0 5,000 10,000 15,000"},
	} {
		body := drawn(t, c.whole, point{value: c.highest, days: 1})
		if got := strings.Join(found(`dy=".35em">([^<]*)`, body), " "); got != c.want {
			t.Errorf("up to %v: %s", c.highest, got)
		}
	}
}

func TestBusyHoursAreBrief(t *testing.T) {
	for n, want := range map[float64]string{999: "999", 1250.5: "1.3k", 9960: "10k", 999_499: "999k", 999_500: "1.0M"} {
		if got := brief(n); got != want {
			t.Errorf("%v is %s, want %s", n, got, want)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestAFullDiskIsAnError(t *testing.T) {
	if err := new(Page).Write(fullDisk{}); !errors.Is(err, syscall.ENOSPC) {
		t.Error(err)
	}
}
