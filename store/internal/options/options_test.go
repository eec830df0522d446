package options_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/options"
)

func TestParse(t *testing.T) {
	for _, c := range []struct {
		load options.Load
		want string
	}{
		{options.Load{Set: []string{"kiosk=Park", "scoops=2", "date=", "price=2.50", "time=9:30"}}, ""},
		{options.Load{Map: []string{"category=Group"}}, ""},
		{options.Load{Map: []string{"colour=Group"}}, "--map takes FIELD="},
		{options.Load{Set: []string{"kiosk= "}}, "--set kiosk"},
		{options.Load{Set: []string{"scoops=two"}}, "--set scoops"},
		{options.Load{Set: []string{"date=2026-02-30"}}, "--set date"},
		{options.Load{Set: []string{"price=free"}}, "--set price"},
		{options.Load{Set: []string{"kiosk=Park"}, Map: []string{"kiosk=#1"}}, "is also mapped"},
		{options.Load{Map: []string{"kiosk="}}, "names no column"},
		{options.Load{Across: "Mint"}, "--across takes FIRST..LAST"},
		{options.Load{Across: "Mint..Lime", Set: []string{"scoops=1"}}, "--across gives each row its scoops"},
		{options.Load{Unit: []string{"km"}}, "--unit is for diary"},
	} {
		_, err := c.load.Parse(dataset.Sales, []string{"Category"})
		if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%+v: got %v, want %q", c.load, err, c.want)
		}
	}
}
