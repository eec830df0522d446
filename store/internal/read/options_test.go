package read_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/tables"
)

func TestParse(t *testing.T) {
	for _, c := range []struct {
		load api.LoadOptions
		want string
	}{
		{api.LoadOptions{Set: []string{"kiosk=Park", "scoops=2", "date=", "price=2.50", "time=9:30"}}, ""},
		{api.LoadOptions{Map: []string{"category=Group"}}, ""},
		{api.LoadOptions{Map: []string{"colour=Group"}}, "--map takes FIELD="},
		{api.LoadOptions{Set: []string{"kiosk= "}}, "--set kiosk"},
		{api.LoadOptions{Set: []string{"scoops=two"}}, "--set scoops"},
		{api.LoadOptions{Set: []string{"date=2026-02-30"}}, "--set date"},
		{api.LoadOptions{Set: []string{"price=free"}}, "--set price"},
		{api.LoadOptions{Set: []string{"kiosk=Park"}, Map: []string{"kiosk=#1"}}, "is also mapped"},
		{api.LoadOptions{Map: []string{"kiosk="}}, "names no column"},
		{api.LoadOptions{Across: "Mint"}, "--across takes FIRST..LAST"},
		{api.LoadOptions{Across: "Mint..Lime", Set: []string{"scoops=1"}}, "--across gives each row its scoops"},
		{api.LoadOptions{Unit: []string{"km"}}, "--unit is for diary"},
	} {
		_, err := read.ParseOptions(c.load, tables.Sales, []string{"Category"})
		if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%+v: got %v, want %q", c.load, err, c.want)
		}
	}
}
