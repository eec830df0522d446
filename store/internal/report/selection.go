package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/problem"
)

// Selection narrows a report. store.Selection documents it.
type Selection struct {
	Kiosks, Types, Names      []string
	All                       bool
	Top                       int
	Ignore                    []string
	Since, Until, Period      string
	By, Compare, DistanceUnit string
	Now                       time.Time
	MarkEmpty, OneOfMany      bool
	Params                    map[string]db.Value
}

func (s *Selection) today() string { return cmp.Or(s.Now, time.Now()).Format(time.DateOnly) }

// Days returns the period that a valid selection counts.
func (s *Selection) Days() calendar.Period {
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

// names returns the names chosen of a kind, or nil for a kind that cannot be chosen.
func (s *Selection) names(kind string) *[]string {
	switch kind {
	case "kiosk":
		return &s.Kiosks
	case "type":
		return &s.Types
	}
	return nil
}

// choosable returns the text of a log whose names can be chosen, if it has one.
func choosable(log *dataset.Table) (dataset.Part, bool) {
	part := slices.IndexFunc(log.Texts, func(text dataset.Text) bool { return new(Selection).names(text.Kind) != nil })
	return dataset.Part(part), part >= 0
}

// spread moves Names to the field that it stands for.
func (s *Selection) spread(flags []string) {
	for _, flag := range flags {
		if names := s.names(flag); names != nil {
			*names = slices.Concat(*names, s.Names)
			break
		}
	}
	s.Names = nil
}

// Check fails if the selection is wrong in itself.
func (s *Selection) Check() error {
	for _, date := range []string{s.Since, s.Until} {
		if date != "" && cell.ISODay([]byte(date)) == 0 {
			return problem.BadOption(fmt.Sprintf("%q is not a date", date), "write it as YYYY-MM-DD")
		}
	}
	periods := strings.Join(slices.Concat(calendar.Names, calendar.Forms), ", ")
	isPeriod := func(name string) bool {
		_, ok := calendar.Named(name, s.today())
		return ok
	}
	switch {
	case s.Period != "" && s.Since+s.Until != "":
		return problem.BadOption("--period cannot be combined with --since or --until", "give one or the other")
	case s.Period != "" && !isPeriod(s.Period):
		return problem.BadOption(fmt.Sprintf("no period is named %q", s.Period), "--period takes "+periods)
	case s.By != "" && !slices.Contains(Groupings(), s.By):
		return problem.BadOption(fmt.Sprintf("--by does not take %q", s.By), "it takes "+strings.Join(Groupings(), ", "))
	case units[s.DistanceUnit] == 0:
		return problem.BadOption(fmt.Sprintf("--distance-unit does not take %q", s.DistanceUnit), "it takes km, mi or m")
	case s.Compare == "":
	case s.Compare != previous && s.Compare != yearAgo && !isPeriod(s.Compare):
		return problem.BadOption(fmt.Sprintf("--compare does not take %q", s.Compare), "it takes previous, year-ago or a period: "+periods)
	case s.Days().Since == "":
		return problem.BadOption("--compare needs a period that has a start", "add --period, such as --period last-month, or --since")
	}
	return nil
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
	if days := s.Days(); days.IsSet() {
		since, until := days.Bounds()
		params["since"], params["until"] = db.Str(since), db.Str(until)
	}
	return params
}
