package dataset

import (
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
)

// Diary is the log behind above-average.
var Diary = &Table{
	Name: "diary",
	Row:  "workout",
	Texts: []Text{
		{Kind: "runner", Field: columns.Field{
			Name: "runner",
			Aliases: "runner name, athlete, athlete name, member, member name, participant, " +
				"бегун, спортсмен, участник, атлет",
			Weak: "name, full name, person, user, user name, имя, фио",
		}},
		{Kind: "type", Field: columns.Field{
			Name:      "type",
			Preferred: "activity type",
			Aliases: "workout type, sport, sport type, exercise type, run type, training type, discipline, " +
				"тип, вид, тип тренировки, вид тренировки, тип занятия, тип активности, вид спорта",
			Weak: "activity, workout, exercise, kind, тренировка, активность",
		}},
	},
	Amount: Amount{IsDistance: true, Field: columns.Field{
		Name:    "distance",
		Aliases: "dist, total distance, дистанция, расстояние",
		Weak:    "length, km, kilometres, kilometers, miles, metres, meters, yards, км, километры, метры",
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
