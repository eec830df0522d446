package till

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/evidence"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/peek"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// KnownRevenue is what earlier passes over a file have shown of its money. Its zero value is that of the first pass.
type KnownRevenue struct {
	// orderTotals lists the columns that proved to hold the money of whole orders.
	orderTotals []int
	decimalMark notation.Reading
	// pairs describes all the sales, if their money is a column of prices.
	pairs allPairs
	// discountShares is each line's share of its order's discount, once a pass has found some.
	discountShares map[int]int64
	// RememberedPrice is what another file has proved a price to mean, or "".
	RememberedPrice evidence.Meaning
}

// Revenue reads each sale's money, during one pass.
type Revenue struct {
	table  *columns.Table
	known  *KnownRevenue
	origin *columns.Origin
	peeker *peek.Peeker
	money  notation.Money
	// latest is the money of the record that was last read, as it is written. It is 0 if that had none.
	latest cell.Decimal
	price  evidence.Price
	// prices is nil unless the column is one of prices, and no flag says what they mean.
	prices *priceColumn
	// orders is nil unless the column may prove to hold the money of whole orders.
	orders *orderCheck
	// discounts is nil unless a flag names a column of them.
	discounts *discounts
}

// NewRevenue starts a pass over some sales. Unless a flag gives the origin of their revenue, it chooses that and sets
// it in the table. likelyMark is the decimal mark to go by if the money proves none.
func NewRevenue(table *columns.Table, peeker *peek.Peeker, known *KnownRevenue, likelyMark notation.Reading) *Revenue {
	v := &Revenue{table: table, known: known, peeker: peeker, origin: table.Origin("revenue")}
	v.money.Grouped = true
	v.money.Likely = cmp.Or(known.decimalMark, likelyMark)
	if v.origin.Flagged {
		v.takeAs(evidence.PerRow, "")
	} else {
		v.chooseOrigin()
	}
	if len(v.origin.Columns) == 1 {
		v.money.HasThreeDecimals = hasThreeDecimals(table, v.origin.Columns[0])
		v.money.InCents = isInCents(table, v.origin.Columns[0])
	}
	v.origin.Description = ""
	if v.price.Means == evidence.PerItem {
		v.origin.Description = table.Describe(v.origin) + " × scoops"
	}
	v.takeDiscounts()
	if v.origin.Columns != nil && v.price.Means != evidence.PerItem && v.discounts == nil {
		peeker.Money = v.peek
	}
	return v
}

func (v *Revenue) chooseOrigin() {
	price := v.table.Origin("price")
	if price.IsGiven() {
		v.origin.Columns = price.Columns
		v.origin.Constant = price.Constant
		v.origin.Why = price.Why
		v.takeAs(evidence.PerItem, "")
		return
	}
	// Under --across, only a flag gives money.
	if v.table.AcrossField != "" {
		return
	}
	// The column of an earlier pass is given up first, since only an unread one can be chosen.
	v.origin.Columns = nil
	// A price that is flagged and not given is --set price=, which says that no column holds one.
	mayTakePrice := !price.Flagged
	chosen, kind := chooseMoney(v.table, v.known.orderTotals, mayTakePrice)
	v.origin.Take(chosen)
	v.origin.IsGivenUp = v.known.orderTotals != nil
	switch kind {
	case perRowOrOrder:
		v.orders = newOrderCheck(v.table, v.peeker, v.origin)
	case perItem, perRowOrItem:
		sample := comparePrices(v.table.Sample, v.peeker, chosen.Columns[0], v.money.Numbers)
		v.prices = &priceColumn{known: v.known, named: kind, sample: sample}
		v.takeAs(v.prices.meaning())
	}
}

// takeDiscounts has the discounts subtracted that the flags name.
func (v *Revenue) takeDiscounts() {
	flags := &v.table.Sales
	isNone := func(column int) bool { return column < 0 }
	named := slices.DeleteFunc([]int{flags.Discount, flags.OrderDiscount}, isNone)
	if len(named) == 0 || !v.origin.IsGiven() {
		return
	}
	v.discounts = &discounts{flags: flags, cents: v.discountIn, known: v.known.discountShares}
	v.origin.Description = v.table.Describe(v.origin) + " less " + strings.Join(v.table.Labels(named), " and ")
}

// discountIn returns the cents in a column of discounts, which tills write with either sign. The column may be -1.
func (v *Revenue) discountIn(r *record.Record, column int) (int64, error) {
	if column < 0 || notation.IsMissing(cell.Trim(r.Cell(column))) {
		return 0, nil
	}
	cents, err := v.peekCents(cell.Trim(r.Cell(column)), r.Kind(column), once)
	return max(cents, -cents), err
}

// peek returns a record's cents, and whether it has any that can be read. It serves as a Peeker's Money.
func (v *Revenue) peek(r *record.Record) (int64, bool) {
	text, kind := v.origin.Value(r)
	if notation.IsMissing(text) {
		return 0, false
	}
	cents, err := v.peekCents(text, kind, once)
	return cents, err == nil
}

// once is the multiplier for money that is already that of the whole row.
var once = cell.Decimal{Digits: 1}

// peekCents returns so many times an amount. What it sees is no evidence of the decimal mark.
func (v *Revenue) peekCents(text []byte, kind record.Kind, times cell.Decimal) (int64, error) {
	numbers := v.money.Numbers
	amount, err := v.money.Read(notation.NoLine, text, kind == record.Number)
	v.money.Numbers = numbers
	if err != nil {
		return 0, err
	}
	return centsOf(amount, times, text)
}

func centsOf(amount, times cell.Decimal, text []byte) (int64, error) {
	cents, isInRange := notation.CentsFor(amount, times)
	if !isInRange {
		return 0, fmt.Errorf("%s is beyond the limit of ten billion", cell.Quote(text))
	}
	return cents, nil
}

// beforeDiscounts returns the cents that a record comes to, or 0 if they cannot be read.
func (v *Revenue) beforeDiscounts(r *record.Record) int64 {
	times := once
	if v.price.Means == evidence.PerItem {
		thousandths, _ := v.peeker.Amount(r)
		times = cell.NewDecimal(thousandths, cell.ScoopPlaces)
	}
	text, kind := v.origin.Value(r)
	cents, _ := v.peekCents(text, kind, times)
	return cents
}

func (v *Revenue) takeAs(means evidence.Meaning, basis evidence.Basis) {
	v.price = evidence.Price{Means: means, Basis: basis}
	if len(v.origin.Columns) == 1 {
		v.price.Column = cell.Key(v.table.Header[v.origin.Columns[0]])
	}
}

// See notes which order a record belongs to. It must be shown every record, also those that are left out.
func (v *Revenue) See(r *record.Record) {
	if v.orders != nil {
		v.orders.see(r)
	}
	if v.discounts != nil && v.discounts.areToBeShared() {
		v.discounts.see(r, v.beforeDiscounts(r))
	}
}

// Read returns the cents of a record that has some scoops, and whether it has any. A refund's are negative.
func (v *Revenue) Read(r *record.Record, scoops cell.Decimal, isRefund bool) (cents int64, isKnown bool, err error) {
	v.latest = cell.Decimal{}
	text, kind := v.origin.Value(r)
	if notation.IsMissing(text) {
		return 0, false, nil
	}
	amount, err := v.money.Read(r.Line, text, kind == record.Number)
	if err != nil {
		return 0, false, err
	}
	v.latest = amount
	times := once
	if v.price.Means == evidence.PerItem {
		times = scoops
	}
	cents, err = centsOf(amount, times, text)
	if err != nil {
		return 0, false, err
	}
	if v.discounts != nil {
		cents, err = v.discounts.subtractFrom(cents, r)
		if err != nil {
			return 0, false, err
		}
	}
	if isRefund || scoops.Digits < 0 {
		cents = min(cents, -cents)
	}
	return cents, true, nil
}

// SeeSale takes the record that was last read as evidence of what a price means. It is for those that become rows.
func (v *Revenue) SeeSale(r *record.Record, thousandths int64) {
	if v.prices != nil {
		v.prices.sales.add(v.peeker.Name(r), thousandths, v.latest)
	}
}

// Learn ends a pass, and reports whether it took the wrong column, decimal mark or meaning of a price.
func (v *Revenue) Learn() bool {
	if v.orders != nil && v.orders.finish() {
		v.known.orderTotals = append(v.known.orderTotals, v.origin.Columns...)
		return true
	}
	if v.money.Overturned() && v.known.decimalMark == notation.Undecided {
		v.known.decimalMark = v.money.Proved()
		return true
	}
	if v.prices == nil {
		return false
	}
	taken := v.price.Means
	v.prices.learn()
	v.takeAs(v.prices.meaning())
	return v.price.Means != taken
}

// Price follows the last pass, and says how the money was read. If that was inferred from a column of prices, flagName
// is what a flag calls the column. Otherwise it is "".
func (v *Revenue) Price() (price evidence.Price, flagName string) {
	if v.prices == nil {
		return v.price, ""
	}
	return v.price, v.table.FlagName(v.origin.Columns[0])
}

// LearnDiscounts follows a Learn that found nothing wrong. It reports whether some order has a discount that its lines
// were read without.
func (v *Revenue) LearnDiscounts() bool {
	if v.discounts == nil || !v.discounts.areToBeShared() {
		return false
	}
	v.known.discountShares = v.discounts.finish()
	return v.known.discountShares != nil
}

// KeepReading follows the last pass, and has any further one go by the decimal mark that this one has proved.
func (v *Revenue) KeepReading() { v.known.decimalMark = cmp.Or(v.known.decimalMark, v.money.Proved()) }

// Notes warns if the money is in several currencies, or if the only money was that of whole orders.
func (v *Revenue) Notes() []problem.Problem {
	if mixed := v.money.Currencies.Mixed; mixed != nil {
		return []problem.Problem{{
			Cause: fmt.Sprintf("the money is in both %s and %s, which reports add up as if they were one currency",
				mixed[0], mixed[1]),
			Hint: "select the kiosks of one currency at a time, or load each currency into a database of its own",
		}}
	}
	if v.origin.IsGiven() || v.known.orderTotals == nil {
		return nil
	}
	const cause = "no revenue is stored, since %s holds each order's total, and no column that of its lines"
	column := v.known.orderTotals[0]
	remedy := columns.MapChoice("to take it for each line's all the same", "revenue", column)
	return []problem.Problem{{Cause: fmt.Sprintf(cause, v.table.Label(column)), Remedies: []problem.Remedy{remedy}}}
}
