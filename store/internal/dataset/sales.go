package dataset

import (
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/language"
)

// Sales is the log behind top-flavors.
var Sales = &Table{
	Name: "sales",
	Row:  "sale",
	Texts: []Text{
		{Kind: "kiosk", Field: columns.Field{
			Name:  "kiosk",
			Words: language.For(language.Kiosk),
		}},
		{Kind: "flavor", Lists: true, Field: columns.Field{
			Name:  "flavor",
			Words: language.For(language.Product, language.SoldProduct),
		}},
	},
	Amount: Amount{Signed: true, Field: columns.Field{
		Name:  "scoops",
		Words: language.For(language.Quantity),
		Fits:  cell.LooksLikeNumber,
	}},
	Totals: []Total{
		{Table: "flavor_totals", Key: []Part{SecondText}},
		{Table: "sales_totals", Key: []Part{FirstText, SecondText}},
		{Table: "tally_flavor_months", Key: []Part{Month, SecondText}, Since: periodsFormat},
		{Table: "sales_days", Key: []Part{Date, SecondText}},
		{Table: "tally_sales_months", Key: []Part{Month, FirstText, SecondText}, Since: periodsFormat},
	},
	Catalogue: Flavors,
	Counted:   &Counted{Catalogue: Flavors, CatalogueFirst: true, Fields: []Part{FirstText, SecondText}, Query: "kiosk"},
}
