// Package language holds the words that tally knows, a file for each language:
// headers, months, units, activities, and a till's totals, voids and refunds.
// Lists are separated by commas.
package language

import (
	"slices"
	"strings"
	"sync"
)

var all = []*language{english, russian, ukrainian, german, french, spanish, italian, portuguese, dutch}

// Field is what a header names.
type Field int

// The fields.
const (
	Kiosk Field = iota
	// Product is a flavor, whether a sale names it or a catalogue lists it.
	Product
	SoldProduct
	ListedProduct
	Quantity
	Runner
	Activity
	Distance
	Page
	Title
	Visit
	Views
	Date
)

// Headers are the words for a field.
type Headers struct {
	// Preferred headers beat even the field's own name, which beats its Aliases.
	Preferred, Aliases string
	// Weak headers often mean something else. They count only if no other does,
	// and their column bears them out.
	Weak string
}

// Words are the headers of a field in every language.
type Words struct {
	// Core headers decide alone in a file where they name every required field.
	// Which column a field takes goes into stored hashes, so they never change:
	// a new word belongs in Other, where it cannot alter how such a file is read.
	Core, Other Headers
}

// Topic is the subject of a list of words.
type Topic int

// The topics.
const (
	weekdays Topic = iota
	// dateFillers stand in a date and say nothing of its day.
	dateFillers
	// DateClues and ViewClues are parts of a header that suggest the field.
	DateClues
	ViewClues
	// IDClues are words of a header whose column tells rows apart.
	IDClues
	// OtherDates are parts of a header whose dates are not those of the rows.
	OtherDates
	// OtherNumbers are words of a header whose numbers count no views.
	OtherNumbers

	Metres
	Kilometres
	Miles
	Yards
	Pieces
	// UnitLeads stand between a header and its unit, as in "Distance in km".
	UnitLeads
	// UnitHeaders head a column of units, alone or joined to the header of the distances.
	UnitHeaders

	// Swims, Tracks, Rides and OnFoot are parts of the name of an activity's type.
	Swims
	Tracks
	Rides
	OnFoot
	// TitleWords make up the titles that a watch gives to activities.
	TitleWords
	// FeedHeaders are found in the activities that a service exports for one person, and not in a club's sheet.
	FeedHeaders

	// Totals label a total. TotalLinks may follow one of them where no flavor's name would.
	Totals
	TotalLinks
	// Voids and Refunds are a row's status, or head a column that says Yes or no.
	Voids
	Refunds
	Yes
	// StatusHeaders head a column that says what kind of row each is. OrderStatusHeaders
	// do so too, but have a value only on an order's first line.
	StatusHeaders
	OrderStatusHeaders
)

type language struct {
	core, headers map[Field]Headers
	// months has the forms of each month, separated by spaces.
	months string
	lists  map[Topic]string
}

// For returns the headers of some fields, as those of one.
func For(fields ...Field) (w Words) {
	for _, l := range all {
		for _, field := range fields {
			w.Core.add(l.core[field])
			w.Other.add(l.headers[field])
		}
	}
	return w
}

func (h *Headers) add(more Headers) {
	h.Preferred += "," + more.Preferred
	h.Aliases += "," + more.Aliases
	h.Weak += "," + more.Weak
}

// Written returns the words of a topic in every language, as they are spelled.
func Written(topic Topic) (words []string) {
	for _, l := range all {
		words = append(words, split(l.lists[topic])...)
	}
	return words
}

func split(list string) (words []string) {
	for word := range strings.SplitSeq(list, ",") {
		if word := strings.TrimSpace(word); word != "" {
			words = append(words, word)
		}
	}
	return words
}

// List gives some words after Fold. It folds them when they are first needed, since a report needs none.
type List func() []string

// About returns the words of a topic in every language.
func About(topic Topic) List {
	return sync.OnceValue(func() []string { return foldAll(Written(topic)) })
}

// Has reports whether a text is one of the words.
func (l List) Has(text string) bool { return slices.Contains(l(), Fold(text)) }

// Within reports whether one of the words is part of a text.
func (l List) Within(text string) bool {
	text = Fold(text)
	return slices.ContainsFunc(l(), func(word string) bool { return strings.Contains(text, word) })
}
