package read_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/tables"
)

func TestARefusalNamesTheListWithinAnObject(t *testing.T) {
	for text, want := range map[string]bool{
		`{|"kind": "report",|"data": [|["/a", "3"],|["/b", "4"]|]|}`: true,
		`{"data": [{"x": 1}, {"x": 2}]}`:                             true,
		`{"data": ["red", "blue"]}`:                                  false,
		`{"data": "[[text]]"}`:                                       false,
		`{"data": [[1]]}|{"data": [[2]]}`:                            false,
	} {
		cause := refusalOf(t, tables.Visits, text).Cause
		if strings.Contains(cause, `its rows seem to be within "data"`) != want {
			t.Errorf("%s: said %q", text, cause)
		}
	}
}
