package dataset

import (
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/language"
)

// Diary is the log behind above-average.
var Diary = &Table{
	Name: "diary",
	Row:  "workout",
	Texts: []Text{
		{Kind: "runner", Field: columns.Field{
			Name:     "runner",
			Words:    language.For(language.Runner),
			Mistaken: activityTitles,
		}},
		{Kind: "type", Field: columns.Field{
			Name:  "type",
			Words: language.For(language.Activity),
		}},
	},
	Amount: Amount{Field: columns.Field{
		Name:       "distance",
		Words:      language.For(language.Distance),
		IsDistance: true,
		Fits: func(b []byte) bool {
			number, _ := cell.CutUnit(b)
			return cell.LooksLikeNumber(number)
		},
	}},
	Totals: []Total{
		{Table: "diary_totals", Key: []Part{FirstText, SecondText}},
		{Table: "tally_diary_days", Key: []Part{Date, SecondText}, Since: periodsFormat},
		{Table: "tally_diary_months", Key: []Part{Month, FirstText, SecondText}, Since: periodsFormat},
	},
	Counted: &Counted{Fields: []Part{FirstText, SecondText}, Query: "type"},
}
