package status

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tally/tally/store/api"
)

const (
	today        = "2026-06-10"
	twoDaysAgo   = "2026-06-08"
	threeDaysAgo = "2026-06-07"
)

func TestState(t *testing.T) {
	everyTwoDays := api.Watch{Expects: true, Days: 2}
	recent := nameFacts{rows: 1, isDated: true, lastDate: twoDaysAgo}
	old := nameFacts{rows: 1, isDated: true, lastDate: threeDaysAgo}
	retired := nameFacts{rows: 1, isDated: true, lastDate: threeDaysAgo, isRetired: true}
	undated := nameFacts{rows: 1}
	for _, c := range []struct {
		name     string
		watch    api.Watch
		facts    nameFacts
		lastLoad string
		want     string
	}{
		{"as old as is expected", everyTwoDays, recent, threeDaysAgo, api.StateOK},
		{"a day older", everyTwoDays, old, today, api.StateStale},
		{"nothing is expected", api.Watch{}, old, today, api.StateOK},
		{"retired", everyTwoDays, retired, today, api.StateOK},
		{"dated only in the future", everyTwoDays, nameFacts{rows: 1, isDated: true}, today, api.StateStale},
		{"undated, and loaded lately", everyTwoDays, undated, twoDaysAgo, api.StateOK},
		{"undated, and loaded a day earlier", everyTwoDays, undated, threeDaysAgo, api.StateStale},
		{"undated, with no load to go by", everyTwoDays, undated, "", api.StateOK},
		{"no rows", everyTwoDays, nameFacts{}, threeDaysAgo, api.StateEmpty},
		{"a refused file comes first", everyTwoDays, nameFacts{refused: 1, isRetired: true}, today, api.StateFailed},
	} {
		if got := stateOf(c.watch, &c.facts, c.lastLoad, today); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestStandingsOfASource(t *testing.T) {
	twoKiosks := sourceFacts{byKey: map[string]*nameFacts{
		"pier": {name: "Pier", rows: 3, lastDate: today, isDated: true},
		"park": {name: "Park", refused: 2},
	}}
	for _, c := range []struct {
		name  string
		watch api.Watch
		facts sourceFacts
		want  []api.Standing
	}{
		{
			"a source that has brought nothing is empty",
			api.Watch{Source: "tills", Table: "sales"}, sourceFacts{},
			[]api.Standing{{Source: "tills", State: api.StateEmpty}},
		},
		{
			"an empty table has no standing",
			api.Watch{Table: "sales"}, sourceFacts{},
			nil,
		},
		{
			"a table stands in for a source, and its names are in order",
			api.Watch{Table: "sales"}, twoKiosks,
			[]api.Standing{
				{Source: "sales", Name: "Park", State: api.StateFailed, Refused: 2},
				{Source: "sales", Name: "Pier", State: api.StateOK, Rows: 3, LastDate: today},
			},
		},
	} {
		if got := judge(c.watch, c.facts, today); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestIsGone(t *testing.T) {
	folder := t.TempDir()
	absolute := filepath.Join(folder, "sales.csv")
	if err := os.WriteFile(absolute, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]bool{"sales.csv": false, absolute: false, "old/sales.csv": true} {
		if got := isGone(folder, file); got != want {
			t.Errorf("%s is gone: got %t, want %t", file, got, want)
		}
	}
}
