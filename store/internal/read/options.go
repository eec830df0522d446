package read

import (
	"slices"
	"strings"
	"time"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/evidence"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/fields"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/parse"
	"github.com/tally/tally/store/internal/read/preset"
	"github.com/tally/tally/store/internal/read/watch"
	"github.com/tally/tally/store/internal/read/web"
	"github.com/tally/tally/store/internal/tables"
)

// Options are the flags that say how to read a file.
type Options struct {
	// Presets are those that --preset names. With none the headers choose one, unless NoPreset is set.
	Presets  []*preset.Preset
	NoPreset bool

	Input   input.Options
	Columns columns.Options
	Watch   watch.Options
	Web     web.Options
	// Own are the columns that the user added to the table, and that Columns gives values.
	Own []tables.Field
	// Default gives a field, by its name, a value where its cell is blank or it has no column.
	Default map[string]string
	// Owner, if set, is the kiosk or runner of a file that has no column for one.
	Owner string
	// Across is FIRST..LAST if there is a column for each flavor, type or date.
	// Split stands between the flavors in one cell.
	Across, Split string

	Decimal, DateOrder notation.Reading
	// UsualDateOrder is the order of dates that a preset expects.
	UsualDateOrder parse.UsualDateOrder
	Clock          parse.Clock
	// Zone is nil unless --timezone names one. Without it, a time in UTC is moved into the zone that LocalZone returns,
	// or into time.Local if LocalZone is nil.
	Zone      *time.Location
	LocalZone func() *time.Location
	SkipBad   bool
	// MayGrow is set for a file that may still be being written.
	MayGrow bool
	// mayHaveFilledAcrossOrders is set if the user gives --fill, and only a preset says where an order ends. An earlier
	// load without the preset may have stored an order that names no kiosk under the kiosk of the order before it.
	mayHaveFilledAcrossOrders bool
	// IsForgotten, if set, reports whether forget has erased a runner. Such a runner's bad rows are passed over.
	IsForgotten func(runner string) bool

	// These are what other files with the same headers have proved: what a price means, and that a refund has a row of
	// its own. The file's own rows come first.
	RememberedPrice evidence.Meaning
	RefundsHaveRows bool
}

// ParseOptions checks a load's flags against a table, to which the user has added some columns of their own.
// It fails with ErrBadOption for the first flag that is wrong.
func ParseOptions(given api.LoadOptions, table *tables.Table, ownColumns []string) (Options, error) {
	o := Options{
		Columns: columns.Options{
			NoHeader: given.NoHeader,
			Sheet:    given.Sheet,
			Fill:     given.Fill,
			StopAt:   strings.TrimSpace(given.StopAt),
		},
		Watch: watch.Options{Missing: given.Missing},
		Web: web.Options{
			KeepQuery: given.KeepQuery,
			TidyPaths: given.TidyPaths,
			NoBots:    given.NoBots,
			NoAssets:  given.NoAssets,
			Site:      web.SiteNamed(given.Site),
		},
		Across:  given.Across,
		Split:   given.Split,
		SkipBad: given.SkipBad,
	}
	named := OtherFields(given, table)
	for _, column := range ownColumns {
		if f := tables.OwnField(column); slices.Contains(named, f.Name) {
			o.Own = append(o.Own, f)
		}
	}
	allFields := slices.Concat(builtInFields(table), o.Own)
	if err := o.parseValues(given, table, fieldNames(allFields)); err != nil {
		return Options{}, err
	}
	if err := o.parseExport(given, table); err != nil {
		return Options{}, err
	}
	if err := checkFitsTable(given, table); err != nil {
		return Options{}, err
	}
	if given.Site != "" && o.Web.Site == "" {
		return Options{}, badFlag("site", "takes a site's name, or auto", "")
	}
	if pattern := parseSheetPattern(given.Sheet); pattern != nil {
		if err := pattern.check(table, o); err != nil {
			return Options{}, err
		}
	}
	if err := checkAcross(o); err != nil {
		return Options{}, err
	}
	for _, f := range allFields {
		if err := checkField(&f, o); err != nil {
			return Options{}, err
		}
	}
	return o, nil
}

// parseValues sets the options whose values need parsing. names are those of the fields that --map and --set may name.
func (o *Options) parseValues(given api.LoadOptions, table *tables.Table, names []string) (err error) {
	o.Input.Format, err = parseFormat(given.Input)
	if err != nil {
		return err
	}
	o.Decimal, err = parseChoice("decimal", given.Decimal, decimalMarks)
	if err != nil {
		return err
	}
	o.DateOrder, err = parseChoice("date-order", given.DateOrder, dateOrders)
	if err != nil {
		return err
	}
	o.Input.Delimiter, err = parseDelimiter(given.Delimiter)
	if err != nil {
		return err
	}
	o.Columns.Map, err = parseFields("map", given.Map, table, names)
	if err != nil {
		return err
	}
	o.Columns.Set, err = parseFields("set", given.Set, table, names)
	if err != nil {
		return err
	}
	o.Columns.Where, err = parseConditions("where", given.Where)
	if err != nil {
		return err
	}
	o.Watch.Units, err = parseUnits(given.Unit)
	if err != nil {
		return err
	}
	o.Watch.DurationUnit, err = parseDurationUnit(given.DurationUnit)
	if err != nil {
		return err
	}
	o.Input.Encoding, err = parseEncoding(given.Encoding)
	if err != nil {
		return err
	}
	o.Columns.Refunds, err = parseConditions("refunds", given.Refunds)
	if err != nil {
		return err
	}
	o.Zone, err = parseZone(given.Timezone)
	if err != nil {
		return err
	}
	o.Input.LogFormat, err = parseLogFormat(given.LogFormat)
	return err
}

// forParser returns the options that are about a table's cells. requests is nil unless it holds visits or pages.
func (o *Options) forParser(requests *web.Requests) parse.Options {
	return parse.Options{
		Own:            o.Own,
		Split:          o.Split,
		Decimal:        o.Decimal,
		DateOrder:      o.DateOrder,
		UsualDateOrder: o.UsualDateOrder,
		Clock:          o.Clock,
		Zone:           o.Zone,
		LocalZone:      o.LocalZone,
		Watch:          o.Watch,
		PageCode:       o.Web.PageCode,
		IsAccessLog:    isAccessLog(requests),

		RememberedPrice: o.RememberedPrice,
	}
}

// Formats lists the values of --input.
func Formats() (names []string) {
	for _, format := range input.Formats {
		names = append(names, string(format))
	}
	return names
}

// OtherFields lists the names in --map and --set that are no fields of a log, and so may be columns that the user added
// to it. A catalogue has none.
func OtherFields(given api.LoadOptions, table *tables.Table) (names []string) {
	if table.IsCatalogue() {
		return nil
	}
	builtIn := fieldNames(builtInFields(table))
	for _, pair := range slices.Concat(given.Map, given.Set) {
		name, _, ok := cutField(pair, table)
		if ok && !slices.Contains(builtIn, name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// builtInFields returns the fields that a file may give a table, whether or not they are stored.
func builtInFields(table *tables.Table) []tables.Field {
	return slices.Concat(table.Fields, fields.Unstored(table))
}

func fieldNames(all []tables.Field) (names []string) {
	for _, f := range all {
		names = append(names, f.Name)
	}
	return names
}
