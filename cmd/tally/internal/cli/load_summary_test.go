package cli

import (
	"testing"

	"github.com/tally/tally/store"
)

func TestSummary(t *testing.T) {
	for _, c := range []struct {
		table  string
		result store.Loaded
		want   string
	}{
		{
			"sales", store.Loaded{Known: 2, Earlier: 1, Total: 2},
			"nothing new, 2 rows already loaded (see load 1); sales holds 2 rows",
		},
		{
			"sales", store.Loaded{ID: 3, Added: 1, Changed: 2, TakenBack: 3, Total: 9},
			"added 1 row, changed 2 rows and took back 3 rows as load 3; sales holds 9 rows",
		},
		{
			"sales", store.Loaded{ID: 3, TookList: true, Bad: 1, Filtered: 2, Voided: 3},
			"added no rows, but took its catalogue or query as load 3, skipped 1 bad row, --where left out 2 rows, " +
				"passed over 3 void rows; sales holds 0 rows",
		},
		{
			"pages", store.Loaded{ID: 1, Added: 2, Total: 2, Unmatched: 1},
			"took 2 rows as load 1; pages holds 2 rows; 1 visit matches no page",
		},
		{
			"visits", store.Loaded{ID: 1, Added: 1, Skipped: 4, Total: 1},
			"added 1 row as load 1, passed over 4 other requests; visits holds 1 row; 0 visits match no page",
		},
	} {
		c.result.File = "a.csv"
		c.result.Format = "csv"
		if got := summaryOf(c.table, c.result, "--where"); got != "a.csv (csv): "+c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}
