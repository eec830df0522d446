package read

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // A bare machine has no zones of its own.
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/format/accesslog"
	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// This file parses the value of each flag. An empty value is a flag that was not given.

var (
	decimalMarks = map[string]notation.Reading{".": notation.Point, ",": notation.Comma}
	dateOrders   = map[string]notation.Reading{"dmy": notation.DayFirst, "mdy": notation.MonthFirst}
)

// badFlag returns the error for a flag. The cause follows the flag's name.
func badFlag(flag, cause, hint string) error {
	return problem.Fail(problem.ErrBadOption, problem.Problem{Flag: problem.Flag{Name: flag}, Cause: cause, Hint: hint})
}

// badValue returns the error for a value that a flag does not take.
func badValue(flag, given, hint string) error {
	return badFlag(flag, fmt.Sprintf("does not take %q", given), hint)
}

func parseChoice[T any](flag, given string, choices map[string]T) (T, error) {
	choice, ok := choices[strings.ToLower(given)]
	if !ok && given != "" {
		return choice, badValue(flag, given, "it takes "+strings.Join(slices.Sorted(maps.Keys(choices)), " or "))
	}
	return choice, nil
}

func parseFormat(given string) (input.Format, error) {
	formats := map[string]input.Format{}
	for _, format := range input.Formats {
		formats[string(format)] = format
	}
	return parseChoice("input", given, formats)
}

func parseEncoding(given string) (encoding.Encoding, error) {
	e, ok := content.ParseEncoding(given)
	if !ok && given != "" {
		return nil, badValue("encoding", given, "try utf-8, utf-16le, windows-1251, windows-1252 or koi8-r")
	}
	return e, nil
}

func parseLogFormat(given string) (*accesslog.Format, error) {
	format, ok := accesslog.ParseFormat(given)
	if !ok && given != "" {
		const hint = "it takes nginx's, such as $request and $status; in a shell, put single quotes around it"
		return nil, badFlag("log-format", fmt.Sprintf("has no variable in %q", given), hint)
	}
	return format, nil
}

func parseDelimiter(given string) (byte, error) {
	switch {
	case given == "":
		return 0, nil
	case given == `\t` || strings.EqualFold(given, "tab"):
		return '\t', nil
	case len(given) == 1 && given[0] < utf8.RuneSelf && !strings.ContainsAny(given, "\"\r\n\x00"):
		return given[0], nil
	}
	return 0, badValue("delimiter", given, `it takes one ASCII character, or "tab"`)
}

// parseFields returns the value of each FIELD=VALUE by its field, which must be one of some names.
func parseFields(flag string, given []string, table *tables.Table, names []string) (map[string]string, error) {
	values := map[string]string{}
	for _, pair := range given {
		name, value, ok := cutField(pair, table)
		if _, isRepeated := values[name]; isRepeated {
			return nil, badFlag(flag, "names "+name+" twice", "")
		}
		if !ok || !slices.Contains(names, name) {
			hint := "the fields of " + table.Name + " are " + strings.Join(names, ", ")
			return nil, badFlag(flag, fmt.Sprintf("takes FIELD=…, not %q", pair), hint)
		}
		values[name] = value
	}
	return values, nil
}

// cutField splits FIELD=VALUE. The name in a list of flavors may also be called flavor.
func cutField(pair string, table *tables.Table) (name, value string, ok bool) {
	name, value, ok = strings.Cut(pair, "=")
	name = strings.ToLower(strings.TrimSpace(name))
	if table == tables.Flavors && name == "flavor" {
		name = "name"
	}
	return name, strings.TrimSpace(value), ok
}

func parseZone(given string) (*time.Location, error) {
	if given == "" {
		return nil, nil
	}
	zone, err := time.LoadLocation(given)
	if err != nil {
		return nil, badValue("timezone", given, "it takes a name such as Europe/Berlin, or UTC")
	}
	return zone, nil
}

func parseConditions(flag string, given []string) (conditions []columns.Condition, err error) {
	for _, text := range given {
		condition, ok := parseCondition(text)
		if !ok {
			const cause = "takes HEADER=VALUE, HEADER!=VALUE, HEADER~TEXT or HEADER!~TEXT, not %q"
			return nil, badFlag(flag, fmt.Sprintf(cause, text), "")
		}
		conditions = append(conditions, condition)
	}
	return conditions, nil
}

// parseCondition takes the first = for the operator or, if there is none, the first ~.
func parseCondition(text string) (columns.Condition, bool) {
	column, value, isEquality := strings.Cut(text, "=")
	if !isEquality {
		column, value, _ = strings.Cut(text, "~")
		// Every cell holds the empty text.
		if value == "" {
			return columns.Condition{}, false
		}
	}
	column, isNegated := strings.CutSuffix(column, "!")
	return columns.Condition{Column: column, Value: value, Negated: isNegated, Holds: !isEquality}, column != ""
}

func parseDurationUnit(given string) (time.Duration, error) {
	unit := notation.TimeUnitNamed(given)
	if unit == 0 && given != "" {
		return 0, badValue("duration-unit", given, "it takes ms, s, min or h")
	}
	return unit, nil
}

// parseUnits returns the unit of each TYPE=UNIT by the key of its type, and that of a bare UNIT under "".
func parseUnits(given []string) (map[string]notation.Unit, error) {
	units := map[string]notation.Unit{}
	for _, text := range given {
		key, unitName := "", text
		if i := strings.LastIndexByte(text, '='); i >= 0 {
			key = cell.Key(text[:i])
			unitName = text[i+1:]
		}
		unit := notation.UnitNamed(strings.TrimSpace(unitName))
		earlier, isRepeated := units[key]
		contradicts := isRepeated && earlier != unit
		if unit == 0 || contradicts {
			return nil, badValue("unit", text, "it takes m, km, mi or yd once, and TYPE=UNIT once for each type")
		}
		units[key] = unit
	}
	return units, nil
}
