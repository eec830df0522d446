package dataset

import (
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/input"
)

// Visits is the log behind top-bigram.
var Visits = &Table{
	Name: "visits",
	Row:  "visit",
	Texts: []Text{pageCode, {IsFree: true, Field: columns.Field{
		Name:     "visit_id",
		Optional: true,
		Aliases:  "visit, visit no, hit id, request id, id визита, номер визита, визит",
		Weak:     "id",
	}}},
	Amount: Amount{Field: columns.Field{
		Name:     "views",
		Optional: true,
		Aliases: "page views, screen page views, view count, total views, number of views, " +
			"просмотры, просмотров, просмотры страниц, количество просмотров, кол-во просмотров",
		Weak:  "hits, count, unique pageviews, visits, requests, sessions, clicks, визиты, посещения, количество",
		Clues: []string{"views", "visitors", "users", "просмотр", "посетител"},
		Fits:  cell.LooksLikeNumber,
	}},
	Totals: []Total{
		{Table: "visit_totals", Key: []Part{FirstText}},
		{Table: "tally_visit_days", Key: []Part{Date}, Since: periodsFormat},
		{Table: "tally_visit_months", Key: []Part{Month, FirstText}, Since: periodsFormat},
	},
	Catalogue: Pages,
	Counted:   &Counted{Catalogue: Pages, Fields: []Part{SecondText, FirstText}},
	Skips: func(format input.Format, r *input.Record) bool {
		if format != input.Log {
			return false
		}
		status := string(r.Cell(input.LogStatus))
		return string(r.Cell(input.LogMethod)) != "GET" || status != "200" && status != "304"
	},
}
