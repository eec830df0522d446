// Package fields says how to find each field of the five tables in a file: the headers that name it, and the values
// that bear it out. It takes a table, and gives the Shape that package columns looks for. Start with howToFind below.
//
// The headers themselves are not here. Each call of language.About names a topic in
// store/internal/language/words/english.txt, or in the file of another language. To teach tally a new header, add it to
// that topic. The top of english.txt shows how, and no Go code has to change.
//
// Some fields take more than a list of headers, and have a function that chooses their column. Those are in date.go,
// time.go and reference.go.
package fields

import (
	"bytes"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/read/watch"
	"github.com/tally/tally/store/internal/tables"
)

// howToFind says how each field is found in a file, by its table and name. A field that is not here gets a column only
// from --map, or from another package: till chooses that of revenue, and watch that of a duration.
var howToFind = map[*tables.Table]map[string]columns.Field{
	tables.Flavors: {
		"name": {
			Usual:      language.About("product", "listed product"),
			Weak:       language.About("listed product weak"),
			InWorkbook: record.Name,
		},
	},
	tables.Sales: {
		"kiosk": {
			Usual:      language.About("kiosk"),
			Weak:       language.About("kiosk weak"),
			InWorkbook: record.Name,
		},
		"flavor": {
			Usual:      language.About("product", "sold product"),
			Weak:       language.About("sold product weak"),
			InWorkbook: record.Name,
		},
		"scoops": {
			Usual:      language.About("quantity"),
			Weak:       language.About("quantity weak"),
			Fits:       notation.LooksLikeNumber,
			InWorkbook: record.Count,
		},
		"date":    date,
		"time":    {Choose: chooseTime, InWorkbook: record.Unread},
		"receipt": {Choose: chooseReceipt, InWorkbook: record.Unread},
	},
	tables.Diary: {
		"runner": {
			Usual:      language.About("runner"),
			Weak:       language.About("runner weak"),
			Choose:     watch.ChooseRunner,
			InWorkbook: record.Name,
		},
		"type": {
			Preferred:  language.About("activity preferred"),
			Usual:      language.About("activity"),
			Weak:       language.About("activity weak"),
			InWorkbook: record.Name,
		},
		"distance": {
			Usual:         language.About("distance"),
			Weak:          language.About("distance weak"),
			MayBeNumbered: true,
			Fits:          looksLikeDistance,
			Choose:        watch.ChooseDistance,
			InWorkbook:    record.Distance,
		},
		"date":        date,
		"time":        {Choose: chooseStartTime, InWorkbook: record.Unread},
		"activity_id": {Choose: chooseActivityID, InWorkbook: record.Unread},
	},
	tables.Pages: {
		"page_code": pageCode,
		"title": {
			Usual:      language.About("title"),
			Weak:       language.About("title weak"),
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
			Fits:       notation.LooksLikeNumber,
			InWorkbook: record.Count,
		},
		"date": date,
		"time": {Choose: chooseTime, InWorkbook: record.Unread},
	},
}

var pageCode = columns.Field{
	Usual:      language.About("page"),
	Weak:       language.About("page weak"),
	IsTypical:  looksLikeAddress,
	Choose:     chooseAddress,
	InWorkbook: record.Name,
}

var date = columns.Field{
	Preferred:  language.About("date preferred"),
	Usual:      language.About("date"),
	Weak:       language.About("date weak"),
	Fits:       notation.LooksLikeDate,
	Choose:     chooseDate,
	InWorkbook: record.Date,
}

func looksLikeDistance(b []byte) bool {
	number, _ := notation.CutUnit(b)
	return notation.LooksLikeNumber(number)
}

func looksLikeAddress(b []byte) bool {
	return bytes.HasPrefix(b, []byte("/")) || bytes.Contains(b, []byte("://"))
}

// chooseAddress prefers a column of addresses to one that is named as well but holds something else.
func chooseAddress(t *columns.Table, named []int) ([]int, error) {
	return preferring(named, func(column int) bool { return t.Mostly(column, looksLikeAddress) }), nil
}
