package store_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tally/tally/store"
)

// A file that is read while it is being written must end as if it had been read once.
func TestFileCutAtRandomBytes(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		table, text := drawWholeFile(t)
		once, often := newFixture(t), newFixture(t)
		once.load(table, "log", text)
		options := store.LoadOptions{SkipBad: rapid.Bool().Draw(t, "skip bad")}
		cuts := rapid.SliceOfN(rapid.IntRange(0, len(text)), 1, 8).Draw(t, "cuts")
		for _, cut := range slices.Sorted(slices.Values(cuts)) {
			if _, err := often.try(table, "log", text[:cut], options); !errors.Is(err, store.ErrBadInput) {
				must(t, err)
			}
		}
		often.loadWith(table, "log", text, options)
		for _, query := range []string{
			"SELECT kiosk, flavor, scoops, date FROM sales ORDER BY id", "SELECT name FROM flavors ORDER BY 1",
			"SELECT runner, type, distance, date FROM diary ORDER BY id",
			"SELECT visit_id, page_code, date, views FROM visits ORDER BY id",
			"SELECT page_code, title FROM pages ORDER BY 1",
		} {
			often.expect(query, once.query(query)...)
		}
		often.expectSound()
	})
}

func drawWholeFile(t *rapid.T) (table, text string) {
	layout := rapid.SampledFrom([][3]string{
		{"sales", "kiosk,flavor,scoops", "%[1]s,%[2]s,%[3]d"},
		{"sales", "scoops;date;kiosk;flavor", "%[3]d;%[4]s;%[1]s;%[2]s"},
		{"sales", "kiosk,scoops,flavor,note", "%[1]s,%[3]d,\"%[2]s\",\"two\nlines\""},
		{"sales", "", `{"kiosk": "%[1]s", "flavor": "%[2]s", "scoops": %[3]d}`},
		{"diary", "runner,type,distance,date", "%[1]s,%[2]s,%[3]d,%[4]s"},
		{"visits", "date,page_code", "%[4]s,/%[1]s"},
		{"visits", "", `192.0.2.1 - - [01/Mar/2026:10:00:00 +0000] "GET /%[1]s HTTP/1.1" 200 %[3]d "-" "%[2]s"`},
		{"pages", "title,url", "Page %[3]d,/%[3]d"},
		{"flavors", "flavor", "%[1]s"},
	}).Draw(t, "layout")
	if text = layout[1]; text != "" {
		text += "\n"
	}
	for _, e := range rapid.SliceOfN(entries("visits"), 1, 24).Draw(t, "rows") {
		text += fmt.Sprintf(layout[2]+"\n", e.first, e.second, 111*e.amount, e.date)
	}
	return layout[0], strings.ReplaceAll(text, "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end"))
}
