package parse

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/tables"
)

var (
	categoryHeaders = language.About("category headers")
	noCategoryWords = language.About("no category")
)

// Categories finds the latest category of each flavor, in a till's column of categories. A cell that names none is
// passed over, and never makes a record bad.
type Categories struct {
	parser *Parser
	origin *columns.Origin
	// These are the places of the fields in a row.
	flavor, day, clock int

	// names holds the category that each cell stands for, or "".
	names cell.Memo[string]
	// latest holds a sale for each spelling of a flavor.
	latest map[string]*categorisedSale
}

type categorisedSale struct {
	// cell is the category as it is written.
	cell, category string
	soldAt         int64
	line           int
}

// NewCategories takes a Parser of sales. It returns nil if they have no categories.
func NewCategories(p *Parser) *Categories {
	// With a column for each flavor, a record is about all of them at once.
	if p.across != nil && !p.across.hasDates {
		return nil
	}
	origin := categoryOrigin(p.table, p.Fields)
	if origin == nil {
		return nil
	}
	return &Categories{
		parser: p,
		origin: origin,
		flavor: tables.IndexOf(p.Fields, tables.What),
		day:    tables.IndexOf(p.Fields, tables.When),
		clock:  tables.IndexOf(p.Fields, tables.TimeOfDay),
		latest: map[string]*categorisedSale{},
	}
}

// categoryOrigin returns the column that has a category's header, which a column of the user's may read too. With none,
// it returns what fills the user's column called category, or else nil.
func categoryOrigin(table *columns.Table, fields []tables.Field) (origin *columns.Origin) {
	if headed := table.Headed(categoryHeaders); headed != nil {
		return &columns.Origin{Columns: headed[:1]}
	}
	for i, f := range fields {
		own := &table.Origins[i]
		if f.Role != tables.Own || !own.IsGiven() {
			continue
		}
		if len(own.Columns) == 1 && categoryHeaders.Has(table.Header[own.Columns[0]]) {
			return own
		}
		if f.Name == "category" {
			origin = own
		}
	}
	return origin
}

// See takes the record that was just parsed, if it is to be a sale.
func (c *Categories) See(r *record.Record) {
	text, kind := c.origin.Value(r)
	if len(text) == 0 || kind == record.NoValue {
		return
	}
	row := &c.parser.row
	flavor := row.values[c.flavor].Entry
	day := row.values[c.day].Number
	second := row.values[c.clock].Number
	if c.parser.parts == nil {
		c.seeFlavor(flavor.Text, text, minuteOf(day, second), r.Line)
		return
	}
	for _, one := range row.parts {
		if one.name != nil {
			flavor = one.name
		} else {
			day = int64(one.day)
		}
		c.seeFlavor(flavor.Text, text, minuteOf(day, second), r.Line)
	}
}

func (c *Categories) seeFlavor(flavor string, text []byte, soldAt int64, line int) {
	latest := c.latest[flavor]
	if latest != nil && soldAt < latest.soldAt {
		return
	}
	if latest == nil || latest.cell != string(text) {
		category := c.names.Of(text, categoryNamed)
		if category == "" {
			return
		}
		latest = &categorisedSale{cell: string(text), category: category}
		c.latest[flavor] = latest
	}
	latest.soldAt = soldAt
	latest.line = line
}

// categoryNamed returns the category in a cell, or "".
func categoryNamed(text string) string {
	name, err := cell.Name([]byte(text))
	if err != nil || notation.IsMissing([]byte(name)) || noCategoryWords.Has(name) {
		return ""
	}
	return name
}

// minuteOf returns a row's day and second of the day as YYYYMMDDHHMM. What the row lacks is 0.
func minuteOf(day, second int64) int64 {
	if day == checked.Null {
		return 0
	}
	minute := max(second, 0) / 60
	return day*1_00_00 + minute/60*1_00 + minute%60
}

// Latest returns the category of each flavor that has one, in the order of their keys. Of two sales in one minute, that
// on the later line decides.
func (c *Categories) Latest() (categories []checked.FlavorCategory) {
	byKey := map[string]*categorisedSale{}
	for flavor, sale := range c.latest {
		key := cell.Key(flavor)
		other := byKey[key]
		if other == nil || cmp.Or(cmp.Compare(sale.soldAt, other.soldAt), sale.line-other.line) > 0 {
			byKey[key] = sale
		}
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		sale := byKey[key]
		found := checked.FlavorCategory{FlavorKey: key, Category: sale.category, SoldAt: sale.soldAt}
		categories = append(categories, found)
	}
	return categories
}
