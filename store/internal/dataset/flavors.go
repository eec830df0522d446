package dataset

import "github.com/tally/tally/store/internal/columns"

// Flavors lists what top-flavors ranks.
var Flavors = &Table{
	Name: "flavors",
	Row:  "flavor",
	Texts: []Text{{Kind: "flavor", Synonym: "flavor", Field: columns.Field{
		Name:    "name",
		Aliases: "flavor, flavors, flavours, вкусы, " + flavorAliases,
		Weak:    "names, products, items, description, title, товары, название, наименование",
	}}},
}

const flavorAliases = "flavour, flavor name, flavour name, product, product name, product line, item, item name, " +
	"lineitem name, menu item, вкус, товар, продукт, сорт, номенклатура, " +
	"наименование товара, название товара"
