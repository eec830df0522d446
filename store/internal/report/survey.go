package report

import (
	"slices"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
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

// isPlain reports whether every spelling of a kind counts as itself.
func (s *survey) isPlain(kind string) (plain bool, err error) {
	plain, known := s.plain[kind]
	changed := s.naming.Changed(kind)
	if known || changed == "" {
		return plain || changed == "", nil
	}
	s.plain[kind], err = db.One[bool](s.tx, "SELECT NOT EXISTS ("+changed+")")
	return s.plain[kind], err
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

// with returns a query with the relations that it reads. See builder for lasting.
func (s *survey) with(query string, selection Selection, lasting bool) (string, error) {
	b := s.builder(query, selection)
	b.lasting = lasting
	for _, relation := range s.read {
		how, sql := relation.sql(b)
		b.define(relation.name, how, sql)
	}
	return sqltext.With(query, b.ctes), b.err
}

// dates returns the dates, or the months, in which a log has selected rows.
func (s *survey) dates(log *dataset.Table, by dataset.Part, selection Selection) (dates []string, err error) {
	b := s.builder("", selection)
	err = b.scan(b.slice(log, by).SQL(), func(r db.Row) { dates = append(dates, r.Text(0)) })
	return dates, err
}

// namesWithRows returns the names of a kind that have selected rows, as they are printed, in order.
func (s *survey) namesWithRows(kind string, selection Selection) (names []string, err error) {
	for _, log := range logsOf(s.read) {
		part, ok := choosable(log)
		if !ok || log.Texts[part].Kind != kind {
			continue
		}
		b := s.builder("", selection)
		slice := b.slice(log, part)
		slice.From = b.shared(log)
		query := "SELECT DISTINCT " + kind + " FROM (" + b.named(slice, "tally_rows", slice.By, "rows") + ") ORDER BY tally_key(" + kind + ")"
		err = b.scan(query, func(r db.Row) { names = append(names, r.Text(0)) })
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
		found, err := s.dates(log, by, selection)
		if err != nil {
			return nil, err
		}
		for _, date := range found {
			dates = append(dates, date+suffix)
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
