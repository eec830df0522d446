package fields

import (
	"slices"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/read/till"
	"github.com/tally/tally/store/internal/tables"
)

// Shape returns what to look for in a file. Its fields are those of the table, then those of the user's own columns,
// and then the Unstored.
func Shape(table *tables.Table, own []tables.Field) columns.Shape {
	shape := columns.Shape{Row: table.Row}
	for _, f := range slices.Concat(table.Fields, own, Unstored(table)) {
		wanted, isListed := howToFind[table][f.Name]
		if !isListed || f.Role == tables.Own {
			wanted = columns.Field{InWorkbook: record.Unread}
		}
		wanted.Name = f.Name
		wanted.Optional = f.Optional
		shape.Fields = append(shape.Fields, wanted)
	}
	switch table {
	case tables.Flavors:
		shape.MayBeList = true
	case tables.Sales:
		shape.Suggest = till.SuggestAcross
		shape.Across = datesAcross("scoops")
	case tables.Diary:
		shape.Across = diaryAcross
	}
	return shape
}

// Unstored returns the fields that a file may give for a table, but that are only used to work out others. There is
// one: a sale's price, which goes into its revenue.
func Unstored(table *tables.Table) []tables.Field {
	if table == tables.Sales {
		return []tables.Field{{Name: "price", Type: tables.Number, Optional: true}}
	}
	return nil
}
