package store

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/stage"
)

// Mode says what a load does about rows that it has seen before.
type Mode int

// The modes of a load.
const (
	// Recognise adds what is new in a known or grown file, and refuses any other overlap.
	Recognise Mode = iota
	// Merge adds a record only as often as the file holds it more than earlier loads did.
	Merge
	// Replace first unloads the latest load of the same path, with those that it continues.
	Replace
	// Again adds every row.
	Again
)

// LoadOptions say how to read files. Each takes what the flag of its name
// does, and the zero value reads whatever a file makes plain.
type LoadOptions struct {
	Input, Encoding, Delimiter, Sheet string
	Decimal, DateOrder                string
	// Map and Set hold FIELD=…, Where HEADER=VALUE or HEADER!=VALUE, and Unit UNIT or TYPE=UNIT.
	Map, Set, Where, Unit, Missing []string
	NoHeader, KeepQuery, SkipBad   bool

	Mode Mode
	// Rejects, if set, is given the bad rows under their header, before anything is stored.
	Rejects io.Writer
	// Progress, if set, is called often, with what is being done and how far along it is.
	Progress func(step string, done, total int64)
}

func findSet(table string) (*dataset.Table, error) {
	var names []string
	for _, set := range dataset.All {
		if names = append(names, set.Name); set.Name == table {
			return set, nil
		}
	}
	return nil, badOption(fmt.Sprintf("no table is named %q", table), "the tables are "+strings.Join(names, ", "))
}

func choose[T any](flag, given string, choices map[string]T) (T, error) {
	choice, ok := choices[strings.ToLower(given)]
	if !ok && given != "" {
		return choice, badOption(fmt.Sprintf("%s does not take %q", flag, given), "it takes "+strings.Join(slices.Sorted(maps.Keys(choices)), " or "))
	}
	return choice, nil
}

func (o LoadOptions) parse(set *dataset.Table) (stage.Options, error) {
	p := stage.Options{Missing: o.Missing, KeepQuery: o.KeepQuery, SkipBad: o.SkipBad}
	p.Columns.NoHeader, p.Columns.Sheet = o.NoHeader, o.Sheet
	var errs [9]error
	p.Input.Format, errs[0] = choose("--input", o.Input, map[string]input.Format{
		"counted": input.Counted, "csv": input.CSV, "xlsx": input.XLSX, "json": input.JSON, "log": input.Log,
	})
	p.Decimal, errs[1] = choose("--decimal", o.Decimal, map[string]cell.Reading{".": cell.Point, ",": cell.Comma})
	p.DateOrder, errs[2] = choose("--date-order", o.DateOrder, map[string]cell.Reading{"dmy": cell.DayFirst, "mdy": cell.MonthFirst})
	p.Input.Delimiter, errs[3] = parseDelimiter(o.Delimiter)
	p.Columns.Map, errs[4] = parseFields("--map", o.Map, set)
	p.Columns.Set, errs[5] = parseFields("--set", o.Set, set)
	p.Columns.Where, errs[6] = parseConditions(o.Where)
	p.Units, errs[7] = parseUnits(o.Unit)
	if encoding, ok := input.ParseEncoding(o.Encoding); ok {
		p.Input.Encoding = encoding
	} else if o.Encoding != "" {
		errs[8] = badOption(fmt.Sprintf("no encoding is named %q", o.Encoding), "try utf-8, utf-16le, windows-1251, windows-1252 or koi8-r")
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return p, err
	}
	if len(o.Unit)+len(o.Missing) > 0 && !set.Amount.IsDistance {
		return p, badOption("--unit and --missing are for distances, and "+set.Name+" has none", "")
	}
	if err := stage.CheckFlags(set, p); err != nil {
		return p, badOption(err.Error(), "")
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
	return 0, badOption(fmt.Sprintf("--delimiter does not take %q", given), `it takes one ASCII character, or "tab"`)
}

func parseFields(flag string, given []string, set *dataset.Table) (map[string]string, error) {
	var names []string
	for _, f := range set.Shape().Fields {
		names = append(names, f.Name)
	}
	fields := map[string]string{}
	for _, pair := range given {
		field, value, ok := strings.Cut(pair, "=")
		if field = strings.ToLower(strings.TrimSpace(field)); set == dataset.Flavors && field == "flavor" {
			field = "name"
		}
		if _, twice := fields[field]; twice {
			return nil, badOption(fmt.Sprintf("%s names %s twice", flag, field), "")
		}
		if !ok || !slices.Contains(names, field) {
			return nil, badOption(fmt.Sprintf("%s takes FIELD=…, not %q", flag, pair), "the fields of "+set.Name+" are "+strings.Join(names, ", "))
		}
		fields[field] = strings.TrimSpace(value)
	}
	return fields, nil
}

func parseConditions(given []string) (conditions []columns.Condition, err error) {
	for _, text := range given {
		column, value, ok := strings.Cut(text, "=")
		column, negated := strings.CutSuffix(column, "!")
		if !ok || column == "" {
			return nil, badOption(fmt.Sprintf("--where takes HEADER=VALUE or HEADER!=VALUE, not %q", text), "")
		}
		conditions = append(conditions, columns.Condition{Column: column, Value: value, Negated: negated})
	}
	return conditions, nil
}

func parseUnits(given []string) (map[string]cell.Unit, error) {
	units := map[string]cell.Unit{}
	for _, text := range given {
		cut := strings.LastIndexByte(text, '=')
		activity, unit := cell.Key(text[:max(cut, 0)]), cell.ParseUnit(strings.TrimSpace(text[cut+1:]))
		if earlier := units[activity]; unit == 0 || earlier != 0 && earlier != unit {
			return nil, badOption(fmt.Sprintf("--unit does not take %q", text), "it takes m, km, mi or yd once, and TYPE=UNIT once for each type")
		}
		units[activity] = unit
	}
	return units, nil
}

// scopeOf spells the flags that, with its records, identify a file. Their
// order and case make no difference. It is stored, so its form cannot change.
func scopeOf(o columns.Options) string {
	flags := []string{}
	for field, value := range o.Set {
		flags = append(flags, "--set "+field+"="+cell.Key(value))
	}
	for _, c := range o.Where {
		operator := "="
		if c.Negated {
			operator = "!="
		}
		flags = append(flags, "--where "+cell.Key(c.Column)+operator+cell.Key(c.Value))
	}
	if o.Sheet != "" {
		flags = append(flags, "--sheet "+cell.Key(o.Sheet))
	}
	slices.Sort(flags)
	return jsonArray(slices.Compact(flags))
}
