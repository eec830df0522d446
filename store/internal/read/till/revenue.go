package till

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"
)

// meaning is what a column of money holds.
type meaning uint8

const (
	ofRow meaning = iota
	ofItem
	// ofRowOrItem is what Toast and SumUp call a price, and ofRowOrOrder a plain total.
	ofRowOrItem
	ofRowOrOrder
)

// moneyColumns are in the order in which they are taken.
var moneyColumns = []struct {
	headers language.List
	meaning meaning
}{
	{language.About("net sales", "line total"), ofRow},
	{language.About("net or unit price"), ofRowOrItem},
	{language.About("line price"), ofItem},
	{language.About("total"), ofRowOrOrder},
	{language.About("gross sales"), ofRow},
	{language.About("gross or unit price"), ofRowOrItem},
	{language.About("price"), ofItem},
}

var moneyHeaders, moneyNotes = language.About("net sales", "line total", "total", "gross sales", "price"), language.About("money notes")

// Revenue reads each sale's money.
type Revenue struct {
	*Report
	known   *Known
	origin  *columns.Origin
	meaning meaning
	money   cell.Money
	orders  orders
}

// NewRevenue starts a pass over some sales, and chooses their column of money unless a flag has.
// mark is the decimal mark to go by if that column proves none.
func NewRevenue(report *Report, known *Known, mark cell.Reading) *Revenue {
	v := &Revenue{Report: report, known: known, origin: report.Origin("revenue")}
	v.money.Grouped, v.money.Likely = true, cmp.Or(known.moneyMark, mark)
	switch price := report.Origin("price"); {
	case v.origin.Flagged:
	case price.IsGiven():
		v.origin.Columns, v.origin.Constant, v.meaning = price.Columns, price.Constant, ofItem
	case report.Range == "":
		v.origin.Columns = nil
		v.origin.Columns, v.meaning = v.choose(price.Flagged)
	}
	if v.origin.Told = ""; v.meaning == ofItem {
		v.origin.Told = report.Describe(v.origin) + " × scoops"
	}
	return v
}

// choose returns the first column that holds money. Failing that it returns the first that should, whose cells then get a warning.
func (v *Revenue) choose(withoutPrices bool) (unreadable []int, _ meaning) {
	isMoney := func(b []byte) bool {
		_, err := new(cell.Money).Read(0, b, false)
		return err == nil
	}
	for _, kind := range moneyColumns {
		for _, column := range v.Headed(kind.headers) {
			switch note := v.Note(column); {
			case note != "" && !cell.IsCurrency(note) && !moneyNotes.Has(note):
			case slices.Contains(v.known.orderTotals, column), withoutPrices && kind.meaning == ofItem:
			case !slices.ContainsFunc(v.Values(column), isMoney):
				if unreadable == nil && kind.meaning != ofItem {
					unreadable = []int{column}
				}
			default:
				return []int{column}, v.meaningOf(column, kind.meaning)
			}
		}
	}
	return unreadable, ofRow
}

// meaningOf settles by the sample whether a price is an item's or the row's. It compares
// the sales of one flavor in different quantities, and takes more to overrule a plain header.
func (v *Revenue) meaningOf(column int, named meaning) meaning {
	var pairs, same, inProportion int
	first, money := map[string]*input.Record{}, cell.Money{Numbers: v.money.Numbers}
	times := func(r *input.Record, count int64) int64 {
		amount, _ := money.Read(0, cell.Trim(r.Cell(column)), false)
		cents, _ := amount.Cents(count)
		return cents
	}
	for _, r := range v.Sample {
		earlier := cmp.Or(first[string(v.name(r))], r)
		first[string(v.name(r))] = earlier
		a, _ := v.Amount(earlier)
		b, _ := v.Amount(r)
		if a == b || a <= 0 || b <= 0 {
			continue
		}
		if pairs++; bytes.Equal(earlier.Cell(column), r.Cell(column)) {
			same++
		} else if product := times(earlier, b); product > 0 && product == times(r, a) {
			inProportion++
		}
	}
	switch {
	case named == ofRowOrItem && 2*same > pairs:
		return ofItem
	case named == ofItem && inProportion >= 3 && 2*inProportion > pairs:
		return ofRow
	}
	return named
}

// Read returns the cents of a row that has some scoops, and whether it has any. A refund's are negative.
func (v *Revenue) Read(r *input.Record, scoops int64, isRefund bool) (cents int64, ok bool, err error) {
	text, kind := v.origin.Value(r)
	if cell.IsMissing(text) {
		return 0, false, nil
	}
	amount, err := v.money.Read(r.Line, text, kind == input.Number)
	if err != nil {
		return 0, false, err
	}
	count := int64(1)
	if v.meaning == ofItem {
		count = scoops
	}
	if cents, ok = amount.Cents(count); !ok {
		return 0, false, fmt.Errorf("%s is beyond the limit of ten billion", cell.Quote(text))
	}
	if cents > 0 && (isRefund || scoops < 0) {
		cents = -cents
	}
	return cents, true, nil
}

// Learn ends a pass, and reports whether it took the wrong column or the wrong decimal mark.
func (v *Revenue) Learn() bool {
	switch {
	case v.orders.haveTotals():
		v.known.orderTotals = append(v.known.orderTotals, v.origin.Columns...)
	case v.money.Overturned() && v.known.moneyMark == cell.Undecided:
		v.known.moneyMark = v.money.Proved()
	default:
		return false
	}
	return true
}

// Notes warns if the only money was that of whole orders.
func (v *Revenue) Notes() []input.Error {
	if v.origin.IsGiven() || v.known.orderTotals == nil {
		return nil
	}
	column := v.known.orderTotals[0]
	return []input.Error{{
		Cause:    fmt.Sprintf("no revenue is stored, since %s holds each order's total, and no column that of its lines", v.Label(column)),
		Remedies: []problem.Remedy{columns.MapWay("to take it for each line's all the same, add", "revenue", column)},
	}}
}
