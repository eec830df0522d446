package dataset

import (
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
)

// Sales is the log behind top-flavors.
var Sales = &Table{
	Name: "sales",
	Row:  "sale",
	Texts: []Text{
		{Kind: "kiosk", Field: columns.Field{
			Name: "kiosk",
			Aliases: "kiosk name, shop, shop name, store, store name, store location, branch, branch name, outlet, " +
				"outlet name, stand, stall, киоск, магазин, точка, торговая точка, точка продаж, филиал, ларек",
			Weak: "location, location name, site, venue, kiosk id, shop id, store id, branch id, " +
				"kiosk no, shop no, store no, store number, место",
		}},
		{Kind: "flavor", Lists: true, Field: columns.Field{
			Name:    "flavor",
			Aliases: "ice cream, мороженое, " + flavorAliases,
			Weak:    "name, description, item description, product title, product detail, article, название, наименование, позиция",
		}},
	},
	Amount: Amount{Signed: true, Field: columns.Field{
		Name: "scoops",
		Aliases: "scoop, scoops sold, quantity, qty, quantity sold, qty sold, item quantity, item qty, product quantity, " +
			"lineitem quantity, order quantity, quantity ordered, transaction qty, units sold, items sold, " +
			"количество, кол-во, количество товара, шарики, шариков, порции, порций",
		Weak: "count, units, sold, pieces, pcs, net quantity, продано, штук, шт",
		Fits: cell.LooksLikeNumber,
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
