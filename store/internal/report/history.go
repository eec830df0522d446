package report

import (
	"slices"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/internal/totals"
)

// History is all that a log holds for the selected names. store.History documents it.
type History struct {
	Days         []Day
	Rows, Amount int64
}

// ReadHistory returns a log's history, whatever the selection's period.
func ReadHistory(t *db.Tx, log string, s Selection) (h History, err error) {
	table := dataset.Find(log)
	if table == nil || table.IsCatalogue() {
		return h, problem.BadOption(log+" is not one of the three logs", "")
	}
	d := Definition{SQL: "SELECT 1 FROM selected_" + log}
	s = d.Fit(s).during(calendar.Period{})
	s.MarkEmpty, s.By = false, ""
	survey, err := newSurvey(t, relationsIn(d.SQL))
	if err != nil {
		return h, err
	}
	if err := new(Report).describe(&plan{definition: d, survey: survey}, &s); err != nil {
		return h, err
	}
	b := survey.builder("", s)
	byDate, err := b.byDate(table)
	if err != nil {
		return h, err
	}
	columns := "rows, " + table.Amount.Name
	err = survey.scan(b, "SELECT date, "+columns+" FROM ("+byDate.SQL()+") ORDER BY date", func(r db.Row) {
		h.Days = append(h.Days, Day{r.Text(0), r.Int(1), r.Int(2)})
	})
	if err != nil {
		return h, err
	}
	err = survey.scan(b, "SELECT "+columns+" FROM ("+b.slice(table).SQL()+")", func(r db.Row) { h.Rows, h.Amount = r.Int(0), r.Int(1) })
	return h, err
}

// byDate returns a log's selected rows by date. For one name of many, the log is read once for them all.
func (b *builder) byDate(log *dataset.Table) (totals.Slice, error) {
	part := slices.IndexFunc(log.Texts, func(text dataset.Text) bool { return b.selection.names(text.Kind) != nil })
	if part < 0 || !b.selection.OneOfMany || b.chosen(log.Texts[part].Kind) == "" {
		return b.slice(log, dataset.Date), nil
	}
	everyName := b.slice(log, dataset.Part(part), dataset.Date)
	oneName := totals.Slice{Log: log, By: []dataset.Part{dataset.Date}}
	oneName.Only[part], everyName.Only[part] = everyName.Only[part], ""
	sql := Statement{Params: nameParams(b.selection, map[string]db.Value{})}.fill(sqltext.With(everyName.SQL(), b.ctes))
	from, err := totals.GatherDays(b.survey.tx, log, dataset.Part(part), sql)
	oneName.From = from
	return oneName, err
}
