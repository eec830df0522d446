package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/problem"
)

// Selection narrows a report, as the selecting flags do.
type Selection struct {
	Since        string   `flag:"since" help:"count rows from this «date» on, as YYYY-MM-DD"`
	Until        string   `flag:"until" help:"count rows up to and including this «date»"`
	Period       string   `flag:"period" help:"count rows in this «period»"`
	By           string   `flag:"by" help:"run the report for each «group»"`
	Compare      string   `flag:"compare" help:"hold a ranking against another «period»: previous, year-ago, or any period's name"`
	DistanceUnit string   `flag:"distance-unit" help:"show distances in this «unit»: km, mi or m"`
	Kiosks       []string `flag:"kiosk" help:"count the sales of the kiosk with this «name»"`
	Flavors      []string `flag:"flavor" help:"count the sales of the flavor with this «name»"`
	Runners      []string `flag:"runner" help:"count the workouts of the runner with this «name»"`
	Types        []string `flag:"type" help:"count the workouts of the type with this «name»"`
	Pages        []string `flag:"page" help:"count the visits to the page with this «code»"`
	All          bool     `flag:"all" help:"count every kiosk or type, whatever a counted file asked for"`
	Ignore       []string `flag:"ignore" help:"leave out the pairs that hold this «word», or those within a phrase"`
	// Top is 0 for a ranking's usual length, and negative for all of it.
	Top int `flag:"top" help:"show «N» rows of a ranking, or 0 for all"`
	// Names stands for Kiosks or Types, whichever the report takes.
	Names []string
	// Now says what day it is. Its zero value is the present.
	Now time.Time
	// MarkEmpty says that the report's Notes will be shown. They then mark each selected name that has no rows, which takes a query more.
	MarkEmpty bool
	// Params holds the value of each other :name in the query.
	Params map[string]db.Value

	// weekday, from 1 for Monday, narrows a group to one day of the week.
	weekday int
	// oneOf is the kind of name that a group has just one of. among holds all the groups' names, or nil for every name.
	oneOf string
	among []string
}

// kinds lists the kinds of name that can be selected.
var kinds = []string{"kiosk", "flavor", "runner", "type", "page"}

// names returns the names that are selected of one of kinds. If they are nil, all count.
func (s *Selection) names(kind string) *[]string {
	return []*[]string{&s.Kiosks, &s.Flavors, &s.Runners, &s.Types, &s.Pages}[slices.Index(kinds, kind)]
}

// isMain reports whether a kind of name is the one that Names, All and a counted file's query are about.
func isMain(kind string) bool { return kind == "kiosk" || kind == "type" }

func (s Selection) today() string { return cmp.Or(s.Now, time.Now()).Format(time.DateOnly) }

// Days returns the first and last day that a valid selection counts. An open end is empty.
func (s Selection) Days() (since, until string) { return s.period().Since, s.period().Until }

func (s Selection) period() calendar.Period {
	if s.Period == "" {
		return calendar.Period{Since: s.Since, Until: s.Until}
	}
	named, _ := calendar.Named(s.Period, s.today())
	return named
}

// during returns the selection with another period.
func (s Selection) during(p calendar.Period) Selection {
	s.Period, s.Since, s.Until = "", p.Since, p.Until
	return s
}

// Check fails with ErrBadOption if the selection is wrong in itself.
func (s Selection) Check() error {
	for _, date := range []problem.Flag{{Name: "since", Value: s.Since}, {Name: "until", Value: s.Until}} {
		if _, err := time.Parse(time.DateOnly, date.Value); date.Value != "" && (err != nil || date.Value < "1") {
			return problem.Fail(problem.ErrBadOption, problem.Problem{Flag: date, Cause: "is not a date", Hint: "write it as YYYY-MM-DD"})
		}
	}
	periods := strings.Join(slices.Concat(calendar.Names, calendar.Forms), ", ")
	isPeriod := func(name string) bool {
		_, ok := calendar.Named(name, s.today())
		return ok
	}
	switch {
	case s.Period != "" && s.Since+s.Until != "":
		return badFlag("period", "cannot be combined with a first or last day", "give one or the other")
	case s.Period != "" && !isPeriod(s.Period):
		return badValue("period", s.Period, periods)
	case s.By != "" && !slices.Contains(Groupings(), s.By):
		return badValue("by", s.By, strings.Join(Groupings(), ", "))
	case units[s.DistanceUnit] == 0:
		return badValue("distance-unit", s.DistanceUnit, "km, mi or m")
	case s.Compare == "":
	case s.Compare != previous && s.Compare != yearAgo && !isPeriod(s.Compare):
		return badValue("compare", s.Compare, "previous, year-ago or a period: "+periods)
	case s.period().Since == "":
		return badFlag("compare", "needs a period that has a start", "", problem.WithFlag("add one, such as", "period", "last-month"))
	}
	return nil
}

func badFlag(name, cause, hint string, ways ...problem.Remedy) error {
	return problem.Fail(problem.ErrBadOption, problem.Problem{Flag: problem.Flag{Name: name}, Cause: cause, Hint: hint, Remedies: ways})
}

func badValue(flag, value, takes string) error {
	return badFlag(flag, fmt.Sprintf("does not take %q", value), "it takes "+takes)
}

// params returns the values that the selection and the file give the query's own parameters.
func (d Definition) params(s Selection) map[string]db.Value {
	params := map[string]db.Value{}
	if d.Top != 0 {
		params["top"] = db.Int(int64(d.Top))
	}
	maps.Copy(params, s.Params)
	if s.Top != 0 {
		params["top"] = db.Int(int64(s.Top))
	}
	if s.period().IsSet() {
		since, until := s.period().Bounds()
		params["since"], params["until"] = db.Str(since), db.Str(until)
	}
	return params
}
