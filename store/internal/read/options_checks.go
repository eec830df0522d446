package read

import (
	"cmp"
	"fmt"
	"time"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read/fields"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// This file checks the flags against the table, against each other and against the kind of file.

// checkFitsTable refuses a flag that a table has no use for.
func checkFitsTable(given api.LoadOptions, table *tables.Table) error {
	for _, flag := range []struct {
		name    string
		isGiven bool
		// isFor is the table that a refusal names. alsoFor is another that the flag fits, or nil.
		isFor, alsoFor *tables.Table
	}{
		{name: "unit", isGiven: len(given.Unit) > 0, isFor: tables.Diary},
		{name: "duration-unit", isGiven: given.DurationUnit != "", isFor: tables.Diary},
		{name: "missing", isGiven: len(given.Missing) > 0, isFor: tables.Diary},
		{name: "refunds", isGiven: len(given.Refunds) > 0, isFor: tables.Sales},
		// Every log takes --across.
		{name: "across", isGiven: given.Across != "" && table.IsCatalogue(), isFor: tables.Sales},
		{name: "void", isGiven: len(given.Void) > 0, isFor: tables.Sales},
		{name: "no-sale", isGiven: len(given.NoSale) > 0, isFor: tables.Sales},
		{name: "order", isGiven: given.Order != "", isFor: tables.Sales},
		{name: "discount", isGiven: given.Discount != "", isFor: tables.Sales},
		{name: "order-discount", isGiven: given.OrderDiscount != "", isFor: tables.Sales},
		{name: "order-refund", isGiven: given.OrderRefund != "", isFor: tables.Sales},
		{name: "split", isGiven: given.Split != "", isFor: tables.Sales},
		{name: "tidy-paths", isGiven: given.TidyPaths, isFor: tables.Visits, alsoFor: tables.Pages},
		{name: "site", isGiven: given.Site != "", isFor: tables.Visits, alsoFor: tables.Pages},
		{name: "no-assets", isGiven: isTrue(given.NoAssets), isFor: tables.Visits, alsoFor: tables.Pages},
		{name: "no-bots", isGiven: isTrue(given.NoBots), isFor: tables.Visits},
		{name: "log-format", isGiven: given.LogFormat != "", isFor: tables.Visits},
	} {
		if flag.isGiven && table != flag.isFor && table != flag.alsoFor {
			return badFlag(flag.name, "is for "+flag.isFor.Name+", not for "+table.Name, "")
		}
	}
	return nil
}

func isTrue(flag *bool) bool { return flag != nil && *flag }

// checkField refuses a field that is given twice over, and a constant that is no value of it.
func checkField(f *tables.Field, o Options) error {
	constant, isSet := o.Columns.Set[f.Name]
	column, isMapped := o.Columns.Map[f.Name]
	if !isSet && !isMapped {
		return nil
	}
	// --across always gives the amount. It gives the flavor or type too, unless its headers are dates.
	isOfAcross := f.Role == tables.HowMuch
	if f.Role == tables.What {
		isOfAcross = !mayNameDates(o.Across)
	}
	switch {
	case isMapped && column == "":
		return badFlag("map", f.Name+"= names no column", "")
	case isOfAcross && o.Across != "":
		return badFlag("across", givesTwice(f.Name), "")
	case isMapped && constant != "":
		return badFlag("set", f.Name+": is also mapped to a column", "")
	case isSet:
		if err := checkConstant(f, constant, o); err != nil {
			return badFlag("set", f.Name+": "+err.Error(), "")
		}
	}
	return nil
}

// checkConstant returns why a value of --set would make every row bad, or leave the field NULL in each.
func checkConstant(f *tables.Field, value string, o Options) (err error) {
	// An empty value is how a user does without a field.
	if f.Optional && value == "" {
		return nil
	}
	const line, isTyped = 1, false
	text := []byte(value)
	switch {
	case f.Type.IsText():
		_, err = fields.ParseText(f, text)
	case f.Type == tables.Day:
		dates := notation.Dates{Doubt: notation.Doubt{Fixed: o.DateOrder}}
		_, err = dates.Read(line, text)
	case f.Type == tables.Clock:
		if !notation.ReadClock(text).HasClock {
			err = fmt.Errorf("%q is not a time of day", value)
		}
	case f.Column == "distance":
		if !notation.IsMissing(text) && !o.Watch.IsMissing(text) {
			number, _ := notation.CutUnit(text)
			_, err = new(notation.Numbers).Read(line, number, isTyped)
		}
	case f.Type == tables.Scoops:
		_, err = new(notation.Numbers).ReadScoops(line, text, isTyped)
	case f.Role == tables.HowMuch:
		_, err = new(notation.Numbers).ReadCount(line, text, isTyped)
	case f.Column == "seconds":
		_, err = new(notation.Durations).Read(text, isTyped, cmp.Or(o.Watch.DurationUnit, time.Second))
	default:
		_, err = new(notation.Money).Read(line, text, isTyped)
	}
	return err
}

// unusedByCounted warns of each flag that was given, and means nothing in a counted file.
func unusedByCounted(o Options) (warnings []problem.Problem) {
	for _, flag := range []struct {
		name    string
		isGiven bool
	}{
		{"across", o.Across != ""},
		{"default", len(o.Default) > 0},
		{"discount", o.Columns.Sales.Discount != ""},
		{"duration-unit", o.Watch.DurationUnit != 0},
		{"fill", len(o.Columns.Fill) > 0},
		{"no-sale", len(o.Columns.Sales.NoSale) > 0},
		{"map", len(o.Columns.Map) > 0},
		{"missing", len(o.Watch.Missing) > 0},
		{"no-assets", isTrue(o.Web.NoAssets)},
		{"no-bots", isTrue(o.Web.NoBots)},
		{"order", o.Columns.Sales.Order != ""},
		{"preset", o.Presets != nil},
		{"refunds", len(o.Columns.Refunds) > 0},
		{"set", len(o.Columns.Set) > 0},
		{"site", o.Web.Site != ""},
		{"split", o.Split != ""},
		{"stop-at", o.Columns.StopAt != ""},
		{"tidy-paths", o.Web.TidyPaths},
		{"unit", len(o.Watch.Units) > 0},
		{"void", len(o.Columns.Sales.Void) > 0},
		{"where", len(o.Columns.Where) > 0},
	} {
		if flag.isGiven {
			warning := problem.Problem{Flag: problem.Flag{Name: flag.name}, Cause: "does not apply to a counted file"}
			warnings = append(warnings, warning)
		}
	}
	return warnings
}
