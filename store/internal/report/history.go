package report

import (
	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/totals"
)

// Day is what a log's selected rows of one date come to. store.Day documents it.
type Day struct {
	Date         string
	Rows, Amount int64
}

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
	columns := "rows, " + table.Amount.Name
	err = b.scan("SELECT date, "+columns+" FROM ("+b.byDate(table).SQL()+") ORDER BY date", func(r db.Row) {
		h.Days = append(h.Days, Day{r.Text(0), r.Int(1), r.Int(2)})
	})
	if err != nil {
		return h, err
	}
	err = b.scan("SELECT "+columns+" FROM ("+b.slice(table).SQL()+")", func(r db.Row) { h.Rows, h.Amount = r.Int(0), r.Int(1) })
	return h, err
}

// byDate returns a log's selected rows by date. For one name of many, the log is read once for them all.
func (b *builder) byDate(log *dataset.Table) totals.Slice {
	part, ok := choosable(log)
	if !ok || !b.selection.OneOfMany || b.chosen(log.Texts[part].Kind) == "" {
		return b.slice(log, dataset.Date)
	}
	everyName := b.slice(log, part, dataset.Date)
	oneName := totals.Slice{Log: log, By: []dataset.Part{dataset.Date}}
	oneName.Only[part], everyName.Only[part] = everyName.Only[part], ""
	oneName.From = b.gather(everyName, everyName.SQL())
	return oneName
}
