package read

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/fields"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/web"
	"github.com/tally/tally/store/internal/tables"
)

// Formats lists the formats that a file may have.
func Formats() (names []string) {
	for _, format := range input.Formats {
		names = append(names, string(format))
	}
	return names
}

// ParseOptions checks the options against a table, to which the user has added the columns own.
// It fails with ErrBadOption for the first that is wrong.
func ParseOptions(o api.LoadOptions, table *tables.Table, own []string) (Options, error) {
	p := Options{Across: o.Across, Split: o.Split, SkipBad: o.SkipBad}
	p.Web = web.Options{KeepQuery: o.KeepQuery, TidyPaths: o.TidyPaths, NoBots: o.NoBots, NoAssets: o.NoAssets}
	p.Columns.NoHeader, p.Columns.Sheet, p.Columns.Fill, p.Watch.Missing = o.NoHeader, o.Sheet, o.Fill, o.Missing
	known := slices.Concat(table.Fields, fields.Unstored(table))
	for _, column := range own {
		if f := tables.OwnField(column); slices.Contains(OtherFields(o, table), f.Name) {
			p.Own = append(p.Own, f)
		}
	}
	known = append(known, p.Own...)
	var errs [12]error
	p.Input.Format, errs[0] = parseFormat(o.Input)
	p.Decimal, errs[1] = choose("decimal", o.Decimal, map[string]cell.Reading{".": cell.Point, ",": cell.Comma})
	p.DateOrder, errs[2] = choose("date-order", o.DateOrder, map[string]cell.Reading{"dmy": cell.DayFirst, "mdy": cell.MonthFirst})
	p.Input.Delimiter, errs[3] = parseDelimiter(o.Delimiter)
	p.Columns.Map, errs[4] = parseFields("map", o.Map, table, known)
	p.Columns.Set, errs[5] = parseFields("set", o.Set, table, known)
	p.Columns.Where, errs[6] = parseConditions("where", o.Where)
	p.Watch.Units, errs[7] = parseUnits(o.Unit)
	p.Input.Encoding, errs[8] = parseEncoding(o.Encoding)
	p.Columns.Refunds, errs[9] = parseConditions("refunds", o.Refunds)
	p.Zone, errs[10] = parseZone(o.Timezone)
	p.Input.LogFormat, errs[11] = parseLogFormat(o.LogFormat)
	return p, cmp.Or(cmp.Or(errs[:]...), fitsTable(o, table), checkFields(known, p))
}

// OtherFields lists the names in Map and Set that are no fields of a log, and so may be columns that the user added to it.
func OtherFields(o api.LoadOptions, table *tables.Table) (names []string) {
	for _, pair := range slices.Concat(o.Map, o.Set) {
		name, _, ok := cutField(pair, table)
		isKnown := slices.ContainsFunc(slices.Concat(table.Fields, fields.Unstored(table)), func(f tables.Field) bool { return f.Name == name })
		if ok && !isKnown && !table.IsCatalogue() && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// fitsTable refuses an option that a table has no use for.
func fitsTable(o api.LoadOptions, table *tables.Table) error {
	sales, diary, site := []*tables.Table{tables.Sales}, []*tables.Table{tables.Diary}, []*tables.Table{tables.Visits, tables.Pages}
	for _, flag := range []struct {
		name    string
		isGiven bool
		fits    []*tables.Table
	}{
		{"unit", len(o.Unit) > 0, diary}, {"missing", len(o.Missing) > 0, diary},
		{"refunds", len(o.Refunds) > 0, sales}, {"across", o.Across != "", sales}, {"split", o.Split != "", sales},
		{"tidy-paths", o.TidyPaths, site}, {"no-assets", o.NoAssets != nil && *o.NoAssets, site}, {"no-bots", o.NoBots != nil && *o.NoBots, site[:1]},
		{"log-format", o.LogFormat != "", site[:1]},
	} {
		if flag.isGiven && !slices.Contains(flag.fits, table) {
			return refuse(flag.name, "is for "+flag.fits[0].Name+", not for "+table.Name, "")
		}
	}
	return nil
}

// checkFields refuses a constant that is no value of its field, and a field that is given in two ways.
func checkFields(fields []tables.Field, p Options) error {
	if first, last, _ := strings.Cut(p.Across, ".."); p.Across != "" && (first == "" || last == "") {
		return refuse("across", fmt.Sprintf("takes FIRST..LAST, not %q", p.Across), "each is a header, or a number such as #3")
	}
	if p.Across != "" && p.Split != "" {
		return refuse("across", "takes the flavors from the headers, so there is no cell to split", "")
	}
	for _, f := range fields {
		constant, isSet := p.Columns.Set[f.Name]
		spec, isMapped := p.Columns.Map[f.Name]
		switch {
		case isMapped && spec == "":
			return refuse("map", f.Name+"= names no column", "")
		case p.Across != "" && (isSet || isMapped) && (f.Role == tables.What || f.Role == tables.HowMuch):
			return refuse("across", "gives each row its "+f.Name+", which is also mapped or set", "")
		case isSet && isMapped && constant != "":
			return refuse("set", f.Name+": is also mapped to a column", "")
		case isSet:
			if err := CheckConstant(&f, constant, p); err != nil {
				return refuse("set", f.Name+": "+err.Error(), "")
			}
		}
	}
	return nil
}
