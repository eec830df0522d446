package till

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/evidence"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/peek"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// Status is what becomes of a till's record.
type Status uint8

const (
	// Sold is a record that is stored as it stands.
	Sold Status = iota
	// Refund is one that is stored with negative scoops and money.
	Refund
	// Void is one that is passed over, and VoidRefund a refund that is.
	Void
	VoidRefund
	// Refunded is a sale that is passed over because it was refunded, and no record of that refund is known.
	Refunded
	// NoSale is a record that is passed over because it is no sale, such as a tip.
	NoSale
)

// IsPassedOver reports whether a record is not stored, for any reason.
func (s Status) IsPassedOver() bool { return s != Sold && s != Refund }

// IsRefund reports whether a record's scoops and money are negative, however they are written.
func (s Status) IsRefund() bool { return s == Refund || s == VoidRefund }

// KnownStatuses is what earlier passes over a file have shown of its voids and refunds.
// Its zero value is that of the first pass.
type KnownStatuses struct {
	// countColumns lists the columns whose 1 proved to be a count, and no yes.
	countColumns []int
	// provedColumns lists those whose values proved to be statuses, although their headers do not say so.
	provedColumns []int
	// withRefunds holds the keys of the flavors that have refunds. It is nil unless that has proved to matter.
	withRefunds map[string]bool
	// RefundsHaveRows is set if another file has proved that a refund has a record of its own.
	RefundsHaveRows bool
}

// Statuses reads the columns in which a till marks voids and refunds, during one pass.
type Statuses struct {
	table   *columns.Table
	peeker  *peek.Peeker
	known   *KnownStatuses
	columns []statusColumn
	// unnamed are the columns that may yet prove to hold statuses. There are none if a header or a flag marks voids.
	unnamed []unnamedColumn
	// unreversed counts the void records that no negative copy has followed yet, by their names and amount.
	unreversed cell.Memo[int]
	// These hold the keys of the flavors that have refunds, and of those whose refunded sales were passed over.
	withRefunds, passedOver map[string]bool
	refunds                 refundRecords
	partRefunds             partRefunds
}

// NewStatuses starts a pass over some sales. It looks among the columns that no field reads, so call it after
// NewRevenue.
func NewStatuses(table *columns.Table, peeker *peek.Peeker, known *KnownStatuses) *Statuses {
	s := &Statuses{
		table:       table,
		peeker:      peeker,
		known:       known,
		withRefunds: map[string]bool{},
		passedOver:  map[string]bool{},
		partRefunds: partRefunds{table: table},
	}
	areSingleSales := slices.ContainsFunc(table.Sample, peeker.HasIdentifiers)
	refundedItems := findRefundedItems(table, peeker)
	for _, index := range table.Unread(func(column int) bool { return column != refundedItems }) {
		c, hasStatuses := newStatusColumn(index, table.Header[index], areSingleSales)
		if !hasStatuses && !slices.Contains(known.provedColumns, index) {
			continue
		}
		if slices.Contains(known.countColumns, index) {
			c.oneIsYes = false
		}
		s.columns = append(s.columns, c)
	}
	isForVoids := func(c statusColumn) bool { return c.isForVoids() }
	if table.Sales.Void == nil && !slices.ContainsFunc(s.columns, isForVoids) {
		s.unnamed = slices.DeleteFunc(findUnnamedColumns(table), func(c unnamedColumn) bool { return s.reads(c.index) })
	}
	return s
}

func (s *Statuses) reads(column int) bool {
	return slices.ContainsFunc(s.columns, func(c statusColumn) bool { return c.index == column })
}

// Read returns a record's status. It must be shown every record, also those that --where does not keep, which are Void.
func (s *Statuses) Read(r *record.Record, isKept bool) Status {
	flags := &s.table.Sales
	if isKept && flags.NoSale.Has(r, s.table.Where) {
		return NoSale
	}
	if isKept {
		for i := range s.unnamed {
			s.unnamed[i].see(r)
		}
	}
	if s.columns == nil && s.table.Refunds == nil && flags.Void == nil && flags.OrderRefund < 0 {
		return Sold
	}
	isFlaggedRefund := s.table.Refunds != nil && s.table.Refunds.Passes(r)
	says := s.readColumns(r, isFlaggedRefund)
	if !isKept || flags.Void.Has(r, s.table.Where) {
		return Void
	}
	status := s.statusOf(r, says, isFlaggedRefund)
	s.partRefunds.see(r, status == Sold, says.partlyRefunded)
	return status
}

// statusOf returns the status of a record that no flag passes over.
func (s *Statuses) statusOf(r *record.Record, says statusWords, isFlaggedRefund bool) Status {
	amount, _ := s.peeker.Amount(r)
	if says.void {
		if says.refund() || isFlaggedRefund {
			return VoidRefund
		}
		if !s.reversesStoredSale(r, amount) {
			return Void
		}
	}
	switch {
	case isFlaggedRefund:
		return Refund
	case s.table.Refunds != nil:
		// Under --refunds, only the records that it picks are refunds, whatever their words or signs.
		return Sold
	case says.refund() || amount < 0:
		s.withRefunds[s.flavorKey(r)] = true
		// The negative copy of a voided sale is no refund.
		if !says.void {
			s.refunds.see(r, says.refundColumn)
		}
		return Refund
	case says.refunded && !s.known.RefundsHaveRows && !s.known.withRefunds[s.flavorKey(r)]:
		s.passedOver[s.flavorKey(r)] = true
		return Refunded
	}
	return Sold
}

// statusWords is what the columns together say of a record.
type statusWords struct {
	void, refunded, partlyRefunded bool
	// refundColumn is one that calls it a refund, or nil.
	refundColumn *statusColumn
}

func (w statusWords) refund() bool { return w.refundColumn != nil }

func (s *Statuses) readColumns(r *record.Record, isFlaggedRefund bool) (says statusWords) {
	for i := range s.columns {
		c := &s.columns[i]
		switch c.read(r) {
		case meansRefund:
			says.refundColumn = c
		case meansPartlyRefunded:
			says.partlyRefunded = true
		case meansVoid:
			says.void = says.void || !s.isPickedBy(c.index, isFlaggedRefund)
		case meansRefunded:
			says.refunded = says.refunded || !s.isPickedBy(c.index, isFlaggedRefund)
		}
	}
	return says
}

// isPickedBy reports whether a flag picks a record by a column. The record is then wanted, whatever that column says.
func (s *Statuses) isPickedBy(column int, isFlaggedRefund bool) bool {
	if s.table.Where.Picks(column) {
		return true
	}
	return isFlaggedRefund && s.table.Refunds.Picks(column)
}

func (s *Statuses) flavorKey(r *record.Record) string { return cell.Key(string(s.peeker.Name(r))) }

// reversesStoredSale notes a void record, and reports whether it is the negative copy of one that was not passed over.
// Some tills void a sale by adding such a copy, and then the two must cancel out.
func (s *Statuses) reversesStoredSale(r *record.Record, amount int64) bool {
	key := strconv.AppendInt(nil, max(amount, -amount), 10)
	for _, column := range s.peeker.NameColumns {
		key = append(key, 0)
		key = append(key, cell.Trim(r.Cell(column))...)
	}
	voided, _ := s.unreversed.Get(key)
	if amount >= 0 {
		s.unreversed.Put(key, voided+1)
		return false
	}
	if voided > 0 {
		s.unreversed.Put(key, voided-1)
		return false
	}
	return true
}

// Learn ends a pass, and reports whether it gave some record the wrong status.
func (s *Statuses) Learn() bool {
	for _, c := range s.columns {
		if c.tookCountForYes() {
			s.known.countColumns = append(s.known.countColumns, c.index)
			return true
		}
	}
	if s.learnUnnamed() {
		return true
	}
	if s.known.withRefunds != nil {
		return false
	}
	// A sale whose refund has a record of its own must stay, or it would be subtracted twice.
	for flavor := range s.passedOver {
		if s.withRefunds[flavor] {
			s.known.withRefunds = s.withRefunds
			return true
		}
	}
	return false
}

// learnUnnamed reports whether a column has proved to hold statuses, and is to be read in the next pass.
func (s *Statuses) learnUnnamed() bool {
	proved := slices.IndexFunc(s.unnamed, func(c unnamedColumn) bool { return c.isProved() })
	if proved < 0 {
		return false
	}
	// A void with a time or a receipt takes back its stored sale. Without them, the sale would seem to have vanished.
	if !slices.ContainsFunc(s.table.Sample, s.peeker.HasIdentifiers) {
		if s.table.IsUnrevised {
			return false
		}
		s.table.Revisions.FindsStatuses = true
	}
	s.known.provedColumns = append(s.known.provedColumns, s.unnamed[proved].index)
	return true
}

// Refunds follows the last pass. It says on what basis the sales that are marked as refunded were kept or passed over.
// That is Memory if another file has shown that each refund has a record of its own. It is Guess if some such sale was
// passed over for want of that record. It is Proof if this file has such records, and conditions are then the values
// of --refunds that pick them. It is "" if the file shows nothing, or if --where has decided.
func (s *Statuses) Refunds() (basis evidence.Basis, conditions []string) {
	switch {
	case s.filtersRefunds():
		return "", nil
	case s.known.RefundsHaveRows:
		return evidence.Memory, nil
	case len(s.passedOver) > 0:
		return evidence.Guess, nil
	case s.refunds.hasAny:
		return evidence.Proof, s.refunds.conditions(s.table)
	}
	return "", nil
}

// filtersRefunds reports whether --where may be leaving out refunds or refunded sales. The user has then decided.
func (s *Statuses) filtersRefunds() bool {
	isTested := func(c statusColumn) bool { return c.asks != meansVoid && s.table.Where.Tests(c.index) }
	return slices.ContainsFunc(s.columns, isTested) ||
		slices.ContainsFunc(s.table.Origin("scoops").Columns, s.table.Where.Tests)
}

// Notes warns of a column of 0 and 1 that may mark voids as well as count them, of an unread column that seems to mark
// them, and of partial refunds.
func (s *Statuses) Notes() (notes []problem.Problem) {
	const cause = "took the 1 under %s for a count, since the rows have no times or receipts"
	for _, c := range s.columns {
		if !c.guessedCount() {
			continue
		}
		remedy := problem.Choice("if it marks a sale that was undone", "where", s.table.FlagName(c.index)+"!=1")
		notes = append(notes, problem.Problem{
			Line:     c.firstOne.Line,
			Cause:    fmt.Sprintf(cause, s.table.Label(c.index)),
			Remedies: []problem.Remedy{remedy},
		})
	}
	for _, c := range s.unnamed {
		notes = append(notes, c.notes(s.table)...)
	}
	return append(notes, s.partRefunds.notes()...)
}
