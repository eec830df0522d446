package dataset

import (
	"bytes"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/watch"
)

var words = language.About

// Flavors lists what top-flavors ranks.
var Flavors = &Table{Name: "flavors", Row: "flavor", Fields: []Field{
	{Column: "name", Type: Name, Role: What, Kind: "flavor", Field: columns.Field{
		Name: "name", Aliases: words("product", "listed product"), Weak: words("listed product weak"), Shown: input.Name,
	}},
}}

// Sales is the log behind top-flavors.
var Sales = &Table{
	Name: "sales", Row: "sale", Catalogue: Flavors,
	Counted: &Counted{CatalogueFirst: true, Fields: []int{0, 1, 2}, Query: "kiosk"},
	Fields: []Field{
		{Column: "kiosk", Type: Name, Role: Who, Kind: "kiosk", Field: columns.Field{
			Name: "kiosk", Aliases: words("kiosk"), Weak: words("kiosk weak"), Shown: input.Name,
		}},
		{Column: "flavor", Type: Name, Role: What, Kind: "flavor", Field: columns.Field{
			Name: "flavor", Aliases: words("product", "sold product"), Weak: words("sold product weak"), Shown: input.Name,
		}},
		{Column: "scoops", Type: Number, Role: HowMuch, Field: columns.Field{
			Name: "scoops", Aliases: words("quantity"), Weak: words("quantity weak"), Fits: cell.LooksLikeNumber, Shown: input.Count,
		}},
		date,
		{Column: "time", Type: Clock, Role: TimeMark, Field: optional("time", chooseTime)},
		{Column: "receipt", Type: Free, Role: RefMark, Field: optional("receipt", chooseReceipt)},
		// till.Revenue chooses its column.
		{Column: "cents", Type: Number, Role: Detail, Field: optional("revenue", nil)},
	},
	Unstored: []Field{{Type: Number, Field: optional("price", nil)}},
}

// Diary is the log behind above-average.
var Diary = &Table{
	Name: "diary", Row: "workout",
	Counted: &Counted{Fields: []int{0, 1, 2}, Query: "type"},
	Fields: []Field{
		{Column: "runner", Type: Name, Role: Who, Kind: "runner", Field: columns.Field{
			Name: "runner", Aliases: words("runner"), Weak: words("runner weak"), Choose: watch.ChooseRunner, Shown: input.Name,
		}},
		{Column: "type", Type: Name, Role: What, Kind: "type", Field: columns.Field{
			Name: "type", Preferred: words("activity preferred"), Aliases: words("activity"), Weak: words("activity weak"), Shown: input.Name,
		}},
		{Column: "distance", Type: Number, Role: HowMuch, Field: columns.Field{
			Name: "distance", Aliases: words("distance"), Weak: words("distance weak"), Numbered: true,
			Fits: looksLikeDistance, Choose: watch.ChooseDistance, Shown: input.Distance,
		}},
		date,
		{Column: "time", Type: Clock, Role: TimeMark, Field: optional("time", chooseStart)},
		{Column: "activity_id", Type: Free, Role: RefMark, Field: optional("activity_id", chooseActivityID)},
		// watch.Durations chooses its columns.
		{Column: "seconds", Type: Number, Role: Detail, Field: optional("duration", nil)},
	},
}

// Pages gives the titles that top-bigram splits.
var Pages = &Table{Name: "pages", Row: "page", Fields: []Field{
	pageCode,
	{Column: "title", Type: Free, Role: Detail, Field: columns.Field{
		Name: "title", Aliases: words("title"), Weak: words("title weak"), Shown: input.Name,
	}},
}}

// Visits is the log behind top-bigram.
var Visits = &Table{
	Name: "visits", Row: "visit", Catalogue: Pages,
	Counted: &Counted{Fields: []int{1, 0}},
	Fields: []Field{
		pageCode,
		{Column: "visit_id", Type: Free, Role: RefMark, Field: columns.Field{
			Name: "visit_id", Optional: true, Aliases: words("visit"), Weak: words("visit weak"), Shown: input.Name,
		}},
		{Column: "views", Type: Number, Role: HowMuch, Field: columns.Field{
			Name: "views", Optional: true, Aliases: words("views"), Weak: words("views weak"), Fits: cell.LooksLikeNumber, Shown: input.Count,
		}},
		date,
		{Column: "time", Type: Clock, Role: TimeMark, Field: optional("time", chooseTime)},
	},
}

var pageCode = Field{Column: "page_code", Type: Page, Role: What, Field: columns.Field{
	Name: "page_code", Aliases: words("page"), Weak: words("page weak"), Shows: looksLikeAddress, Choose: chooseAddress, Shown: input.Name,
}}

var date = Field{Column: "date", Type: Day, Role: When, Field: columns.Field{
	Name: "date", Optional: true, Preferred: words("date preferred"), Aliases: words("date"), Weak: words("date weak"),
	Fits: cell.LooksLikeDate, Choose: chooseDate, Shown: input.Date,
}}

// OwnField returns the field of a column that the user added to a log.
func OwnField(column string) Field {
	return Field{Column: column, Type: Free, Role: Own, Field: optional(strings.ToLower(column), nil)}
}

// optional returns a field that takes no part in finding the header.
func optional(name string, choose func(*columns.Table, []int) ([]int, error)) columns.Field {
	return columns.Field{Name: name, Optional: true, Choose: choose, Shown: input.Unread}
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
