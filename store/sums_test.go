package store_test

import (
	"testing"

	"github.com/tally/tally/store/api"
)

func TestALoadGivesTheSumsOfItsFile(t *testing.T) {
	sum := func(figure, from string) api.FileSum { return api.FileSum{Figure: figure, From: from} }
	for _, c := range []struct {
		table, text string
		want        api.FileSums
	}{
		{
			"sales", "Date,Shop,Item,Qty,Unit Price\n2026-03-04,Park,Mint,3.5,2.50\n2026-03-01,Park,Lime,-1,3\n",
			api.FileSums{
				Amount: sum("2.5", "Qty"), Detail: sum("5.75", "Unit Price × scoops"),
				First: "2026-03-01", Last: "2026-03-04",
			},
		},
		{
			"diary", "runner,type,Distance (km),Duration\nAda,Run,5.5,30:00\nAda,Yoga,NA,10:00\n",
			api.FileSums{Amount: sum("5500", "Distance (km)"), Detail: sum("2400", "Duration")},
		},
		{"visits", "page\n/a\n/a\n", api.FileSums{Amount: sum("2", "")}},
		{"pages", "URL,Title\n/a,A\n", api.FileSums{Amount: sum("1", "URL"), Detail: sum("1", "Title")}},
		{"sales", "kiosk,flavor,scoops\n", api.FileSums{}},
	} {
		f := inMemory(t)
		equal(t, c.table, f.load(c.table, "a.csv", c.text).Sums, c.want)
		equal(t, c.table+" again", f.load(c.table, "a.csv", c.text).Sums, c.want)
	}
}
