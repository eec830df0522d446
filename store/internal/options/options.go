// Package options declares the flags of a load, and parses them.
package options

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/web"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/stage"
)

// Mode answers the question that a file may raise about rows which were loaded before.
type Mode int

// The modes of a load. docs/reloading.md has the rule.
const (
	// Recognise gives no answer, so that a question stops the load.
	Recognise Mode = iota
	// Merge takes a file for a new version, and takes nothing back.
	Merge
	// Replace puts a file in place of the last one from its path.
	Replace
	// Again adds every row.
	Again
	// Refresh takes a file for a new version, from which rows may vanish.
	Refresh
	// Append takes a file for another source.
	Append
)

// Flag returns the name of the mode's flag, or "" for Recognise.
func (m Mode) Flag() string {
	return [...]string{"", "merge", "replace", "again", "refresh", "append"}[m]
}

// Load says how to read files. The zero value reads whatever a file makes plain.
//
// A field with a flag tag is a flag of load and run, and a key of tally.toml. In its
// help, «marks» stand around the name of the value.
type Load struct {
	Input     string   `flag:"input" help:"the files' «format», if their content misleads"`
	Encoding  string   `flag:"encoding" help:"the files' encoding, by «name», such as windows-1251"`
	Delimiter string   `flag:"delimiter" help:"the «character» between cells, or tab"`
	Sheet     string   `flag:"sheet" help:"read the workbook's sheet, or the zip archive's file, with this «name»"`
	LogFormat string   `flag:"log-format" help:"the «layout» of a log's lines, in nginx's variables, such as '$time_local $status $request'"`
	NoHeader  bool     `flag:"no-header" help:"the first row is data, so columns go by their numbers"`
	Map       []string `flag:"map" help:"take a field from a column, as «FIELD=HEADER», FIELD=#3 or FIELD=A+B"`
	Set       []string `flag:"set" help:"give a field one value in every row, as «FIELD=VALUE»; date= ignores dates"`
	Where     []string `flag:"where" help:"keep only the rows where «HEADER=VALUE», or HEADER!=VALUE; with ~ or !~, where the cell holds the text or does not"`
	Fill      []string `flag:"fill" help:"fill the blanks under this «header» from the cell above"`
	Refunds   []string `flag:"refunds" help:"make the quantities negative in the rows where «HEADER=VALUE»"`
	Across    string   `flag:"across" help:"there is a column for each flavor, from «FIRST..LAST»"`
	Split     string   `flag:"split" help:"the «text» between several flavors in one cell"`
	Timezone  string   `flag:"timezone" help:"store a time in UTC or with an offset as it was in this «zone», such as Europe/Berlin"`
	NoBots    *bool    `flag:"no-bots" help:"leave out the visits of crawlers; on in a server's log, unless =false"`
	NoAssets  *bool    `flag:"no-assets" help:"leave out styles, scripts, images, feeds and the like; on in a server's log, unless =false"`
	TidyPaths bool     `flag:"tidy-paths" help:"drop a path's closing /"`
	Decimal   string   `flag:"decimal" help:"the decimal «mark»: . or ,"`
	DateOrder string   `flag:"date-order" help:"the «order» of a date like 01/02/2026: dmy or mdy"`
	Unit      []string `flag:"unit" help:"the «unit» of distances: m, km, mi or yd, or TYPE=UNIT for one type"`
	Missing   []string `flag:"missing" help:"a «value» that stands for an unknown distance, such as 0"`
	KeepQuery bool     `flag:"keep-query" help:"keep a URL's ?query as part of its page code"`
	SkipBad   bool     `flag:"skip-bad" help:"store the good rows, and warn of the bad ones"`
	Source    string   `flag:"source" help:"the «name» of the till, watch or server that the files come from"`

	Mode Mode
	// Rejects, if set, is given the bad rows under their header, before anything is stored.
	Rejects io.Writer `json:"-"`
	// Progress, if set, is called often, with what is being done and how far along it is.
	Progress func(step string, done, total int64) `json:"-"`
}

// FindTable returns the table of a name, or fails with ErrBadOption.
func FindTable(name string) (*dataset.Table, error) {
	if table := dataset.Find(name); table != nil {
		return table, nil
	}
	return nil, problem.BadOption(fmt.Sprintf("no table is named %q", name), "the tables are "+strings.Join(Tables(), ", "))
}

// Tables lists the five tables.
func Tables() (names []string) {
	for _, table := range dataset.All {
		names = append(names, table.Name)
	}
	return names
}

// Formats lists the formats that a file may have.
func Formats() (names []string) {
	for _, format := range input.Formats {
		names = append(names, string(format))
	}
	return names
}

// Parse checks the options against a table, to which the user has added the columns own.
// It fails with ErrBadOption for the first that is wrong.
func (o Load) Parse(table *dataset.Table, own []string) (stage.Options, error) {
	p := stage.Options{Across: o.Across, Split: o.Split, SkipBad: o.SkipBad}
	p.Web = web.Options{KeepQuery: o.KeepQuery, TidyPaths: o.TidyPaths, NoBots: o.NoBots, NoAssets: o.NoAssets}
	p.Columns.NoHeader, p.Columns.Sheet, p.Columns.Fill, p.Watch.Missing = o.NoHeader, o.Sheet, o.Fill, o.Missing
	fields := slices.Concat(table.Fields, table.Unstored)
	for _, column := range own {
		if f := dataset.OwnField(column); slices.Contains(o.OtherFields(table), f.Name) {
			p.Own = append(p.Own, f)
		}
	}
	fields = append(fields, p.Own...)
	var errs [12]error
	p.Input.Format, errs[0] = parseFormat(o.Input)
	p.Decimal, errs[1] = choose("decimal", o.Decimal, map[string]cell.Reading{".": cell.Point, ",": cell.Comma})
	p.DateOrder, errs[2] = choose("date-order", o.DateOrder, map[string]cell.Reading{"dmy": cell.DayFirst, "mdy": cell.MonthFirst})
	p.Input.Delimiter, errs[3] = parseDelimiter(o.Delimiter)
	p.Columns.Map, errs[4] = parseFields("map", o.Map, table, fields)
	p.Columns.Set, errs[5] = parseFields("set", o.Set, table, fields)
	p.Columns.Where, errs[6] = parseConditions("where", o.Where)
	p.Watch.Units, errs[7] = parseUnits(o.Unit)
	p.Input.Encoding, errs[8] = parseEncoding(o.Encoding)
	p.Columns.Refunds, errs[9] = parseConditions("refunds", o.Refunds)
	p.Zone, errs[10] = parseZone(o.Timezone)
	p.Input.LogFormat, errs[11] = parseLogFormat(o.LogFormat)
	return p, cmp.Or(cmp.Or(errs[:]...), o.fits(table), checkFields(fields, p))
}

// OtherFields lists the names in Map and Set that are no fields of a log, and so may be columns that the user added to it.
func (o Load) OtherFields(table *dataset.Table) (names []string) {
	for _, pair := range slices.Concat(o.Map, o.Set) {
		name, _, ok := cutField(pair, table)
		isKnown := slices.ContainsFunc(slices.Concat(table.Fields, table.Unstored), func(f dataset.Field) bool { return f.Name == name })
		if ok && !isKnown && !table.IsCatalogue() && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// fits refuses an option that a table has no use for.
func (o Load) fits(table *dataset.Table) error {
	sales, diary, site := []*dataset.Table{dataset.Sales}, []*dataset.Table{dataset.Diary}, []*dataset.Table{dataset.Visits, dataset.Pages}
	for _, flag := range []struct {
		name    string
		isGiven bool
		tables  []*dataset.Table
	}{
		{"unit", len(o.Unit) > 0, diary}, {"missing", len(o.Missing) > 0, diary},
		{"refunds", len(o.Refunds) > 0, sales}, {"across", o.Across != "", sales}, {"split", o.Split != "", sales},
		{"tidy-paths", o.TidyPaths, site}, {"no-assets", o.NoAssets != nil && *o.NoAssets, site}, {"no-bots", o.NoBots != nil && *o.NoBots, site[:1]},
		{"log-format", o.LogFormat != "", site[:1]},
	} {
		if flag.isGiven && !slices.Contains(flag.tables, table) {
			return refuse(flag.name, "is for "+flag.tables[0].Name+", not for "+table.Name, "")
		}
	}
	return nil
}

// checkFields refuses a constant that is no value of its field, and a field that is given in two ways.
func checkFields(fields []dataset.Field, p stage.Options) error {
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
		case p.Across != "" && (isSet || isMapped) && (f.Role == dataset.What || f.Role == dataset.HowMuch):
			return refuse("across", "gives each row its "+f.Name+", which is also mapped or set", "")
		case isSet && isMapped && constant != "":
			return refuse("set", f.Name+": is also mapped to a column", "")
		case isSet:
			if err := stage.CheckConstant(&f, constant, p); err != nil {
				return refuse("set", f.Name+": "+err.Error(), "")
			}
		}
	}
	return nil
}
