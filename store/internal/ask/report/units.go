package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/problem"
)

// This file turns cents, metres and seconds into what is shown. A query asks for that with an as_ function, or its
// header names the units of its columns, which then get those calls. Each call is replaced with plain SQL, so that what
// --show-sql prints gives the same figures in sqlite3.

const (
	// asMoney takes cents.
	asMoney = "as_money"
	// asDistance takes metres for a total, or metres and a count for a mean.
	asDistance = "as_distance"
	// asPace takes seconds and metres.
	asPace = "as_pace"
)

// nudge lifts a quotient by a few steps of a float. A mean such as 1.005 lies just below itself as a float, and would
// be rounded down. A quotient that is truly below a half comes that close only if its sum is over 10^11 metres, or 10^9
// seconds.
const nudge = "1.000000000000001"

// callsForUnits returns the call that shows each column which a header gives a unit, by the column's name in lower
// case. Each has %s for the column.
func callsForUnits(d Definition) map[string]string {
	calls := map[string]string{}
	add := func(columns []string, call string) {
		for _, column := range columns {
			calls[strings.ToLower(column)] = call
		}
	}
	add(d.Cents, asMoney+"(%s)")
	add(d.Metres, asDistance+"(%s)")
	add(d.MeanMetres, asDistance+"(%s * "+nudge+", 1)")
	add(d.SecondsPerKm, asPace+"(%s * "+nudge+", 1000)")
	add(d.PerCent, toOnePlace("%s"))
	return calls
}

// HoldsPerCent reports whether a column of the result is one of PerCent, or the before or change of one.
func (d Definition) HoldsPerCent(column string) bool {
	return slices.Contains(d.PerCent, d.figureBehind(column))
}

// toOnePlace rounds a percentage half away from zero. Adding 0.0 turns -0.0 into 0.0.
func toOnePlace(figure string) string { return "round((" + figure + ") * " + nudge + ", 1) + 0.0" }

// withUnits returns a query whose columns are those of another, with a call around some. The query itself sorts and
// cuts its rows by the figures as they were.
func withUnits(query string, calls map[string]string) (string, error) {
	if len(calls) == 0 {
		return query, nil
	}
	columns, ok := sqltext.ResultColumns(query)
	if !ok {
		return "", problem.BadOption(
			"the header gives a column a unit, so each column of the result needs a name of its own",
			"write the columns out in place of *, and name each expression with AS")
	}
	var shown []string
	for _, column := range columns {
		sql := column.Written
		if call := calls[column.Name]; call != "" {
			sql = fmt.Sprintf(call, column.Written) + " AS " + column.Written
		}
		shown = append(shown, sql)
	}
	return "SELECT " + strings.Join(shown, ", ") + "\nFROM (\n" + query + "\n)", nil
}

// distanceUnit is a unit of distance, as its length in millimetres.
type distanceUnit int

const (
	metre     distanceUnit = 1000
	kilometre distanceUnit = 1_000_000
	mile      distanceUnit = 1_609_344
)

// distanceUnitNamed returns the unit for a valid --distance-unit.
func distanceUnitNamed(name string) distanceUnit {
	switch name {
	case "km":
		return kilometre
	case "mi":
		return mile
	}
	return metre
}

// rounded replaces the as_ functions in a query with SQL for what is shown.
func (unit distanceUnit) rounded(query string) string {
	return sqltext.Expand(unit.expandMoneyAndPace(query), asDistance, unit.roundedDistance)
}

// unrounded is rounded, but leaves all their places to distances in km or miles.
func (unit distanceUnit) unrounded(query string) string {
	if unit == metre {
		return unit.rounded(query)
	}
	return sqltext.Expand(unit.expandMoneyAndPace(query), asDistance, func(args []string) string {
		return fmt.Sprintf("(1000.0 * (%s) / %d)", strings.Join(args, ") / ("), unit)
	})
}

func (unit distanceUnit) expandMoneyAndPace(query string) string {
	query = sqltext.Expand(query, asMoney, func(args []string) string {
		return "((" + strings.Join(args, ", ") + ") / 100.0)"
	})
	return sqltext.Expand(query, asPace, unit.pace)
}

// roundedDistance returns the SQL for as_distance, rounded half up to two places. A total in metres stays whole.
func (unit distanceUnit) roundedDistance(args []string) string {
	metres := "(" + args[0] + ")"
	isMean := len(args) > 1
	if !isMean && unit == metre {
		return metres
	}
	// A float cannot hold 1.005, so this counts 200ths of a millimetre in whole numbers.
	fine := metres + " * 200000"
	if isMean && args[1] != "1" {
		// The whole quotient and the remainder are scaled apart, since the sum itself might overflow.
		count := "(" + args[1] + ")"
		fine = fmt.Sprintf("(%[1]s - %[1]s %% %[2]s) / %[2]s * 200000 + %[1]s %% %[2]s * 200000 / %[2]s", metres, count)
	}
	// Dividing by the unit leaves half hundredths. Adding one and halving rounds them up.
	return fmt.Sprintf("((CAST(%s AS INTEGER) / %d + 1) / 2 / 100.0)", fine, unit)
}

// pace returns the SQL for as_pace: M:SS for a mile, or else for a kilometre.
func (unit distanceUnit) pace(args []string) string {
	seconds := args[0]
	metres := strings.Join(args[1:], ", ")
	// Dividing millimetres by 500 leaves half seconds. Adding one and halving rounds them up.
	pace := fmt.Sprintf("CAST((%s) * %d / (%s) / 500 + 1 AS INTEGER) / 2", seconds, max(unit, kilometre), metres)
	return fmt.Sprintf("(((%[1]s) / 60) || ':' || substr(100 + (%[1]s) %% 60, 2))", pace)
}
