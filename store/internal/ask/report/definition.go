package report

import (
	"maps"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/internal/tables"
)

// Definition is a report's file. store.Definition has the same fields, and says what each means.
type Definition struct {
	Name, SQL          string
	Title, Help, Empty string
	Format             string
	Subject            []string
	OneLine            bool
	Figure, Caption    string
	Line, LineCaption  string
	AddsUp             *bool
	Top                int
	CountedQuery       bool

	Cents, Metres, MeanMetres, SecondsPerKm, PerCent []string
}

// allRows is the value of :top that cuts no row.
const allRows = -1

// Check fails if one of some selecting flags, named without dashes, does not apply to the report, or if Prepare would
// fail for a reason that takes no database to find.
func (d Definition) Check(given api.Selection, givenFlags ...string) error {
	s := selection{Selection: given}
	flags := flagsOf(d, relationsIn(d.SQL))
	for _, name := range givenFlags {
		for _, flag := range flagsWithValues(name, s) {
			if !slices.Contains(flags, flag) {
				return doesNotApply(flag, d)
			}
		}
	}
	if err := s.keepOnly(flags).Check(); err != nil {
		return err
	}
	if isCalendarUnit(s.By) {
		// Each group has a period, even if the whole has none.
		s = s.during(calendar.Period{Since: s.Today()})
	}
	if _, err := (Statement{SQL: d.SQL, Params: d.params(s)}).checkedSQL(); err != nil {
		return err
	}
	_, err := d.query()
	return err
}

// ReadsRelations reports whether the query reads a selected_ or clean_ view that it does not define itself.
func (d Definition) ReadsRelations() bool { return len(relationsIn(d.SQL)) > 0 }

// Tables returns the log that the report sums, and its catalogue if that has one. Both are empty unless the report
// reads exactly one log.
func (d Definition) Tables() (log, catalogue string) {
	logs := logsOf(relationsIn(d.SQL))
	if len(logs) != 1 {
		return "", ""
	}
	table := tables.Find(logs[0].Name)
	if table.Catalogue == nil {
		return table.Name, ""
	}
	return table.Name, table.Catalogue.Name
}

// HasFractions reports whether the report has distances or money, which are shown to two places.
func (d Definition) HasFractions() bool { return d.showsDistances() || d.showsMoney() }

func (d Definition) showsDistances() bool {
	return len(d.Metres) > 0 || len(d.MeanMetres) > 0 || sqltext.Calls(d.SQL, asDistance)
}

func (d Definition) showsMoney() bool { return len(d.Cents) > 0 || sqltext.Calls(d.SQL, asMoney) }

func (d Definition) showsPace() bool { return len(d.SecondsPerKm) > 0 || sqltext.Calls(d.SQL, asPace) }

// query returns the report's query without its semicolon, with an as_ function around each column that the header
// gives a unit.
func (d Definition) query() (string, error) {
	query, hasMore := sqltext.First(d.SQL)
	if hasMore {
		// Statement.checkedSQL refuses this.
		return d.SQL, nil
	}
	return withUnits(query, callsForUnits(d))
}

// params returns the values that the header and a selection give the query's own parameters.
func (d Definition) params(s selection) map[string]db.Value {
	params := map[string]db.Value{}
	if d.Top != 0 {
		params["top"] = db.Int(int64(d.Top))
	}
	maps.Copy(params, s.Params)
	if s.Top != 0 {
		params["top"] = db.Int(int64(s.Top))
	}
	if period := s.period(); period.IsSet() {
		since, until := period.Bounds()
		params["since"] = db.Str(since)
		params["until"] = db.Str(until)
	}
	return params
}

// clone returns a definition that shares no list with this one.
func (d Definition) clone() Definition {
	for _, list := range []*[]string{&d.Subject, &d.Cents, &d.Metres, &d.MeanMetres, &d.SecondsPerKm, &d.PerCent} {
		*list = slices.Clone(*list)
	}
	return d
}
