package dashboard

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestTrendFitsItsDays(t *testing.T) {
	for days, want := range map[int]string{
		62: "day", 63: "week",
		420: "week", 421: "month",
		2196: "month", 2197: "year",
	} {
		data := daysEnding(yesterday, days)
		trend := tenADay(t, data.since, data.until, Options{}, "").Parts[0].Trend
		expectEqual(t, fmt.Sprint(days, " days"), trend.Title, "Scoops by "+want)
	}
}

func TestATrendTakesTwoDays(t *testing.T) {
	for days, wantTrend := range map[int]bool{1: false, 2: true} {
		data := daysEnding(yesterday, days)
		trend := tenADay(t, data.since, data.until, Options{}, "").Parts[0].Trend
		expectEqual(t, fmt.Sprint("a trend of ", days, " days"), trend != nil, wantTrend)
	}
}

func TestOnlyAWeekIsLabelledByWeekday(t *testing.T) {
	for days, want := range map[int]string{7: "Sun", 8: "14 Jun"} {
		data := daysEnding(yesterday, days)
		trend := tenADay(t, data.since, data.until, Options{}, "").Parts[0].Trend
		expectEqual(t, fmt.Sprint("the last of ", days, " days"), trend.Dates[0].Text, want)
	}
}

func TestAStepLacksDaysIfItHasClearlyFewerThanUsual(t *testing.T) {
	for _, c := range []struct {
		days, usual int
		want        bool
	}{{21, 28, false}, {23, 31, true}, {1, 5, true}, {1, 4, false}} {
		if got := lacksDays(c.days, c.usual); got != c.want {
			t.Errorf("%d days where %d are usual: %v", c.days, c.usual, got)
		}
	}
}

// drawn returns the markup of a page that has just a plot of some points.
func drawn(t *testing.T, isWhole bool, points ...point) string {
	t.Helper()
	return bodyOf(t, &Page{Parts: []*part{{Totals: []total{{}}, Trend: newPlot("", points, isWhole)}}})
}

func dayOf(value float64) point { return point{value: value, daysWithData: 1} }

func TestAGapIsNotAZero(t *testing.T) {
	gap := point{}
	partial := point{value: 4, daysWithData: 1, isPartial: true}
	body := drawn(t, true, dayOf(8), gap, dayOf(0), dayOf(-2), partial)
	expectEqual(t, "columns", found(`<rect class="([^"]+)" x=`, body),
		[]string{"value", "gap", "value", "negative", "value partial"})
	expectEqual(t, "heights", found(`height="([\d.]+)%"><title>`, body),
		[]string{"80.00", "100", "1.00", "20.00", "40.00"})
}

func TestFewColumnsAreNoWiderThanATenth(t *testing.T) {
	for count, want := range map[int]string{7: "10.00%", 8: "9.75%"} {
		columns := newPlot("", slices.Repeat([]point{dayOf(1)}, count), true).Columns
		expectEqual(t, fmt.Sprint("the width of ", count), columns[0].Width, want)
	}
}

func TestAxisLevelsAreRound(t *testing.T) {
	for _, c := range []struct {
		highest float64
		isWhole bool
		want    string
	}{
		{0, true, "0 1"},
		{2, true, "0 1 2"},
		{0.7, false, "0.0 0.2 0.4 0.6 0.8"},
		{50, true, "0 10 20 30 40 50"},
		{51, true, "0 20 40 60"},
		{12_345, true, "0 5,000 10,000 15,000"},
	} {
		levels := found(`dy=".35em">([^<]*)`, drawn(t, c.isWhole, dayOf(c.highest)))
		expectEqual(t, fmt.Sprint("up to ", c.highest), strings.Join(levels, " "), c.want)
	}
}

func TestWhichPointsAreLabelled(t *testing.T) {
	// Each point's label is its number, which is followed here by its class.
	for count, want := range map[int]string{
		7:  "7 6 5 4 3 2 1",
		8:  "8 6minor 4 2minor",
		10: "10 8minor 6 4minor 2",
		11: "11end 9minor 7 5minor 3 1minor",
		21: "21end 16minor 11 6minor 1",
	} {
		var points []point
		for i := range count {
			points = append(points, point{label: strconv.Itoa(i + 1)})
		}
		var labels []string
		for _, label := range dateLabels(points) {
			labels = append(labels, label.Text+label.Class)
		}
		expectEqual(t, fmt.Sprint(count, " points"), strings.Join(labels, " "), want)
	}
}
