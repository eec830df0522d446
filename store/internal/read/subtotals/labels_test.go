package subtotals

import (
	"strings"
	"testing"
)

func TestLabels(t *testing.T) {
	longest := strings.Repeat("a", 200-len(" total"))
	for text, want := range map[string]label{
		"Grand total":          {form: bare},
		"SUM":                  {form: bare},
		"**Total**":            {form: bare},
		"Total Eclipse":        {form: leading, group: "eclipse"},
		"Liquor Total":         {form: trailing, group: "liquor"},
		"Ices grand total":     {form: trailing, group: "ices"},
		"Ices s ub total":      {form: trailing, group: "icessub"},
		"Total for Park":       {form: linked, group: "forpark"},
		"Total: 12":            {form: linked, group: "12"},
		"Mint":                 {},
		"Totally mint":         {},
		"/total":               {},
		"sum-41":               {},
		longest + " total":     {form: trailing, group: longest},
		longest + "a total":    {},
		"Salted total caramel": {},
	} {
		if got := new(rater).labelIn([]byte(text)); got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}
