// Package fields says how to find each field of the five tables in a file: the headers that name it, and the
// values that bear it out. It takes a table, and gives the Shape that package columns looks for. Start with clues below.
package fields

import (
	"bytes"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/till"
	"github.com/tally/tally/store/internal/read/watch"
	"github.com/tally/tally/store/internal/tables"
)

var words = language.About

// price is a field of sales that is not stored. It goes into revenue.
var price = tables.Field{Name: "price", Type: tables.Number, Optional: true}

// Unstored returns the fields of a table that a file may give, and that only go into others.
func Unstored(table *tables.Table) []tables.Field {
	if table == tables.Sales {
		return []tables.Field{price}
	}
	return nil
}

// Shape returns what to look for in a file: the table's fields, then some columns of the user's own, then the Unstored.
func Shape(table *tables.Table, own []tables.Field) columns.Shape {
	shape := columns.Shape{Row: table.Row, Bare: len(table.Fields) == 1}
	for _, f := range slices.Concat(table.Fields, own, Unstored(table)) {
		wanted, hasClues := clues[table][f.Name]
		if !hasClues || f.Role == tables.Own {
			// Only a flag gives it a column here. Packages till and watch choose those of money and durations.
			wanted = columns.Field{Shown: input.Unread}
		}
		wanted.Name, wanted.Optional = f.Name, f.Optional
		shape.Fields = append(shape.Fields, wanted)
	}
	switch table {
	case tables.Sales:
		shape.Suggest = till.SuggestAcross
	case tables.Diary:
		shape.Ends = watch.HeadsSamples
	}
	return shape
}

// clues holds how each field is found, by its table and name.
var clues = map[*tables.Table]map[string]columns.Field{
	tables.Flavors: {
		"name": {Aliases: words("product", "listed product"), Weak: words("listed product weak"), Shown: input.Name},
	},
	tables.Sales: {
		"kiosk":   {Aliases: words("kiosk"), Weak: words("kiosk weak"), Shown: input.Name},
		"flavor":  {Aliases: words("product", "sold product"), Weak: words("sold product weak"), Shown: input.Name},
		"scoops":  {Aliases: words("quantity"), Weak: words("quantity weak"), Fits: cell.LooksLikeNumber, Shown: input.Count},
		"date":    date,
		"time":    {Choose: chooseTime, Shown: input.Unread},
		"receipt": {Choose: chooseReceipt, Shown: input.Unread},
	},
	tables.Diary: {
		"runner": {Aliases: words("runner"), Weak: words("runner weak"), Choose: watch.ChooseRunner, Shown: input.Name},
		"type": {
			Preferred: words("activity preferred"), Aliases: words("activity"), Weak: words("activity weak"), Shown: input.Name,
		},
		"distance": {
			Aliases: words("distance"), Weak: words("distance weak"), Numbered: true,
			Fits: looksLikeDistance, Choose: watch.ChooseDistance, Shown: input.Distance,
		},
		"date":        date,
		"time":        {Choose: chooseStart, Shown: input.Unread},
		"activity_id": {Choose: chooseActivityID, Shown: input.Unread},
	},
	tables.Pages: {
		"page_code": pageCode,
		"title":     {Aliases: words("title"), Weak: words("title weak"), Shown: input.Name},
	},
	tables.Visits: {
		"page_code": pageCode,
		"visit_id":  {Aliases: words("visit"), Weak: words("visit weak"), Shown: input.Name},
		"views":     {Aliases: words("views"), Weak: words("views weak"), Fits: cell.LooksLikeNumber, Shown: input.Count},
		"date":      date,
		"time":      {Choose: chooseTime, Shown: input.Unread},
	},
}

var pageCode = columns.Field{
	Aliases: words("page"), Weak: words("page weak"), Shows: looksLikeAddress, Choose: chooseAddress, Shown: input.Name,
}

var date = columns.Field{
	Preferred: words("date preferred"), Aliases: words("date"), Weak: words("date weak"),
	Fits: cell.LooksLikeDate, Choose: chooseDate, Shown: input.Date,
}

func chooseAddress(t *columns.Table, named []int) ([]int, error) {
	return preferring(named, func(column int) bool { return t.Mostly(column, looksLikeAddress) }), nil
}

func looksLikeAddress(b []byte) bool {
	return bytes.HasPrefix(b, []byte("/")) || bytes.Contains(b, []byte("://"))
}

func looksLikeDistance(b []byte) bool {
	number, _ := cell.CutUnit(b)
	return cell.LooksLikeNumber(number)
}

// ParseText returns a cell as a field of text stores it. An address is left for the caller.
func ParseText(f *tables.Field, b []byte) (string, error) {
	if f.Type == tables.Name {
		return cell.Name(b)
	}
	s, err := cell.Text(b)
	if err == nil && s == "" && f.Type == tables.Page {
		err = cell.ErrBlank
	}
	return s, err
}
