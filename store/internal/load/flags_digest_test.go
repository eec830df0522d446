package load

import (
	"reflect"
	"testing"

	"github.com/tally/tally/store/api"
)

// The digests here were computed by the release that wrote format 9.
func TestDigestsOfFlagsNeverChange(t *testing.T) {
	type flags = api.LoadOptions
	type list = []string
	for _, c := range []struct {
		flags             flags
		reading, settings int64
	}{
		{flags{}, -7556319812298631989, 778438680531644431},
		{flags{Input: "csv"}, 6990811611018945027, -3279883671929573901},
		{flags{Encoding: "koi8-r"}, 9047375238858670103, -6511043167637420137},
		{flags{Delimiter: "\t"}, 113229179340589187, -3668468420818492957},
		{flags{Sheet: "May"}, -7556319812298631989, 8186577544671677935},
		{flags{LogFormat: `"$request" <$status>`}, 9068664215998999421, 6268726417822207809},
		{flags{NoHeader: true}, 1578469351259188175, 6596947810129422305},
		{flags{Map: list{"kiosk=#1", "flavor=A&B"}}, -2907273978096653911, 2637871760473524889},
		{flags{Map: list{}}, -7556319812298631989, 778438680531644431},
		{flags{Set: list{"kiosk=Café", "date="}}, -2882992664834933075, 140920908840237563},
		{flags{Where: list{"Item!=Cone"}}, -7556319812298631989, -2155965140984925461},
		{flags{Fill: list{"Shop"}}, 2814216793931857015, -5783933310438448239},
		{flags{Refunds: list{"Type=Back"}}, 6463057553258750613, -3638020698737808735},
		{flags{Across: "A..C"}, 3646125177870074771, -4392101620974379933},
		{flags{Split: "+"}, 1501038051248218633, 4912819738647389885},
		{flags{Timezone: "Europe/Berlin"}, 387224653511103357, 2141816845520592017},
		{flags{NoBots: new(false)}, 5272033138257177479, 6346889937296151639},
		{flags{NoBots: new(true)}, 1794571285378899299, -6315002849260060721},
		{flags{NoAssets: new(false)}, 4539725786375469793, -1519757353498322537},
		{flags{TidyPaths: true}, 8146788249844277761, -1258030366675831781},
		{flags{Decimal: ","}, 7933652713233763385, -4886403637064881655},
		{flags{DateOrder: "dmy"}, -2306831153015000759, 6229019149232112371},
		{flags{Unit: list{"km"}}, 1980973595256161399, -5777062694892483209},
		{flags{Missing: list{"0"}}, -5423643064388360363, 7509893223032742175},
		{flags{KeepQuery: true}, -5005022628709860913, 3362357396803354317},
		{flags{SkipBad: true}, -7556319812298631989, 8616694603400134137},
		{flags{Source: "tills"}, -7556319812298631989, 305005413458398153},
		{flags{Mode: api.Merge}, -7556319812298631989, 5893770861695441485},
		{flags{Mode: api.Replace}, -7556319812298631989, 1225217881609898199},
		{flags{Mode: api.Again}, -7556319812298631989, 4248726257392214507},
		{flags{Mode: api.Refresh}, -7556319812298631989, 267971599932208879},
		{flags{Mode: api.Append}, -7556319812298631989, -5218260555488228089},
		{
			flags{
				Decimal: ".", Across: "A..C", NoHeader: true, NoBots: new(false), Mode: api.Refresh, Missing: list{"0"},
			},
			7572255842430013907, 1302962953274805875,
		},
	} {
		if got := readingOf(c.flags); got != c.reading {
			t.Errorf("%+v: the reading is %d, want %d", c.flags, got, c.reading)
		}
		if got := digestOptions("sales", c.flags); got != c.settings {
			t.Errorf("%+v: the settings are %d, want %d", c.flags, got, c.settings)
		}
	}
}

// If the digest missed a flag, an update would not read a file again after that key was edited.
func TestEveryFlagIsDigested(t *testing.T) {
	for field := range reflect.TypeFor[api.LoadOptions]().Fields() {
		if field.Tag.Get("flag") == "" {
			continue
		}
		var o api.LoadOptions
		switch value := reflect.ValueOf(&o).Elem().FieldByIndex(field.Index).Addr().Interface().(type) {
		case *string:
			*value = "x"
		case *[]string:
			*value = []string{"x"}
		case *bool:
			*value = true
		case **bool:
			*value = new(false)
		}
		if digestOptions("sales", o) == digestOptions("sales", api.LoadOptions{}) {
			t.Errorf("%s makes no difference to the digest", field.Name)
		}
	}
}
