package load

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // A bare machine has no zones of its own.

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/stage"
)

// Mode is store.Mode, which documents it.
type Mode int

// The modes of a load.
const (
	Recognise Mode = iota
	Merge
	Replace
	Again
	Refresh
)

// Options are store.LoadOptions, which documents them.
type Options struct {
	Input, Encoding, Delimiter, Sheet string
	Source                            string
	Decimal, DateOrder                string
	Map, Set, Where, Unit, Missing    []string
	Fill, Refunds                     []string
	Timezone                          string
	NoBots, NoAssets, TidyPaths       bool
	NoHeader, KeepQuery, SkipBad      bool

	Mode     Mode
	Rejects  io.Writer                            `json:"-"`
	Progress func(step string, done, total int64) `json:"-"`
}

func findTable(name string) (*dataset.Table, error) {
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

func choose[T any](flag, given string, choices map[string]T) (T, error) {
	choice, ok := choices[strings.ToLower(given)]
	if !ok && given != "" {
		return choice, problem.BadOption(fmt.Sprintf("%s does not take %q", flag, given), "it takes "+strings.Join(slices.Sorted(maps.Keys(choices)), " or "))
	}
	return choice, nil
}

func (o Options) parse(table *dataset.Table) (stage.Options, error) {
	p := stage.Options{Missing: o.Missing, SkipBad: o.SkipBad}
	p.Web = stage.Web{KeepQuery: o.KeepQuery, TidyPaths: o.TidyPaths, NoBots: o.NoBots, NoAssets: o.NoAssets}
	p.Columns.NoHeader, p.Columns.Sheet, p.Columns.Fill = o.NoHeader, o.Sheet, o.Fill
	var errs [12]error
	formats := map[string]input.Format{}
	for _, format := range input.Formats {
		formats[string(format)] = format
	}
	p.Input.Format, errs[0] = choose("--input", o.Input, formats)
	p.Decimal, errs[1] = choose("--decimal", o.Decimal, map[string]cell.Reading{".": cell.Point, ",": cell.Comma})
	p.DateOrder, errs[2] = choose("--date-order", o.DateOrder, map[string]cell.Reading{"dmy": cell.DayFirst, "mdy": cell.MonthFirst})
	p.Input.Delimiter, errs[3] = parseDelimiter(o.Delimiter)
	p.Columns.Map, errs[4] = parseFields("--map", o.Map, table)
	p.Columns.Set, errs[5] = parseFields("--set", o.Set, table)
	p.Columns.Where, errs[6] = parseConditions("--where", o.Where)
	p.Columns.Refunds, errs[9] = parseConditions("--refunds", o.Refunds)
	p.Zone, errs[10] = parseZone(o.Timezone)
	errs[11] = o.fits(table)
	p.Units, errs[7] = parseUnits(o.Unit)
	if encoding, ok := input.ParseEncoding(o.Encoding); ok {
		p.Input.Encoding = encoding
	} else if o.Encoding != "" {
		errs[8] = problem.BadOption(fmt.Sprintf("no encoding is named %q", o.Encoding), "try utf-8, utf-16le, windows-1251, windows-1252 or koi8-r")
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return p, err
	}
	if err := stage.CheckFlags(table, p); err != nil {
		return p, problem.BadOption(err.Error(), "")
	}
	return p, nil
}

func parseDelimiter(given string) (byte, error) {
	switch {
	case given == "":
		return 0, nil
	case given == `\t` || strings.EqualFold(given, "tab"):
		return '\t', nil
	case len(given) == 1 && given[0] < 0x80 && !strings.ContainsAny(given, "\"\r\n\x00"):
		return given[0], nil
	}
	return 0, problem.BadOption(fmt.Sprintf("--delimiter does not take %q", given), `it takes one ASCII character, or "tab"`)
}

func parseFields(flag string, given []string, table *dataset.Table) (map[string]string, error) {
	var names []string
	for _, f := range table.Shape().Fields {
		names = append(names, f.Name)
	}
	fields := map[string]string{}
	for _, pair := range given {
		field, value, ok := strings.Cut(pair, "=")
		field = strings.ToLower(strings.TrimSpace(field))
		for _, text := range table.Texts {
			if field != "" && field == text.Synonym {
				field = text.Name
			}
		}
		if _, twice := fields[field]; twice {
			return nil, problem.BadOption(fmt.Sprintf("%s names %s twice", flag, field), "")
		}
		if !ok || !slices.Contains(names, field) {
			return nil, problem.BadOption(fmt.Sprintf("%s takes FIELD=…, not %q", flag, pair), "the fields of "+table.Name+" are "+strings.Join(names, ", "))
		}
		fields[field] = strings.TrimSpace(value)
	}
	return fields, nil
}

// fits refuses an option that a table has no use for.
func (o Options) fits(table *dataset.Table) error {
	hasPages := table.Texts[0].IsAddress
	switch {
	case len(o.Unit)+len(o.Missing) > 0 && !table.Amount.IsDistance:
		return problem.BadOption("--unit and --missing are for distances, and "+table.Name+" has none", "")
	case len(o.Refunds) > 0 && !table.Amount.Signed:
		return problem.BadOption("--refunds is for sales", "")
	case (o.TidyPaths || o.NoAssets) && !hasPages:
		return problem.BadOption("--tidy-paths and --no-assets are for pages and visits", "")
	case o.NoBots && (!hasPages || table.IsCatalogue()):
		return problem.BadOption("--no-bots is for visits", "")
	}
	return nil
}

func parseZone(name string) (*time.Location, error) {
	if name == "" {
		return nil, nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return nil, problem.BadOption(fmt.Sprintf("--timezone does not take %q", name), "it takes a name such as Europe/Berlin, or UTC")
	}
	return zone, nil
}

// parseConditions takes the first = for the operator or, if there is none, the first ~.
func parseConditions(flag string, given []string) (conditions []columns.Condition, err error) {
	for _, text := range given {
		column, value, isEquality := strings.Cut(text, "=")
		holds := false
		if !isEquality {
			column, value, holds = strings.Cut(text, "~")
		}
		column, negated := strings.CutSuffix(column, "!")
		if column == "" || !isEquality && (!holds || value == "") {
			return nil, problem.BadOption(fmt.Sprintf("%s takes HEADER=VALUE, HEADER!=VALUE, HEADER~TEXT or HEADER!~TEXT, not %q", flag, text), "")
		}
		conditions = append(conditions, columns.Condition{Column: column, Value: value, Negated: negated, Holds: holds})
	}
	return conditions, nil
}

func parseUnits(given []string) (map[string]cell.Unit, error) {
	units := map[string]cell.Unit{}
	for _, text := range given {
		cut := strings.LastIndexByte(text, '=')
		activity, unit := cell.Key(text[:max(cut, 0)]), cell.ParseUnit(strings.TrimSpace(text[cut+1:]))
		if earlier := units[activity]; unit == 0 || earlier != 0 && earlier != unit {
			return nil, problem.BadOption(fmt.Sprintf("--unit does not take %q", text), "it takes m, km, mi or yd once, and TYPE=UNIT once for each type")
		}
		units[activity] = unit
	}
	return units, nil
}
