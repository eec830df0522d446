package dataset

import (
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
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
	Totals: []Total{
		{Table: "visit_totals", Key: []Part{FirstText}},
		{Table: "tally_visit_days", Key: []Part{Date}, Since: periodsFormat},
		{Table: "tally_visit_months", Key: []Part{Month, FirstText}, Since: periodsFormat},
	},
	Catalogue: Pages,
	Counted:   &Counted{Catalogue: Pages, Fields: []Part{SecondText, FirstText}},
	Requests:  requestHeaders,
}
