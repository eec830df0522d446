package dataset

import (
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/language"
)

// Flavors lists what top-flavors ranks.
var Flavors = &Table{
	Name: "flavors",
	Row:  "flavor",
	Texts: []Text{{Kind: "flavor", Synonym: "flavor", Field: columns.Field{
		Name:  "name",
		Words: language.For(language.Product, language.ListedProduct),
	}}},
}
