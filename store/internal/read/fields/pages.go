package fields

import (
	"slices"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/web"
)

// This file has the rules for the columns of a page's address, its title and its views.

var (
	areAddresses = columns.ValuesAre("addresses", notation.LooksLikeAddress)
	otherLinks   = language.CluesAbout("other links")
)

var pageRules = []columns.Rule{{
	Header: columns.Wording{
		Needs:   []language.Clues{language.CluesAbout("page words")},
		Allows:  language.CluesAbout("name words"),
		Against: otherLinks,
		Unknown: columns.Anywhere,
	}.Nominate,
	Values: []columns.Check{areAddresses},
}}

// A bare path is a page of the site itself, where a whole address may be a referrer's.
var pageGuesses = []columns.Rule{{
	Header: columns.AnyBut(otherLinks),
	Values: []columns.Check{columns.HasRecords, areAddresses},
	Merit: func(t *columns.Table, column int) float64 {
		return columns.Point(t.Mostly(column, func(b []byte) bool { return b[0] == '/' }))
	},
	IfTied: columns.TakeFirst,
}}

var (
	titleWords = language.CluesAbout("page title words")
	notTitles  = language.CluesAbout("details", "other people", "kind words", "time words")
)

var titleRules = []columns.Rule{{
	Header: columns.Wording{
		Needs:   []language.Clues{titleWords},
		Allows:  language.CluesAbout("page words", "name words"),
		Against: notTitles,
		Unknown: columns.InFront,
	}.Nominate,
	Values: areWords,
}}

// Each page has a title of its own. A description has too, but seldom comes first.
var titleGuesses = []columns.Rule{{
	Header: columns.Wording{
		Needs:   []language.Clues{titleWords},
		Against: notTitles,
		Unknown: columns.Anywhere,
	}.Nominate,
	Values: areWords,
	IfTied: columns.TakeFirst,
}, {
	Header: columns.AnyBut(notTitles),
	Values: []columns.Check{columns.HasRecords, columns.AreWords, columns.IsFilled, doNotRepeat},
	IfTied: columns.TakeFirst,
}}

var (
	viewWords = language.CluesAbout("view words")
	notViews  = language.CluesAbout("other figures", "code words", "time words", "visitor words")
)

// A server's log has such keys as cache_hits, so a word that is not "views" itself must stand alone.
var viewsRules = []columns.Rule{{
	Header: columns.Wording{
		Needs:   []language.Clues{viewWords},
		Allows:  language.CluesAbout("page words", "count words", "total words"),
		Against: notViews,
		Unknown: columns.InFront,
	}.Nominate,
	Values: []columns.Check{columns.AreNumbers},
}, {
	When:   sumsVisits,
	Header: only("hit words", "page words", "count words", "total words"),
	Values: []columns.Check{columns.AreNumbers},
}}

var (
	viewClues     = language.About("view clues")
	otherNumbers  = language.About("other numbers")
	areCounts     = columns.ValuesAre("counts", columns.IsCount)
	areNoStatuses = unless(func(t *columns.Table, column int) bool { return t.Mostly(column, web.IsCommonStatus) })
)

var viewsGuesses = []columns.Rule{{
	Header: columns.Where("", func(header string) bool { return mayHeadViews(header) && viewClues.OccursIn(header) }),
	Values: []columns.Check{columns.HasRecords, areCounts},
	IfTied: columns.TakeFirst,
}, {
	When:   sumsVisits,
	Header: columns.Where("", mayHeadViews),
	Values: []columns.Check{areCounts, doNotCountRows, areNoStatuses},
	IfTied: columns.TakeFirst,
}}

func mayHeadViews(header string) bool {
	words := columns.Words(header)
	return !slices.ContainsFunc(words, otherNumbers.Has) || slices.ContainsFunc(words, viewClues.Has)
}

// sumsVisits reports whether the first records seem to sum visits rather than list them: there are several,
// none has the page and day of another, and none has a time of day.
func sumsVisits(t *columns.Table) bool {
	page := t.Origin("page_code")
	date := t.Origin("date")
	seen := map[string]bool{}
	for _, r := range t.Sample {
		key := string(page.Text(r)) + "\x00" + string(date.Text(r))
		if seen[key] {
			return false
		}
		seen[key] = true
	}
	hasTimes := t.HasTimes(date) || t.Origin("time").Columns != nil
	return len(seen) > 1 && !hasTimes
}
