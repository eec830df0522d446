package render_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/cmd/tally/internal/render"
)

// bodyOf returns a dashboard without its style sheet.
func bodyOf(t *testing.T, d render.Dashboard) string {
	t.Helper()
	var out strings.Builder
	if err := d.Write(&out); err != nil {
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

// dashboardOf has a text wherever text can go.
func dashboardOf(text string) render.Dashboard {
	texts := []string{text}
	ranking := tableOf(text)
	ranking.Chart.Caption = text
	return render.Dashboard{
		Title: text, Notes: texts, Alerts: texts,
		Freshness: render.Freshness{Headline: text, Logs: []render.Fact{{Name: text, Text: text}}, Warnings: texts, Loaded: text},
		Totals:    []render.Total{{Title: text, Scope: text, Amount: text, Unit: text, Change: text, Notes: texts}},
		Trends:    []render.Trend{{Title: text, Points: []render.Point{{Label: text, Tip: text, Value: 1}}}},
		Rankings:  []*render.Table{ranking},
	}
}

func TestDashboardOrder(t *testing.T) {
	d := dashboardOf("x")
	want := []string{"alerts", "freshness", "totals", "trends", "rankings"}
	const parts = `<(?:section|div) id="(\w+)"`
	if got := found(parts, bodyOf(t, d)); !slices.Equal(got, want) {
		t.Errorf("the parts are %v", got)
	}
	d.Alerts = nil
	if got := found(parts, bodyOf(t, d)); !slices.Equal(got, want[1:]) {
		t.Errorf("with no alerts, the parts are %v", got)
	}
}

func TestDashboardTextStaysText(t *testing.T) {
	body := bodyOf(t, dashboardOf("\"><img src=x>\u202e"))
	if strings.Contains(body, "<img") || strings.Contains(body, "\u202e") || !strings.Contains(body, "&lt;img src=x&gt;") {
		t.Error(body)
	}
}

func TestAGapIsNotAZero(t *testing.T) {
	points := []render.Point{{Value: 8}, {Missing: true}, {Value: 0}, {Value: -2}, {Value: 4, Partial: true}}
	body := bodyOf(t, render.Dashboard{Trends: []render.Trend{{Whole: true, Points: points}}})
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
		body := bodyOf(t, render.Dashboard{Trends: []render.Trend{{Whole: c.whole, Points: []render.Point{{Value: c.highest}}}}})
		if got := strings.Join(found(`dy=".35em">([^<]*)`, body), " "); got != c.want {
			t.Errorf("up to %v: %s", c.highest, got)
		}
	}
}

func TestAFigureAppearsOnceWithItsBar(t *testing.T) {
	page := written(t, "html", tableOf("Mint"), render.Terminal{})
	if strings.Count(page, "12,345") != 1 || !strings.Contains(page, `<tr><td>Mint</td><td class="n">-12,345</td><td class="bar"><svg`) {
		t.Error(page)
	}
}

func TestLongRankingsFold(t *testing.T) {
	table := tableOf("a", "b", "c")
	table.Fold = 1
	body := bodyOf(t, render.Dashboard{Rankings: []*render.Table{table}})
	if got := found(`<tr class="more"><td>(\w)`, body); !slices.Equal(got, []string{"b", "c"}) || !strings.Contains(body, "<summary>2 more") {
		t.Error(body)
	}
}

func TestDashboardReportsAFullDisk(t *testing.T) {
	d := dashboardOf("x")
	if err := d.Write(fullDisk{}); !errors.Is(err, errFull) {
		t.Error(err)
	}
}
