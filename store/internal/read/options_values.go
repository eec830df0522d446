package read

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // A bare machine has no zones of its own.

	"golang.org/x/text/encoding"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// This file parses the value of each flag. An empty value is a flag that was not given.

// refuse returns the error for a flag's value. The cause follows the flag's name.
func refuse(flag, cause, hint string) error {
	return problem.Fail(problem.ErrBadOption, problem.Problem{Flag: problem.Flag{Name: flag}, Cause: cause, Hint: hint})
}

func choose[T any](flag, given string, choices map[string]T) (T, error) {
	choice, ok := choices[strings.ToLower(given)]
	if !ok && given != "" {
		return choice, refuse(flag, fmt.Sprintf("does not take %q", given), "it takes "+strings.Join(slices.Sorted(maps.Keys(choices)), " or "))
	}
	return choice, nil
}

func parseFormat(given string) (input.Format, error) {
	formats := map[string]input.Format{}
	for _, format := range input.Formats {
		formats[string(format)] = format
	}
	return choose("input", given, formats)
}

func parseEncoding(given string) (encoding.Encoding, error) {
	e, ok := input.ParseEncoding(given)
	if !ok && given != "" {
		return nil, refuse("encoding", fmt.Sprintf("does not take %q", given), "try utf-8, utf-16le, windows-1251, windows-1252 or koi8-r")
	}
	return e, nil
}

func parseLogFormat(given string) (*input.LogFormat, error) {
	format, ok := input.ParseLogFormat(given)
	if !ok && given != "" {
		return nil, refuse("log-format", fmt.Sprintf("has no variable in %q", given), "it takes nginx's, such as $request and $status; in a shell, put single quotes around it")
	}
	return format, nil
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
	return 0, refuse("delimiter", fmt.Sprintf("does not take %q", given), `it takes one ASCII character, or "tab"`)
}

func parseFields(flag string, given []string, table *tables.Table, fields []tables.Field) (map[string]string, error) {
	var names []string
	for _, f := range fields {
		names = append(names, f.Name)
	}
	values := map[string]string{}
	for _, pair := range given {
		name, value, ok := cutField(pair, table)
		if _, twice := values[name]; twice {
			return nil, refuse(flag, "names "+name+" twice", "")
		}
		if !ok || !slices.Contains(names, name) {
			return nil, refuse(flag, fmt.Sprintf("takes FIELD=…, not %q", pair), "the fields of "+table.Name+" are "+strings.Join(names, ", "))
		}
		values[name] = value
	}
	return values, nil
}

// cutField splits FIELD=VALUE. The name in a list of flavors may also be called flavor.
func cutField(pair string, table *tables.Table) (name, value string, ok bool) {
	name, value, ok = strings.Cut(pair, "=")
	name = strings.ToLower(strings.TrimSpace(name))
	if table == tables.Flavors && name == table.Fields[0].Kind {
		name = table.Fields[0].Name
	}
	return name, strings.TrimSpace(value), ok
}

func parseZone(name string) (*time.Location, error) {
	if name == "" {
		return nil, nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return nil, refuse("timezone", fmt.Sprintf("does not take %q", name), "it takes a name such as Europe/Berlin, or UTC")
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
			return nil, refuse(flag, fmt.Sprintf("takes HEADER=VALUE, HEADER!=VALUE, HEADER~TEXT or HEADER!~TEXT, not %q", text), "")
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
			return nil, refuse("unit", fmt.Sprintf("does not take %q", text), "it takes m, km, mi or yd once, and TYPE=UNIT once for each type")
		}
		units[activity] = unit
	}
	return units, nil
}
