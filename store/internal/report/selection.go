package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/totals"
)

// Selection narrows a report. store.Selection documents it.
type Selection struct {
	Kiosks, Types []string
	Names         []string
	All           bool
	Top           int
	Ignore        []string
	Since, Until  string
	Params        map[string]db.Value
}

func (s *Selection) period() totals.Period { return totals.Period{Since: s.Since, Until: s.Until} }

// names returns the names chosen of a kind, or nil for a kind that cannot be chosen.
func (s *Selection) names(kind string) *[]string {
	return map[string]*[]string{"kiosk": &s.Kiosks, "type": &s.Types}[kind]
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
		{"period", s.period().IsSet(), func() { s.Since, s.Until = "", "" }},
	}
}

// Fit returns a selection without what the report has no use for.
func (d Definition) Fit(s Selection) Selection {
	flags := d.flags(relationsIn(d.SQL))
	s.spread(flags)
	for _, f := range s.fields() {
		if !slices.Contains(flags, f.flag) {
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

// Check fails if a flag that was given does not apply, or if Prepare would fail for a reason that takes no database to find.
func (d Definition) Check(s Selection, given []string) error {
	flags := d.flags(relationsIn(d.SQL))
	for _, flag := range given {
		if !slices.Contains(flags, flag) {
			return d.refuse(flag)
		}
	}
	if err := d.check(d.Fit(s), flags); err != nil {
		return err
	}
	_, err := Statement{SQL: d.SQL, Params: d.params(s)}.single()
	return err
}

func (d Definition) check(s Selection, flags []string) error {
	for _, date := range []string{s.Since, s.Until} {
		if date != "" && cell.ISODay([]byte(date)) == 0 {
			return problem.BadOption(fmt.Sprintf("%q is not a date", date), "write it as YYYY-MM-DD")
		}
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
		"top":           "it is for a query that ends in LIMIT :top",
		"distance-unit": "it is for a query that shows as_distance(metres)",
	}
	for _, r := range slices.Backward(relations) {
		for _, narrowing := range r.flags {
			hints[narrowing] = "it is for a query that reads " + r.name
		}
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
	if s.period().IsSet() {
		since, until := s.period().Bounds()
		params["since"], params["until"] = db.Str(since), db.Str(until)
	}
	return params
}
