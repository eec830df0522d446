package read_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/tables"
)

func TestParseOptions(t *testing.T) {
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

func TestWhichBadFlagIsReportedFirst(t *testing.T) {
	// Each flag is made wrong in addition to those before it, and must then be the one that is reported.
	var load api.LoadOptions
	for _, c := range []struct {
		flag  string
		spoil func()
	}{
		{"--across", func() { load.Across = "x" }},
		{"--missing", func() { load.Missing = []string{"x"} }},
		{"--log-format", func() { load.LogFormat = "x" }},
		{"--timezone", func() { load.Timezone = "x" }},
		{"--refunds", func() { load.Refunds = []string{"x"} }},
		{"--encoding", func() { load.Encoding = "x" }},
		{"--unit", func() { load.Unit = []string{"x"} }},
		{"--where", func() { load.Where = []string{"x"} }},
		{"--set", func() { load.Set = []string{"x"} }},
		{"--map", func() { load.Map = []string{"x"} }},
		{"--delimiter", func() { load.Delimiter = "xx" }},
		{"--date-order", func() { load.DateOrder = "x" }},
		{"--decimal", func() { load.Decimal = "x" }},
		{"--input", func() { load.Input = "x" }},
	} {
		c.spoil()
		if _, err := read.ParseOptions(load, tables.Sales, nil); !strings.HasPrefix(fmt.Sprint(err), c.flag+" ") {
			t.Errorf("got %v, want an error about %s", err, c.flag)
		}
	}
}
