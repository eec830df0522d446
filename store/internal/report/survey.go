package report

import (
	"slices"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/internal/totals"
)

// survey is what must be known of the database to define some relations.
type survey struct {
	tx     *db.Tx
	read   []relation
	naming *catalogue.Naming
	// pairs is the relation of every title's bigrams.
	pairs string
	// plain holds the answers of isPlain.
	plain map[string]bool
}

// isPlain reports whether every spelling of a kind counts as itself. SQL that
// rests on that is quicker to run many times, and must not be saved.
func (s *survey) isPlain(kind string) bool {
	plain, known := s.plain[kind]
	if changed := s.naming.Changed(kind); !known && changed != "" {
		// If this fails, so will the report.
		plain, _ = db.One[bool](s.tx, "SELECT NOT EXISTS ("+changed+")")
		s.plain[kind] = plain
	}
	return plain
}

func newSurvey(t *db.Tx, read []relation) (s *survey, err error) {
	s = &survey{tx: t, read: read, plain: map[string]bool{}}
	if len(read) == 0 {
		return s, nil
	}
	s.naming, err = catalogue.ReadNaming(t)
	if err == nil && slices.ContainsFunc(read, func(r relation) bool { return slices.Contains(r.flags, "ignore") }) {
		s.pairs, err = catalogue.Bigrams(t)
	}
	return s, err
}

func (s *survey) builder(query string, selection Selection) *builder {
	return &builder{survey: s, query: query, selection: selection, period: selection.Days()}
}

// with returns a query with the relations that it reads.
func (s *survey) with(query string, selection Selection) (string, error) {
	b := s.builder(query, selection)
	b.gathered = map[*dataset.Table]string{}
	for _, log := range logsOf(s.read) {
		part := slices.IndexFunc(log.Texts, func(text dataset.Text) bool { return selection.names(text.Kind) != nil })
		if part < 0 || !selection.OneOfMany || *selection.names(log.Texts[part].Kind) == nil {
			continue
		}
		table, err := totals.Gather(s.tx, log, b.period, dataset.Part(part))
		if err != nil {
			return "", err
		}
		b.gathered[log] = table
	}
	for _, relation := range s.read {
		b.define(relation.name, relation.how, relation.sql(b))
	}
	return sqltext.With(query, b.ctes), nil
}

// scan runs a query of tally's own, after the CTEs that a builder has defined for it.
func (s *survey) scan(b *builder, query string, use func(db.Row)) error {
	sql := Statement{Params: nameParams(b.selection, map[string]db.Value{})}.fill(sqltext.With(query, b.ctes))
	return s.tx.Scan(sql, nil, func(r db.Row) bool {
		use(r)
		return true
	})
}

// Day is what a log's selected rows of one date come to. store.Day documents it.
type Day struct {
	Date         string
	Rows, Amount int64
}

// days returns the dates that have selected rows of a log, in order.
func (s *survey) days(log *dataset.Table, selection Selection) ([]Day, error) {
	return s.dated(log, dataset.Date, selection)
}

// dated is days, by date or by month.
func (s *survey) dated(log *dataset.Table, by dataset.Part, selection Selection) (days []Day, err error) {
	b := s.builder("", selection)
	query := "SELECT " + log.Column(by) + ", rows, " + log.Amount.Name + " FROM (" + b.slice(log, by).SQL() + ") ORDER BY 1"
	err = s.scan(b, query, func(r db.Row) { days = append(days, Day{r.Text(0), r.Int(1), r.Int(2)}) })
	return days, err
}

// namesWithRows returns the names of a kind that have selected rows, as they are printed, in order.
func (s *survey) namesWithRows(kind string, selection Selection) (names []string, err error) {
	for _, log := range logsOf(s.read) {
		part := slices.IndexFunc(log.Texts, func(text dataset.Text) bool { return text.Kind == kind })
		if part < 0 {
			continue
		}
		b := s.builder("", selection)
		if selection.OneOfMany {
			table, err := totals.Gather(s.tx, log, b.period, dataset.Part(part))
			if err != nil {
				return nil, err
			}
			b.gathered = map[*dataset.Table]string{log: table}
		}
		query := "SELECT DISTINCT " + kind + " FROM (" + b.named(log, "tally_rows", []dataset.Part{dataset.Part(part)}, "rows") + ") ORDER BY tally_key(" + kind + ")"
		err = s.scan(b, query, func(r db.Row) { names = append(names, r.Text(0)) })
	}
	return names, err
}

// units returns the calendar units that have selected rows, in order, each cut to the selected period.
func (s *survey) units(unit calendar.Unit, selection Selection) (groups []Group, err error) {
	var dates []string
	by, suffix := dataset.Month, "-01"
	if unit == "day" || unit == "week" {
		by, suffix = dataset.Date, ""
	}
	for _, log := range logsOf(s.read) {
		days, err := s.dated(log, by, selection)
		if err != nil {
			return nil, err
		}
		for _, day := range days {
			dates = append(dates, day.Date+suffix)
		}
	}
	slices.Sort(dates)
	for _, date := range dates {
		if len(groups) == 0 || date > groups[len(groups)-1].Selection.Until {
			period, label := unit.Around(date)
			groups = append(groups, Group{label, selection.during(period.Within(selection.Days()))})
		}
	}
	return groups, nil
}
