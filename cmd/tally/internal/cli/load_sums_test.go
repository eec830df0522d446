package cli

import (
	"testing"

	"github.com/tally/tally/store/api"
)

func TestSumsOf(t *testing.T) {
	sum := func(figure, from string) api.FileSum { return api.FileSum{Figure: figure, From: from} }
	for _, c := range []struct {
		table string
		sums  api.FileSums
		want  string
	}{
		{
			"sales", api.FileSums{Amount: sum("1906", "Qty"), Detail: sum("-2222.40", "Net"), First: "a", Last: "b"},
			"1,906 scoops (Qty), revenue -2,222.40 (Net), a to b",
		},
		{"sales", api.FileSums{Amount: sum("1", "")}, "1 scoop, no revenue, no dates"},
		{
			"diary", api.FileSums{Amount: sum("1200050", "km"), Detail: sum("90061", "Time"), First: "a", Last: "a"},
			"distance 1,200.05 km (km), duration 25:01:01 (Time), a",
		},
		{"diary", api.FileSums{Amount: sum("10000", "")}, "distance 10 km, no duration, no dates"},
		{"visits", api.FileSums{Amount: sum("12", "Clicks")}, "12 views (Clicks), no dates"},
		{"pages", api.FileSums{Amount: sum("2", "URL"), Detail: sum("2", "H1")}, "2 pages (URL), 2 titles (H1)"},
		{"flavors", api.FileSums{Amount: sum("3", "Name")}, "3 flavors (Name)"},
	} {
		if got := sumsOf(c.table, c.sums); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
