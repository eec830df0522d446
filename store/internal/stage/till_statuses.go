package stage

import (
	"fmt"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/problem"
)

// status is what a cell says of its row.
type status uint8

const (
	sold status = iota
	void
	refund
	// one and otherCount are numbers under a header such as Void, which may be a flag or a count.
	one
	otherCount
)

func statusNamed(phrase string) status {
	switch {
	case voidWords()[phrase]:
		return void
	case refundWords()[phrase]:
		return refund
	}
	return sold
}

// statusColumn is a column that may mark voids or refunds.
type statusColumn struct {
	index  int
	values memo[status]
	// subject is what the header asks about, or sold if the cells name a status.
	subject status
	// carries is set if a blank repeats the status above.
	carries bool
	last    status
	// first and count describe the cells of each status that stand beside a positive quantity.
	first [otherCount + 1]cell.Example
	count [otherCount + 1]int64
}

// read sets last to the status in a trimmed cell.
func (c *statusColumn) read(value []byte) {
	const longest = 60
	if len(value) > 0 && len(value) <= longest {
		c.last = c.values.get(value)
	} else if !c.carries || len(value) > 0 {
		c.last = sold
	}
}

// statuses reads the columns in which a till marks voids and refunds.
type statuses struct {
	parser  *parser
	columns []statusColumn
	// unreversed counts the void rows that no negative copy has followed yet, by a hash of their names and amount.
	unreversed map[uint64]int
}

func newStatuses(p *parser) *statuses {
	s := &statuses{parser: p}
	if !p.target.Amount.Signed {
		return s
	}
	for _, index := range p.rows.Others {
		header := p.rows.Header[index]
		key, startsWithIs := strings.CutPrefix(phrase(header), "is")
		c := statusColumn{index: index, subject: statusNamed(key), carries: orderStatusHeaders()[key]}
		if c.subject == sold && !c.carries && !statusHeaders()[key] {
			continue
		}
		c.values.of = statusReader(c.subject, startsWithIs || strings.HasSuffix(header, "?"))
		s.columns = append(s.columns, c)
	}
	return s
}

// statusReader returns the meaning of the cells under a header. Only under a question is 1 sure to mean yes.
func statusReader(subject status, isQuestion bool) func(string) status {
	return func(text string) status {
		word := phrase(text)
		switch {
		case subject == sold:
			return statusNamed(word)
		case yesWords()[word], statusNamed(word) == subject, text == "1" && isQuestion:
			return subject
		case text == "1":
			return one
		case text != "0" && cell.LooksLikeNumber([]byte(text)):
			return otherCount
		}
		return sold
	}
}

// isVoid reads a row's statuses, and reports whether it is to be passed over.
func (s *statuses) isVoid(r *input.Record) bool {
	isVoid, isRefund := false, s.parser.rows.IsRefund(r)
	for i := range s.columns {
		c := &s.columns[i]
		value := cell.Trim(r.Cell(c.index))
		c.read(value)
		isRefund = isRefund || c.last == refund
		// A row that a flag picks by this column is wanted, whatever its status.
		if c.last == sold || s.parser.rows.AsksFor(r, c.index) {
			continue
		}
		isVoid = isVoid || c.last == void
		if c.last != void && s.isPositive(r) {
			c.count[c.last]++
			c.first[c.last].KeepFirst(r.Line, value)
		}
	}
	return isVoid && (isRefund || !s.reversesASale(r))
}

func (s *statuses) isPositive(r *input.Record) bool {
	amount, _ := s.parser.roughAmount(r)
	return amount > 0
}

// reversesASale reports whether a void row is the negative copy of a row that was not passed over.
// Some tills leave the sale as it was and void it so, and then the two must cancel out.
func (s *statuses) reversesASale(r *input.Record) bool {
	amount, _ := s.parser.roughAmount(r)
	key := uint64(max(amount, -amount))
	for _, column := range s.parser.nameColumns {
		key = mix(key, xxh3.Hash(cell.Trim(r.Cell(column))))
	}
	const most = 1 << 16
	if s.unreversed == nil || len(s.unreversed) > most {
		s.unreversed = map[uint64]int{}
	}
	switch {
	case amount >= 0:
		s.unreversed[key]++
	case s.unreversed[key] == 0:
		return true
	default:
		s.unreversed[key]--
	}
	return false
}

// notes warns of the rows that were counted as sales although they may be none.
func (s *statuses) notes() (notes []input.Error) {
	for _, c := range s.columns {
		name := s.parser.rows.FlagName(c.index)
		found, means := refund, refund
		// In a column with no count but 1, that may be a yes to the header.
		if c.count[refund] == 0 && c.count[otherCount] == 0 {
			found, means = one, c.subject
		}
		if c.count[found] == 0 {
			continue
		}
		first := c.first[found]
		filter := "--where " + shellWord(name+"!="+first.Text)
		if c.carries {
			filter = "--fill " + shellWord(name) + " " + filter
		}
		note := input.Error{
			Line:  first.Line,
			Cause: fmt.Sprintf("%s is %q in %s with a positive quantity, which counted as sold", name, first.Text, problem.Plural(c.count[found], "row")),
			Hint:  "if such a row is a sale that was undone, load the file with --replace " + filter,
		}
		if means == refund && !c.carries {
			note.Hint = "if it is a refund, load the file with --replace --refunds " + shellWord(name+"="+first.Text) + "\n" + note.Hint
		}
		notes = append(notes, note)
	}
	return notes
}
