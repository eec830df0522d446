package dataset

import (
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/language"
)

// Visits is the log behind top-bigram.
var Visits = &Table{
	Name: "visits",
	Row:  "visit",
	Texts: []Text{pageCode, {IsFree: true, Field: columns.Field{
		Name:     "visit_id",
		Optional: true,
		Words:    language.For(language.Visit),
	}}},
	Amount: Amount{Field: columns.Field{
		Name:     "views",
		Optional: true,
		Words:    language.For(language.Views),
		Holds:    holdsViews,
		Fits:     cell.LooksLikeNumber,
	}},
	Totals:    []Total{{Table: "visit_totals", Key: []Part{FirstText}}},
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
