package fields

import (
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/till"
	"github.com/tally/tally/store/internal/read/watch"
)

// This file has the rules for the columns of names: a kiosk's, a flavor's, a runner's and a type's.

var (
	nameWords = language.CluesAbout("name words")
	codeWords = language.CluesAbout("code words")
	kindWords = language.CluesAbout("kind words")

	areWords = []columns.Check{columns.AreWords}
	areCodes = []columns.Check{columns.AreCodes}
)

// thing holds the words that head the names of one kind of thing.
type thing struct {
	// words name the thing itself, and companions may stand beside one of them.
	words, companions language.Clues
	// forms are the words and their inflected forms. Those name the thing only beside a word such as "name" or "code".
	forms language.Clues
	// against are the words that show a column to hold something else.
	against language.Clues
}

// thingTopics name the topics of a thing's words.
type thingTopics struct {
	words, companions string
	// inflected may be empty. against adds to the topics that rule out a column for every kind of name.
	inflected, against []string
}

func newThing(topics thingTopics) thing {
	return thing{
		words:      language.CluesAbout(topics.words),
		forms:      language.CluesAbout(append(topics.inflected, topics.words)...),
		companions: language.CluesAbout(topics.words, topics.companions, "name words"),
		against:    language.CluesAbout(append(topics.against, "details", "other people", "time words")...),
	}
}

var (
	kiosk = newThing(thingTopics{
		words:      "kiosk words",
		companions: "sale words",
		inflected:  []string{"kiosk inflected"},
		against:    []string{"kind words", "product words"},
	})
	product = newThing(thingTopics{
		words:      "product words",
		companions: "product companions",
		against:    []string{"kind words", "kiosk words"},
	})
	runner = newThing(thingTopics{
		words:      "runner words",
		companions: "runner companions",
		inflected:  []string{"runner inflected"},
		against:    []string{"kind words"},
	})
	sport = newThing(thingTopics{words: "sport words", companions: "kind words"})
)

// named nominates such as "Product Description" and "Bakery Product".
func (th thing) named(unknown columns.Leeway) columns.HeaderTest {
	needs := []language.Clues{th.words}
	return columns.Wording{Needs: needs, Allows: th.companions, Against: th.against, Unknown: unknown}.Nominate
}

// with nominates the headers that also have a word of another kind, such as "Product Code".
func (th thing) with(other language.Clues) columns.HeaderTest {
	needs := []language.Clues{th.forms, other}
	return columns.Wording{Needs: needs, Allows: th.companions, Against: th.against}.Nominate
}

// rules returns the ways in which a word within a header earns a name its column. The values must be words, and must
// pass any further checks that are given.
func (th thing) rules(more ...columns.Check) []columns.Rule {
	words := append([]columns.Check{columns.AreWords}, more...)
	return []columns.Rule{
		{Header: th.with(nameWords), Values: words},
		{Header: th.named(columns.InFront), Values: words},
		{Header: th.with(codeWords), Values: words},
	}
}

// codeRules returns the ways in which a column of codes stands in for names.
func (th thing) codeRules(more ...columns.Check) []columns.Rule {
	codes := append([]columns.Check{columns.AreCodes}, more...)
	return []columns.Rule{
		{Header: th.named(columns.Nowhere), Values: codes},
		{Header: th.with(codeWords), Values: codes},
	}
}

var kioskRules = append(kiosk.rules(), kiosk.codeRules()...)

// No values can tell a kiosk from a cashier or a category, so only a header makes a guess.
var kioskGuesses = []columns.Rule{
	{Header: kiosk.named(columns.Anywhere), Values: areWords, IfTied: columns.TakeFirst},
	{Header: only("place words", "name words"), Values: areWords, IfTied: columns.TakeFirst},
}

var flavorRules = append(
	append(product.rules(), columns.Rule{Header: only("name words", "product companions"), Values: areWords}),
	product.codeRules(hasNoLikelierFlavor)...,
)

// hasNoLikelierFlavor keeps a column of codes from being taken while another may have their names.
var hasNoLikelierFlavor = columns.Check{Holds: func(t *columns.Table, _ int) bool {
	return t.Best([]columns.Rule{anyFlavor}).Columns == nil
}}

var anyFlavor = columns.Rule{
	Header: columns.AnyBut(product.against),
	Values: []columns.Check{columns.HasRecords, columns.AreWords, columns.IsFilled, areNoPlacesOrDays},
	Merit:  till.MeritAsItem,
	IfTied: columns.TakeFirst,
}

var barePlace = only("place words")

var areNoPlacesOrDays = columns.Check{Holds: func(t *columns.Table, column int) bool {
	isWeekday := func(b []byte) bool { return language.IsWeekday(string(b)) }
	return barePlace(t.Heading(column)).Place == 0 && !t.Mostly(column, isWeekday)
}}

// anythingsName nominates such as "Pizza Name".
var anythingsName = columns.Wording{
	Needs:   []language.Clues{nameWords},
	Against: product.against,
	Unknown: columns.InFront,
}.Nominate

var flavorGuesses = []columns.Rule{
	{Header: product.named(columns.Anywhere), Values: areWords, Merit: till.MeritAsItem, IfTied: columns.TakeFirst},
	{Header: anythingsName, Values: areWords, Merit: till.MeritAsItem, IfTied: columns.TakeFirst},
	anyFlavor,
	{Header: product.with(codeWords), Values: areCodes, IfTied: columns.TakeFirst},
	{
		Header: only("product codes", "code words"), Values: []columns.Check{columns.HasRecords},
		IfTied: columns.TakeFirst,
	},
	// A table may say no more of what was sold than its kind.
	{Header: only("kind words", "product words", "name words"), Values: areWords, IfTied: columns.TakeFirst},
}

var areNoTitles = columns.Check{Holds: func(t *columns.Table, column int) bool {
	return watch.WhyNoRunner(t, column) == ""
}}

var runnerRules = append(runner.rules(areNoTitles), runner.codeRules()...)

var notRunners = language.CluesAbout("details", "kind words", "sport words", "place words", "kiosk words")

var runnerGuesses = []columns.Rule{
	{Header: runner.named(columns.Anywhere), Values: []columns.Check{columns.AreWords, areNoTitles}},
	{
		Header: columns.AnyBut(notRunners),
		Values: []columns.Check{columns.HasRecords, columns.AreWords, columns.IsFilled, areNoTitles, recur},
	},
}

var areSports = columns.ValuesAre("sports", func(b []byte) bool { return language.Sport(string(b)) != "" })

// An "Activity Name" is the type in one export and a title in another, so its values must show which.
var typeRules = []columns.Rule{
	{Header: sport.with(kindWords), Values: areWords},
	{Header: sport.named(columns.Anywhere), Values: []columns.Check{areSports}},
	{Header: only("kind words", "name words"), Values: []columns.Check{areSports}},
}

var typeGuesses = []columns.Rule{{
	Header: columns.AnyBut(nil),
	Values: []columns.Check{{Holds: func(t *columns.Table, column int) bool { return shareOfSports(t, column) > 0 }}},
	Merit:  shareOfSports,
	IfTied: columns.TakeFirst,
}, {
	Header: sport.named(columns.Anywhere),
	Values: []columns.Check{columns.AreWords, columns.IsFilled, recur},
}}

func shareOfSports(t *columns.Table, column int) float64 {
	sports := 0.0
	for _, value := range t.Values(column) {
		sports += columns.Point(language.Sport(string(value)) != "")
	}
	return sports / float64(max(len(t.Sample), 1))
}

// recur holds for a column of several values, of which each stands in several records.
var recur = columns.Check{Holds: func(t *columns.Table, column int) bool {
	return t.Repeats(column) && t.Distinct(column) > 1
}}

// only nominates a header that has a word of the needed topic. Any other word in it must be of an allowed topic.
func only(needed string, allowed ...string) columns.HeaderTest {
	needs := []language.Clues{language.CluesAbout(needed)}
	return columns.Wording{Needs: needs, Allows: language.CluesAbout(allowed...)}.Nominate
}

// askForName is the Constant of a name that only the user knows.
func askForName(*columns.Table) string { return columns.Placeholder }
