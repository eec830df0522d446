package dashboard

import (
	"errors"
	"regexp"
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
	sources := []SourceStatus{
		{Table: "sales", Standings: []store.Standing{{Source: name, Name: name, State: store.StateStale}}},
	}
	selection := store.Selection{Period: "last-week", Kiosks: []string{"Park", name}}
	body := bodyOf(t, pageOf(t, "sales", file, Options{Title: name, Sources: sources}, selection))
	if strings.Contains(body, "<img") || strings.Contains(body, "\u202e") {
		t.Errorf("a name is not escaped in:\n%s", body)
	}
	if !strings.Contains(body, "&lt;img src=x&gt;") {
		t.Errorf("a name is missing from:\n%s", body)
	}
}

func TestBusyHoursAreBrief(t *testing.T) {
	for n, want := range map[float64]string{
		999: "999", 1000: "1.0k",
		1250.5: "1.3k",
		9949:   "9.9k", 9950: "10k",
		999_499: "999k", 999_500: "1.0M",
	} {
		if got := briefCount(n); got != want {
			t.Errorf("%v is %s, want %s", n, got, want)
		}
	}
}

func TestOverTwelveHoursAreTooLongForAPhone(t *testing.T) {
	for hours, want := range map[int]bool{12: false, 13: true} {
		body := bodyOf(t, &Page{Parts: []*part{{Hours: &hourGrid{Hours: make([]int, hours)}}}})
		if isLong := strings.Contains(body, `<table class="long">`); isLong != want {
			t.Errorf("%d hours give:\n%s", hours, body)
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
