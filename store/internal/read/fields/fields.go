// Package fields says how to find each field of the five tables in a file: the headers that name it, and the values
// that bear it out. It takes a table, and gives the Shape that package columns looks for. Start with howToFind below.
//
// The headers themselves are not here. Each call of language.About names a topic in
// store/internal/language/words/english.txt, or in the file of another language. To teach tally a new header, add it to
// that topic. The top of english.txt shows how, and no Go code has to change.
//
// Beyond its known headers, a field has rules by which a word within a header, or the values alone, earn it a column.
// Those are in the other files, and for amounts in packages till and watch.
package fields

import (
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/read/till"
	"github.com/tally/tally/store/internal/read/watch"
	"github.com/tally/tally/store/internal/tables"
)

// howToFind says how each field is found in a file, by its table and name. Revenue and duration have only
// their guesses here. The whole file may overturn their columns, so till and watch rank those anew for each pass.
var howToFind = map[*tables.Table]map[string]columns.Field{
	tables.Flavors: {
		"name": {
			Usual:      language.About("product", "listed product"),
			Weak:       language.About("listed product weak"),
			IsName:     true,
			Rules:      flavorRules,
			Guesses:    flavorGuesses,
			InWorkbook: record.Name,
		},
	},
	tables.Sales: {
		"kiosk": {
			Usual:      language.About("kiosk"),
			Weak:       language.About("kiosk weak"),
			IsName:     true,
			Rules:      kioskRules,
			Guesses:    kioskGuesses,
			Constant:   askForName,
			InWorkbook: record.Name,
		},
		"flavor": {
			Usual:      language.About("product", "sold product"),
			Weak:       language.About("sold product weak"),
			IsName:     true,
			Rules:      flavorRules,
			Guesses:    flavorGuesses,
			InWorkbook: record.Name,
		},
		"scoops": {
			Usual:      language.About("quantity"),
			Weak:       language.About("quantity weak"),
			WeakValues: []columns.Check{till.IsNoMoneySold},
			Rules:      till.QuantityRules,
			Guesses:    till.QuantityGuesses,
			Constant:   till.OneScoopEach,
			Fits:       notation.LooksLikeNumber,
			InWorkbook: record.Count,
		},
		"date":    date,
		"time":    timeOfDay,
		"receipt": {Rules: receiptRules, InWorkbook: record.Unread},
		"revenue": {Guesses: till.RevenueGuesses, MustNotBeLost: true, InWorkbook: record.Unread},
		"price":   {Guesses: till.PriceGuesses, MustNotBeLost: true, InWorkbook: record.Unread},
	},
	tables.Diary: {
		"runner": {
			Usual:      language.About("runner"),
			Weak:       language.About("runner weak"),
			IsName:     true,
			Unless:     watch.WhyNoRunner,
			Rules:      runnerRules,
			Guesses:    runnerGuesses,
			Constant:   askForName,
			InWorkbook: record.Name,
		},
		"type": {
			Preferred:  language.About("activity preferred"),
			Usual:      language.About("activity"),
			Weak:       language.About("activity weak"),
			IsName:     true,
			Rules:      typeRules,
			Guesses:    typeGuesses,
			Constant:   askForName,
			InWorkbook: record.Name,
		},
		"distance": {
			Usual:         language.About("distance"),
			Weak:          language.About("distance weak"),
			MayBeNumbered: true,
			Fits:          watch.LooksLikeDistance,
			IsUnit:        watch.IsDistanceUnit,
			Rules:         watch.DistanceRules,
			Narrow:        watch.ChooseDistance,
			Guesses:       watch.DistanceGuesses,
			InWorkbook:    record.Distance,
		},
		"date":        workoutDate(),
		"time":        {Rules: startRules, Guesses: startGuesses, InWorkbook: record.Unread},
		"activity_id": {Rules: activityRules, InWorkbook: record.Unread},
		"duration": {
			IsUnit:        watch.IsTimeUnit,
			Guesses:       watch.DurationGuesses,
			MustNotBeLost: true,
			InWorkbook:    record.Unread,
		},
	},
	tables.Pages: {
		"page_code": pageCode,
		"title": {
			Usual:      language.About("title"),
			Weak:       language.About("title weak"),
			Rules:      titleRules,
			Guesses:    titleGuesses,
			InWorkbook: record.Name,
		},
	},
	tables.Visits: {
		"page_code": pageCode,
		"visit_id": {
			Usual:      language.About("visit"),
			Weak:       language.About("visit weak"),
			InWorkbook: record.Name,
		},
		"views": {
			Usual:      language.About("views"),
			Weak:       language.About("views weak"),
			Rules:      viewsRules,
			Guesses:    viewsGuesses,
			Fits:       notation.LooksLikeNumber,
			InWorkbook: record.Count,
		},
		"date": date,
		"time": timeOfDay,
	},
}

var timeOfDay = columns.Field{Rules: timeRules, Guesses: timeGuesses, InWorkbook: record.Unread}

var pageCode = columns.Field{
	Usual:      language.About("page"),
	Weak:       language.About("page weak"),
	IsTypical:  notation.LooksLikeAddress,
	Rules:      pageRules,
	Guesses:    pageGuesses,
	InWorkbook: record.Name,
}

var date = columns.Field{
	Preferred:     language.About("date preferred"),
	Usual:         language.About("date"),
	Weak:          language.About("date weak"),
	Fits:          notation.LooksLikeDate,
	IsTypical:     notation.LooksLikeDate,
	Rules:         dateRules,
	Spread:        spreadDate,
	Guesses:       dateGuesses,
	MustNotBeLost: true,
	InWorkbook:    record.Date,
}

func workoutDate() columns.Field {
	field := date
	field.Narrow = withoutSavingDates
	return field
}
