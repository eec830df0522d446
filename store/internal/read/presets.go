package read

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/parse"
	"github.com/tally/tally/store/internal/read/preset"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/tables"
)

// This file chooses a file's preset, and puts its keys under the user's flags. Package load never sees those keys, so
// they are in no digest of flags.

// These keep the search for a known header short, since every file of a load is searched.
const (
	// deepestKnownHeader is how many records are looked at. The longest known preamble has 15.
	deepestKnownHeader = 50
	// mostWideRecords is how many of them are tried as the header. Only those that are columns.IsWide are.
	mostWideRecords = 4
)

// withPreset returns some options with the keys of a file's preset, and that preset's name. If the file has none, it
// returns them as they are.
func withPreset(in *input.File, target *tables.Table, options Options) (_ Options, name string, err error) {
	match := choosePreset(in, target, options)
	if match == nil {
		return options, "", nil
	}
	keys, err := ParseOptions(match.Flags(), target, nil)
	if err != nil {
		return options, "", err
	}
	keys.UsualDateOrder = parse.UsualDateOrder{Order: keys.DateOrder, Sign: match.DateSign}
	return withKeys(options, keys, match.Header()), match.Name, nil
}

// choosePreset returns the preset that fits a file best, or nil. One that --preset names need not fit.
func choosePreset(in *input.File, target *tables.Table, options Options) *preset.Match {
	hasHeaders := in.Format == input.CSV || in.Format == input.XLSX || in.Format == input.JSON
	isNamed := options.Presets != nil
	// No known export lacks a header, or has its amounts across.
	isUnlikeAny := options.Columns.NoHeader || options.Across != ""
	if options.NoPreset || !hasHeaders {
		return nil
	}
	candidates := options.Presets
	if !isNamed && !isUnlikeAny {
		candidates = preset.For(target.Name)
	}
	if candidates == nil {
		return nil
	}
	best := preset.Choose(candidates, nil)
	for _, cells := range possibleHeaders(in, options.Columns.Sheet) {
		if match := preset.Choose(candidates, cells); match.Beats(best) {
			best = match
		}
	}
	if isNamed || best.IsSure {
		return best
	}
	return nil
}

// possibleHeaders returns the rows of a file that may be a known export's header. It passes over any fault, which is
// met again when the table is looked for.
func possibleHeaders(in *input.File, sheet string) (rows [][][]byte) {
	views, _ := columns.ViewsToSearch(in, sheet)
	for _, view := range views {
		if view.Hidden && len(views) > 1 {
			continue
		}
		rows = append(rows, wideRecords(view)...)
		// The views of a CSV are its delimiters, the likeliest first.
		if in.Format == input.CSV && rows != nil {
			break
		}
	}
	return rows
}

func wideRecords(view record.View) (rows [][][]byte) {
	records, err := view.Open()
	if err != nil {
		return nil
	}
	for range deepestKnownHeader {
		r, err := records.Next()
		if err != nil {
			break
		}
		if view.Named {
			return [][][]byte{r.Clone().Cells}
		}
		if columns.IsWide(r) {
			rows = append(rows, r.Clone().Cells)
		}
		if len(rows) == mostWideRecords {
			break
		}
	}
	return rows
}

// withKeys returns the user's options, with a preset's keys wherever the user has said nothing. header is the row that
// the preset has matched.
func withKeys(user, keys Options, header columns.Header) Options {
	keys = withoutOverruled(keys, user.Columns, header)
	o := user
	o.Columns.Map = joined(keys.Columns.Map, user.Columns.Map)
	o.Default = joined(keys.Default, user.Default)
	o.Columns.Fill = slices.Concat(user.Columns.Fill, keys.Columns.Fill)
	o.Columns.StopAt = cmp.Or(user.Columns.StopAt, keys.Columns.StopAt)
	o.Clock = cmp.Or(user.Clock, keys.Clock)
	o.UsualDateOrder = keys.UsualDateOrder
	o.Watch.DurationUnit = cmp.Or(user.Watch.DurationUnit, keys.Watch.DurationUnit)

	own, known := user.Columns.Sales, keys.Columns.Sales
	o.Columns.Sales = columns.SalesOptions{
		Void:          slices.Concat(own.Void, known.Void),
		NoSale:        slices.Concat(own.NoSale, known.NoSale),
		Order:         cmp.Or(own.Order, known.Order),
		Discount:      cmp.Or(own.Discount, known.Discount),
		OrderDiscount: cmp.Or(own.OrderDiscount, known.OrderDiscount),
		OrderRefund:   cmp.Or(own.OrderRefund, known.OrderRefund),
	}
	o.mayHaveFilledAcrossOrders = own.Order == "" && known.Order != "" && len(user.Columns.Fill) > 0
	return o
}

// withoutOverruled drops the keys about each field that the user maps or sets.
func withoutOverruled(keys Options, user columns.Options, header columns.Header) Options {
	isGiven := func(field string) bool {
		_, isSet := user.Set[field]
		return isSet || user.Map[field] != ""
	}
	isElsewhere := func(field string) bool {
		return user.Map[field] != "" && !header.AreSame(user.Map[field], keys.Columns.Map[field])
	}
	// A user who maps another column of flavors or quantities may be counting modifiers, which the preset calls no
	// sale.
	hasOtherQuantity := isElsewhere("scoops") && keys.Columns.Map["scoops"] != ""
	if isElsewhere("flavor") || hasOtherQuantity {
		keys.Columns.Sales.NoSale = nil
	}
	if _, isSet := user.Set["date"]; isSet || isElsewhere("date") {
		keys.Clock = 0
	}
	// A column that the user maps is taken as it stands.
	if isGiven("revenue") || isGiven("price") {
		delete(keys.Columns.Map, "revenue")
		delete(keys.Columns.Map, "price")
		keys.Columns.Sales.Discount = ""
		keys.Columns.Sales.OrderDiscount = ""
	}
	maps.DeleteFunc(keys.Columns.Map, func(field, _ string) bool { return isGiven(field) })
	return keys
}
