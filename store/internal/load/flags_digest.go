package load

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/api"
)

// This file digests a load's flags. Databases hold these digests, so the text that is digested cannot change.

// readingOf digests the flags that decide how a file's rows are read, besides its scope.
func readingOf(o api.LoadOptions) int64 {
	// A --set with a value belongs to the scope. One without only does without a column.
	o.Set = slices.DeleteFunc(slices.Clone(o.Set), func(pair string) bool { return !strings.HasSuffix(pair, "=") })
	o.Where, o.Sheet, o.Source = nil, "", ""
	o.SkipBad, o.Mode = false, api.Recognise
	return digestOptions("", o)
}

// digestOptions digests a table's name and all the flags that are given. It is never 0.
//
// A flag that is not given adds nothing to the text, so a new flag can be listed anywhere. The labels and
// the order of those that are here must stay.
func digestOptions(table string, o api.LoadOptions) int64 {
	given := slices.Concat(
		labelled("Across", o.Across),
		labelled("Clock", o.Clock),
		labelled("DateOrder", o.DateOrder),
		labelled("Decimal", o.Decimal),
		labelledList("Default", o.Default),
		labelled("Delimiter", o.Delimiter),
		labelled("Discount", o.Discount),
		labelled("DurationUnit", o.DurationUnit),
		labelled("Encoding", o.Encoding),
		labelledList("Fill", o.Fill),
		labelled("Input", o.Input),
		labelled("KeepQuery", o.KeepQuery),
		labelled("LogFormat", o.LogFormat),
		labelledList("Map", o.Map),
		labelledList("Missing", o.Missing),
		labelled("Mode", o.Mode),
		labelled("NoAssets", o.NoAssets),
		labelled("NoBots", o.NoBots),
		labelled("NoHeader", o.NoHeader),
		labelledList("NoSale", o.NoSale),
		labelled("Order", o.Order),
		labelled("OrderDiscount", o.OrderDiscount),
		labelled("OrderRefund", o.OrderRefund),
		labelled("Preset", o.Preset),
		labelledList("Refunds", o.Refunds),
		labelledList("Set", o.Set),
		labelled("Sheet", o.Sheet),
		labelled("Site", o.Site),
		labelled("SkipBad", o.SkipBad),
		labelled("Source", o.Source),
		labelled("Split", o.Split),
		labelled("StopAt", o.StopAt),
		labelled("TidyPaths", o.TidyPaths),
		labelled("Timezone", o.Timezone),
		labelledList("Unit", o.Unit),
		labelledList("Void", o.Void),
		labelledList("Where", o.Where),
	)
	return int64(xxh3.HashString(table+" map["+strings.Join(given, " ")+"]") | 1)
}

// labelled returns "label:JSON" for a flag that is given, and nothing for a zero value.
func labelled[T string | bool | *bool | api.Mode](label string, value T) []string {
	var notGiven T
	if value == notGiven {
		return nil
	}
	text, _ := json.Marshal(value)
	return []string{label + ":" + string(text)}
}

// labelledList is labelled for a flag that may be repeated.
func labelledList(label string, values []string) []string {
	if len(values) == 0 {
		return nil
	}
	text, _ := json.Marshal(values)
	return []string{label + ":" + string(text)}
}
