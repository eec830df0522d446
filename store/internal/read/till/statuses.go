package till

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"
)

// Status is what a till says of a row.
type Status uint8

// The statuses. Read returns one of the first three.
const (
	Sold Status = iota
	// Refund is a row that takes back a sale, and Void one that is to be passed over.
	Refund
	Void
	// refunded is a sale that was taken back later.
	refunded
	// one and otherCount are numbers under a header such as Void, which may be a yes or a count.
	one
	otherCount
)

var (
	voidWords, refundWords, refundedWords = language.About("voids"), language.About("refunds"), language.About("refunded")
	typeHeaders, statusHeaders            = language.About("type headers"), language.About("status headers", "order status headers")
	orderStatusHeaders, yesWords          = language.About("order status headers"), language.About("yes")
)

func statusNamed(text string) Status {
	switch {
	case voidWords.Has(text):
		return Void
	case refundedWords.Has(text):
		return refunded
	case refundWords.Has(text):
		return Refund
	}
	return Sold
}

// statusColumn is a column that may mark voids or refunds.
type statusColumn struct {
	index int
	// subject is what the header asks about, or Sold if the cells name a status.
	subject Status
	// isType is set if the cells say what kind of row each is, and carries if a blank repeats the cell above.
	isType, carries, oneIsYes bool
	values                    cell.Memo[Status]
	last                      Status
	firstOne                  cell.Example
	hasOtherCount             bool
}

func (c *statusColumn) meaning(text string) Status {
	named := statusNamed(text)
	switch {
	case c.isType && named == refunded:
		return Refund
	case c.subject == Sold:
		return named
	case yesWords.Has(text), named == c.subject:
		return c.subject
	case text == "1":
		return one
	case strings.Trim(text, "0.,") != "" && cell.LooksLikeNumber([]byte(text)):
		return otherCount
	}
	return Sold
}

func (c *statusColumn) read(r *input.Record) Status {
	const longest = 60
	value := cell.Trim(r.Cell(c.index))
	if len(value) > 0 && len(value) <= longest {
		c.last = c.values.Of(value, c.meaning)
	} else if !c.carries || len(value) > 0 {
		c.last = Sold
	}
	c.hasOtherCount = c.hasOtherCount || c.last == otherCount
	if c.last == one {
		c.firstOne.KeepFirst(r.Line, value)
	}
	if c.last == one && c.oneIsYes {
		return c.subject
	}
	return c.last
}

// Statuses reads the columns in which a till marks voids and refunds.
type Statuses struct {
	*Report
	known   *Known
	columns []statusColumn
	// unreversed counts the void rows that no negative copy has followed yet, by their names and amount.
	unreversed cell.Memo[int]
	// These hold the keys of the flavors that have refund rows, and of those whose refunded sales were passed over.
	withRefunds, passedOver map[string]bool
}

// NewStatuses starts a pass over some sales.
func NewStatuses(report *Report, known *Known) *Statuses {
	s := &Statuses{Report: report, known: known, withRefunds: map[string]bool{}, passedOver: map[string]bool{}}
	// A summary may count its voids, but a single sale is void or is not.
	areSingle, subtracted := slices.ContainsFunc(report.Sample, report.isMarked), report.RefundedItems()
	for _, index := range report.Unread(func(column int) bool { return column != subtracted }) {
		header := report.Header[index]
		key, startsWithIs := strings.CutPrefix(strings.Join(columns.Words(header), ""), "is")
		c := statusColumn{index: index, subject: statusNamed(key), isType: typeHeaders.Has(header), carries: orderStatusHeaders.Has(header)}
		c.oneIsYes = (startsWithIs || strings.HasSuffix(header, "?") || areSingle) && !slices.Contains(known.counts, index)
		if c.subject != Sold || c.isType || statusHeaders.Has(header) {
			s.columns = append(s.columns, c)
		}
	}
	return s
}

// Read returns a row's status. It must be shown every row, also those that --where does not keep.
func (s *Statuses) Read(r *input.Record, isKept bool) Status {
	if s.columns == nil && s.Refunds == nil {
		return Sold
	}
	isPicked := s.Refunds != nil && s.Refunds.Passes(r)
	var says [otherCount + 1]bool
	for i := range s.columns {
		c := &s.columns[i]
		// A row that a flag picks by this column is wanted, whatever its status.
		if status := c.read(r); status == Refund || !s.Where.Picks(c.index) && (!isPicked || !s.Refunds.Picks(c.index)) {
			says[status] = true
		}
	}
	amount, _ := s.Amount(r)
	switch {
	case !isKept, says[Void] && (says[Refund] || isPicked || !s.reversesASale(r, amount)):
		return Void
	case isPicked:
		return Refund
	case s.Refunds != nil:
	case says[Refund] || amount < 0:
		s.withRefunds[cell.Key(string(s.name(r)))] = true
		return Refund
	case says[refunded] && !s.known.refunded[cell.Key(string(s.name(r)))]:
		s.passedOver[cell.Key(string(s.name(r)))] = true
		return Void
	}
	return Sold
}

// reversesASale reports whether a void row is the negative copy of a row that was not passed over.
// Some tills leave the sale as it was and void it so, and then the two must cancel out.
func (s *Statuses) reversesASale(r *input.Record, amount int64) bool {
	key := strconv.AppendInt(nil, max(amount, -amount), 10)
	for _, column := range s.Names {
		key = append(append(key, 0), cell.Trim(r.Cell(column))...)
	}
	count, _ := s.unreversed.Get(key)
	switch {
	case amount >= 0:
		s.unreversed.Put(key, count+1)
	case count == 0:
		return true
	default:
		s.unreversed.Put(key, count-1)
	}
	return false
}

// Learn ends a pass, and reports whether it gave some row the wrong status.
func (s *Statuses) Learn() bool {
	for _, c := range s.columns {
		if c.oneIsYes && c.hasOtherCount && c.firstOne.Found() {
			s.known.counts = append(s.known.counts, c.index)
			return true
		}
	}
	// A sale that a refund row takes back must stay, or it would be taken back twice.
	for flavor := range s.passedOver {
		if s.withRefunds[flavor] && s.known.refunded == nil {
			s.known.refunded = s.withRefunds
			return true
		}
	}
	return false
}

// Notes warns of a column of 0 and 1 that may mark voids as well as count them.
func (s *Statuses) Notes() (notes []input.Error) {
	for _, c := range s.columns {
		if name := s.FlagName(c.index); c.firstOne.Found() && !c.oneIsYes && !c.hasOtherCount {
			notes = append(notes, input.Error{
				Line:     c.firstOne.Line,
				Cause:    fmt.Sprintf("took the 1 under %s for a count, since the rows have no times or receipts", s.Label(c.index)),
				Remedies: []problem.Remedy{problem.WithFlag("if it marks a sale that was undone, add", "where", name+"!=1")},
			})
		}
	}
	return notes
}
