package api

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/problem"
)

// Selection narrows a report, as the selecting flags do. The zero value selects every row.
//
// Each of Kiosks, Flavors, Runners, Types and Pages is a name, a category such as @Sorbets, or a pattern in which *
// matches any text. A loaded name that is spelt so comes first.
//
// A field with a flag tag is a flag of report, run and sql, and a key of tally.toml. In its help, «these quotes» stand
// around the name of the value.
type Selection struct {
	Since        string   `flag:"since" help:"count rows from this «date» on, as YYYY-MM-DD"`
	Until        string   `flag:"until" help:"count rows up to and including this «date»"`
	Period       string   `flag:"period" help:"count rows in this «period»"`
	By           string   `flag:"by" help:"run the report for each «group»"`
	Compare      string   `flag:"compare" help:"compare a ranking with another «period»: previous, year-ago, or any period's name"`
	DistanceUnit string   `flag:"distance-unit" help:"show distances in this «unit»: km, mi or m"`
	Kiosks       []string `flag:"kiosk" help:"count the sales of the kiosk with this «name», @category or pattern"`
	Flavors      []string `flag:"flavor" help:"count the sales of the flavor with this «name», @category or pattern"`
	Runners      []string `flag:"runner" help:"count the workouts of the runner with this «name», @category or pattern"`
	Types        []string `flag:"type" help:"count the workouts of the type with this «name», @category or pattern"`
	Pages        []string `flag:"page" help:"count the visits to the page with this «code», @category or pattern"`
	Rollup       []string `flag:"rollup" help:"count each name of this «kind» as its category, or as Other"`
	All          bool     `flag:"all" help:"count every kiosk or type, even if a counted file listed only some"`
	Ignore       []string `flag:"ignore" help:"leave out the pairs that hold this «word», or those within a phrase"`
	// Top is 0 for a ranking's usual length, and negative for all of it.
	Top int `flag:"top" help:"show «N» rows of a ranking, or 0 for all"`

	// Names stands for Kiosks or Types, whichever the report takes.
	Names []string
	// Weekday, from 1 for Monday to 7, counts only the rows of that day of the week. A Group by weekday has it set.
	Weekday int
	// Now says what day it is. A Reader takes that in the database's time zone, if it has one. The zero value is the
	// present.
	Now time.Time
	// MarkEmpty says that the report's Notes will be shown. They then mark each selected name that has no rows, which
	// takes one more query.
	MarkEmpty bool
	// IsRoutine says that the report is written again and again with nobody watching. It then does not warn that the
	// period before has no rows, which may stay so for a year.
	IsRoutine bool
	// Params holds the value of each other :name in the query.
	Params map[string]Value
}

// Selection.Compare takes one of these, or the name of a period.
const (
	// ComparePrevious is the calendar unit before the selected period, or else as many days.
	ComparePrevious = "previous"
	// CompareYearAgo is the same days a year earlier.
	CompareYearAgo = "year-ago"
)

// Groupings lists what Selection.By takes.
func Groupings() (names []string) {
	for _, unit := range calendar.Units {
		names = append(names, string(unit))
	}
	return slices.Concat(names, []string{"weekday"}, Rollups())
}

// Rollups lists what Selection.Rollup takes, which are the kinds of name that rows have.
func Rollups() []string { return []string{"kiosk", "flavor", "runner", "type", "page"} }

// Today returns the day of Now, as YYYY-MM-DD.
func (s Selection) Today() string { return cmp.Or(s.Now, time.Now()).Format(time.DateOnly) }

// Days returns the first and last day that a valid selection counts. An open end is empty.
func (s Selection) Days() (since, until string) {
	if s.Period == "" {
		return s.Since, s.Until
	}
	named, _ := calendar.Named(s.Period, s.Today())
	return named.Since, named.Until
}

// Check fails with ErrBadOption if the selection is wrong in itself.
func (s Selection) Check() error {
	if err := s.checkPeriod(); err != nil {
		return err
	}
	if s.By != "" && !slices.Contains(Groupings(), s.By) {
		return badValue("by", s.By, strings.Join(Groupings(), ", "))
	}
	for _, kind := range s.Rollup {
		if !slices.Contains(Rollups(), kind) {
			return badValue("rollup", kind, strings.Join(Rollups(), ", "))
		}
	}
	if !slices.Contains([]string{"", "km", "mi", "m"}, s.DistanceUnit) {
		return badValue("distance-unit", s.DistanceUnit, "km, mi or m")
	}
	if s.Weekday < 0 || s.Weekday > len(calendar.Weekdays) {
		return problem.BadOption(fmt.Sprintf("%d is not a weekday", s.Weekday), "Monday is 1, and Sunday is 7")
	}
	return s.checkCompare()
}

func (s Selection) checkPeriod() error {
	if err := cmp.Or(checkDate("since", s.Since), checkDate("until", s.Until)); err != nil {
		return err
	}
	if s.Period == "" {
		return nil
	}
	if s.Since != "" || s.Until != "" {
		return problem.Fail(problem.ErrBadOption, problem.Problem{
			Flag:  problem.Flag{Name: "period"},
			Cause: "cannot be combined with a first or last day",
			Hint:  "give one or the other",
		})
	}
	if !s.isPeriod(s.Period) {
		return badValue("period", s.Period, periodNames())
	}
	return nil
}

func (s Selection) checkCompare() error {
	if s.Compare == "" {
		return nil
	}
	if s.Compare != ComparePrevious && s.Compare != CompareYearAgo && !s.isPeriod(s.Compare) {
		return badValue("compare", s.Compare, "previous, year-ago or a period: "+periodNames())
	}
	if since, _ := s.Days(); since == "" {
		return problem.Fail(problem.ErrBadOption, problem.Problem{
			Flag:     problem.Flag{Name: "compare"},
			Cause:    "needs a period that has a start",
			Remedies: []problem.Remedy{problem.WithFlag("add one, such as", "period", "last-month")},
		})
	}
	return nil
}

func (s Selection) isPeriod(name string) bool {
	_, ok := calendar.Named(name, s.Today())
	return ok
}

func periodNames() string { return strings.Join(slices.Concat(calendar.Names, calendar.Forms), ", ") }

// earliestDate is the first that a selection takes. A year that starts with 0 is a slip of the finger.
const earliestDate = "1000-01-01"

func checkDate(flag, date string) error {
	if date == "" {
		return nil
	}
	if _, err := time.Parse(time.DateOnly, date); err == nil && date >= earliestDate {
		return nil
	}
	return problem.Fail(problem.ErrBadOption, problem.Problem{
		Flag:  problem.Flag{Name: flag, Value: date},
		Cause: "is not a date",
		Hint:  "write it as YYYY-MM-DD",
	})
}

func badValue(flag, value, takes string) error {
	return problem.Fail(problem.ErrBadOption, problem.Problem{
		Flag:  problem.Flag{Name: flag},
		Cause: fmt.Sprintf("does not take %q", value),
		Hint:  "it takes " + takes,
	})
}
