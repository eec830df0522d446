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

// field is a part of a Selection, under the name of its flag.
type field struct {
	flag  string
	isSet bool
	clear func()
}

func (s *Selection) fields() []field {
	return []field{
		{"kiosk", len(s.Kiosks) > 0, func() { s.Kiosks = nil }},
		{"type", len(s.Types) > 0, func() { s.Types = nil }},
		{"all", s.All, func() { s.All = false }},
		{"top", s.Top != 0, func() { s.Top = 0 }},
		{"ignore", len(s.Ignore) > 0, func() { s.Ignore = nil }},
		{"period", s.Since+s.Until+s.Period != "", func() { s.Since, s.Until, s.Period = "", "", "" }},
		{"by " + s.By, s.By != "", func() { s.By = "" }},
		{"compare", s.Compare != "", func() { s.Compare = "" }},
		{"distance-unit", s.DistanceUnit != "", func() { s.DistanceUnit = "" }},
	}
}

// Fit returns a selection without what the report has no use for.
func (d Definition) Fit(s Selection) Selection {
	flags := d.flags(relationsIn(d.SQL))
	s.spread(flags)
	for _, f := range s.fields() {
		if !slices.Contains(flags, f.flag) && (!strings.HasPrefix(f.flag, "by") || slices.Contains(Groupings(), s.By)) {
			f.clear()
		}
	}
	return s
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

// Check fails if a flag that was given does not apply, or if Prepare would fail for a reason that takes no database to find.
func (d Definition) Check(s Selection, given []string) error {
	flags := d.flags(relationsIn(d.SQL))
	for _, flag := range given {
		if flag == "by" && slices.Contains(Groupings(), s.By) {
			flag += " " + s.By
		}
		if flag != "by" && !slices.Contains(flags, flag) {
			return d.refuse(flag)
		}
	}
	if err := d.check(d.Fit(s), flags); err != nil {
		return err
	}
	// Each group has a period, if the whole has none.
	if slices.Contains(calendar.Units, calendar.Unit(s.By)) {
		s = s.during(calendar.Period{Since: s.today()})
	}
	_, err := Statement{SQL: d.SQL, Params: d.params(s)}.single()
	return err
}

func (d Definition) check(s Selection, flags []string) error {
	if err := s.Check(); err != nil {
		return err
	}
	for _, f := range s.fields() {
		if f.isSet && !slices.Contains(flags, f.flag) {
			return d.refuse(f.flag)
		}
	}
	return nil
}

// refuse returns the error for a flag that does not apply to the report.
func (d Definition) refuse(flag string) error {
	hints := map[string]string{
		"top":           "it is for a ranking, whose query ends in LIMIT :top",
		"compare":       "it is for a ranking: one with LIMIT :top, whose file names its subject and figure",
		"distance-unit": "it is for a report that shows distances, with as_distance(metres)",
	}
	for _, r := range slices.Backward(relations) {
		for _, narrowing := range r.flags {
			hints[narrowing] = "it is for a report that reads " + r.name
		}
	}
	for _, unit := range calendar.Units {
		hints["by "+string(unit)] = "it is for a query that reads selected_sales, selected_diary, selected_visits or selected_bigrams"
	}
	for _, dated := range periodFlags {
		hints[dated] = "it is for a query that reads a selected_ relation, or has a condition such as: date BETWEEN :since AND :until"
	}
	return problem.BadOption("--"+flag+" does not apply to "+cmp.Or(d.Name, "this SQL"), hints[flag])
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
