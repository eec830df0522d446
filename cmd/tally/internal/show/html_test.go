package show_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/cmd/tally/internal/show"
)

func TestOnlyThousandsGetCommas(t *testing.T) {
	for text, want := range map[string]string{
		"999":           "999",
		"-999":          "-999",
		"1000":          "1,000",
		"-1234567.8912": "-1,234,567.8912",
		"1e+21":         "1e+21",
		"9e999":         "9e999",
	} {
		table := columnOf(number(text))
		table.Chart = &show.Chart{}
		if page := written(t, "html", table); !strings.Contains(page, ">"+want+"</td>") {
			t.Errorf("%s is not shown as %s", text, want)
		}
	}
}

func TestAFigureAppearsOnceWithItsBar(t *testing.T) {
	const row = `<tr><td>Mint</td><td class="n">-12,345</td><td class="bar"><svg`
	page := written(t, "html", tableOf("Mint"))
	if strings.Count(page, "12,345") != 1 || !strings.Contains(page, row) {
		t.Error(page)
	}
}

func TestLongRankingsFold(t *testing.T) {
	table := tableOf("a", "b", "c")
	table.FoldAfter = 1
	page := written(t, "html", table)
	for text, want := range map[string]int{"<tr><td>a<": 1, `<tr class="more">`: 2, "<summary>2 more": 1} {
		if got := strings.Count(page, text); got != want {
			t.Errorf("%s stands %d times in:\n%s", text, got, page)
		}
	}
}
