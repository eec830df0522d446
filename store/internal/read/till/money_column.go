package till

import (
	"slices"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
)

// moneyKind is what a header says its column of money holds.
type moneyKind uint8

const (
	// perRow is the money of the whole row. perItem is the price of one scoop, unless the rows show otherwise.
	perRow moneyKind = iota
	perItem
	// perRowOrItem and perRowOrOrder are the row's money, unless the rows show otherwise.
	perRowOrItem
	perRowOrOrder
)

var (
	// salesWords can only mean the money that was taken, and moneyWords may mean any sum.
	salesWords    = language.CluesAbout("sales words")
	moneyWords    = language.CluesAbout("sales words", "money words", "total words", "cent words")
	totalWords    = language.CluesAbout("total words")
	priceWords    = language.CluesAbout("price words")
	eachWords     = language.CluesAbout("each words")
	netMoneyWords = language.CluesAbout("net words")
	grossWords    = language.CluesAbout("gross words")
)

// These topics may stand in a header of money, or show that it heads something else.
var (
	companionTopics = []string{
		"sales words", "money words", "total words", "price words", "net words", "gross words", "tax phrases",
		"sale words", "product words", "cent words",
	}
	notMoneyTopics = []string{
		"not revenue", "not sold", "other figures", "code words", "time words", "quantity words", "count words",
	}

	moneyCompanions = language.CluesAbout(companionTopics...)
	notMoney        = language.CluesAbout(notMoneyTopics...)
	notRowMoney     = language.CluesAbout(append([]string{"each words"}, notMoneyTopics...)...)
	priceCompanions = language.CluesAbout(append([]string{"each words"}, companionTopics...)...)
)

// moneyRule is a way for a column to become the revenue, with what it then holds.
type moneyRule struct {
	columns.Rule
	kind moneyKind
}

// moneyRules are in the order in which they are tried. A whole header that is known comes before a word within one,
// except that net money comes before gross.
var moneyRules = []moneyRule{
	known("net sales", perRow),
	worded(ofRow(columns.Nowhere, netMoneyWords, moneyWords), perRowOrOrder, isWithinTotal),
	known("line total", perRow),
	// Toast and SumUp call the money of a row its price.
	known("net or unit price", perRowOrItem),
	// Shopify's Lineitem price must beat its Total, which is the order's.
	known("line price", perItem),
	known("total", perRowOrOrder),
	worded(ofRow(columns.Nowhere, netMoneyWords, moneyWords), perRowOrOrder),
	worded(ofRow(columns.Anywhere, netMoneyWords, salesWords), perRowOrOrder),
	known("gross sales", perRow),
	worded(ofItem(columns.Nowhere, netMoneyWords, priceWords), perItem),
	known("gross or unit price", perRowOrItem),
	known("price", perItem),
	worded(ofRow(columns.Nowhere, moneyWords), perRowOrOrder),
	worded(ofRow(columns.InFront, salesWords), perRowOrOrder, mayKeepPrices),
	worded(ofItem(columns.Nowhere, eachWords, moneyWords), perItem),
	worded(ofItem(columns.InFront, priceWords), perItem),
	worded(columns.AnyBut(notRowMoney), perRowOrOrder, isOnlyMoney),
	// A known header is taken even if no cell of the sample is money, so that unreadable cells get a warning.
	unreadable("net sales", "line total", "net or unit price", "total", "gross sales", "gross or unit price"),
}

// moneyNotes may qualify a header of money, as a currency may. With any other note, as in Total (kg), it is none.
var moneyNotes = language.About("money notes")

var hasMoneyNote = columns.Check{Holds: func(table *columns.Table, column int) bool {
	note := table.Note(column)
	return note == "" || notation.IsCurrency(note) || notation.HasThreeDecimals(note) || moneyNotes.Has(note)
}}

var hasMoney = columns.Check{Says: "it holds money", Holds: func(table *columns.Table, column int) bool {
	return slices.ContainsFunc(table.Values(column), isMoney)
}}

var areMoney = columns.ValuesAre("money", notation.LooksLikeMoney)

func isMoney(text []byte) bool {
	_, err := new(notation.Money).Read(notation.NoLine, text, false)
	return err == nil
}

func known(topic string, kind moneyKind) moneyRule {
	header := columns.Known(language.About(topic))
	checks := []columns.Check{hasMoneyNote, hasMoney}
	return moneyRule{columns.Rule{Header: header, Values: checks, IfTied: columns.TakeFirst}, kind}
}

func unreadable(topics ...string) moneyRule {
	header := columns.Known(language.About(topics...))
	checks := []columns.Check{hasMoneyNote}
	return moneyRule{columns.Rule{Header: header, Values: checks, IfTied: columns.TakeFirst}, perRow}
}

func worded(header columns.HeaderTest, kind moneyKind, more ...columns.Check) moneyRule {
	checks := append([]columns.Check{areMoney}, more...)
	return moneyRule{columns.Rule{Header: header, Values: checks, Merit: meritAsNet}, kind}
}

// meritAsNet puts a header that says gross behind one that does not.
func meritAsNet(table *columns.Table, column int) float64 {
	return columns.Point(!table.Heading(column).Has(grossWords))
}

// ofRow nominates a header of a row's money that has some kinds of word. A price is that only if it is a total.
func ofRow(unknown columns.Leeway, needs ...language.Clues) columns.HeaderTest {
	wording := columns.Wording{Needs: needs, Allows: moneyCompanions, Against: notRowMoney, Unknown: unknown}
	return func(h columns.Heading) columns.Nomination {
		if h.Has(priceWords) && !h.Has(totalWords) {
			return columns.Nomination{}
		}
		return wording.Nominate(h)
	}
}

// ofItem is ofRow for the price of one item.
func ofItem(unknown columns.Leeway, needs ...language.Clues) columns.HeaderTest {
	return columns.Wording{Needs: needs, Allows: priceCompanions, Against: notMoney, Unknown: unknown}.Nominate
}

var totalHeaders = language.About("line total", "total")

// isWithinTotal holds unless a column exceeds one that is known as a total. It is then no net of that total, but has
// a tax or a tip on top.
var isWithinTotal = columns.Check{Holds: func(table *columns.Table, column int) bool {
	exceeds := func(total int) bool { return magnitude(table, column) > magnitude(table, total) }
	return !slices.ContainsFunc(table.Headed(totalHeaders), exceeds)
}}

// chooseMoney returns the best column of money, and what its header says of it. Its Columns are nil if there is none.
// It passes over the columns that are ruledOut and, unless mayTakePrice is set, those of prices.
func chooseMoney(table *columns.Table, ruledOut []int, mayTakePrice bool) (columns.Choice, moneyKind) {
	var rules []columns.Rule
	for _, r := range moneyRules {
		rules = append(rules, r.Rule)
	}
	for choice := range table.Rank(rules) {
		kind := moneyRules[choice.Rule].kind
		isUnwantedPrice := kind == perItem && !mayTakePrice
		if !isUnwantedPrice && !slices.Contains(ruledOut, choice.Columns[0]) {
			return choice, kind
		}
	}
	return columns.Choice{}, perRow
}
