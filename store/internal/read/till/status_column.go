package till

import (
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
)

var (
	voidWords           = language.About("voids")
	refundWords         = language.About("refunds")
	refundedWords       = language.About("refunded")
	partlyRefundedWords = language.About("partly refunded")
	statusSubjects      = language.About("status subjects")
	statusAgents        = language.About("status agents")
	yesWords            = language.About("yes")

	typeHeaders   = language.About("type headers")
	statusHeaders = language.About("status headers")
)

// longestStatus is the most bytes in a status. A longer cell is a remark, and not worth looking up.
const longestStatus = 60

// meaning is what one cell says of its record.
type meaning uint8

const (
	meansNothing meaning = iota
	meansVoid
	// meansRefund is for a record that gives money back, and meansRefunded for a sale that was refunded later.
	meansRefund
	meansRefunded
	// meansPartlyRefunded is for a sale of an order of which some part was.
	meansPartlyRefunded
	// meansOne is a 1 under a header such as Void, which may be a yes or a count. meansCount is another number there.
	meansOne
	meansCount
)

func meaningOfWord(text string) meaning {
	switch {
	case voidWords.Has(text):
		return meansVoid
	case refundedWords.Has(text):
		return meansRefunded
	case partlyRefundedWords.Has(text):
		return meansPartlyRefunded
	case refundWords.Has(text):
		return meansRefund
	}
	return meansNothing
}

// meaningOfStatus is meaningOfWord for a cell, in which a void may be a phrase.
func meaningOfStatus(text string) meaning {
	word := meaningOfWord(text)
	if word == meansNothing && voidWords.Has(withoutSubjectAndAgent(text)) {
		return meansVoid
	}
	return word
}

// withoutSubjectAndAgent returns the "cancelled" of "Order cancelled by buyer".
func withoutSubjectAndAgent(status string) string {
	words := strings.Fields(status)
	if agent := slices.IndexFunc(words, statusAgents.Has); agent >= 0 {
		words = words[:agent]
	}
	return strings.Join(slices.DeleteFunc(words, statusSubjects.Has), " ")
}

// statusColumn is a column that may mark voids or refunds.
type statusColumn struct {
	index int
	// asks is what a yes means under a header such as Toast's "Void?". It is meansNothing if the cells name a status.
	asks meaning
	// oneIsYes is set if a 1 is taken for a yes, and not for a count.
	oneIsYes bool
	// isType is set if the cells say what kind of record each is.
	isType bool

	meanings cell.Memo[meaning]
	firstOne notation.Example
	hasCount bool
}

// newStatusColumn returns the column at an index, and whether its header is one of statuses.
// areSingleSales is set if each record is a single sale, which is void or is not. A summary may count its voids.
func newStatusColumn(index int, header string, areSingleSales bool) (statusColumn, bool) {
	subject, startsWithIs := strings.CutPrefix(strings.Join(columns.Words(header), ""), "is")
	isQuestion := startsWithIs || strings.HasSuffix(header, "?")
	c := statusColumn{
		index:    index,
		asks:     meaningOfWord(subject),
		oneIsYes: isQuestion || areSingleSales,
		isType:   typeHeaders.Has(header),
	}
	return c, c.asks != meansNothing || c.isType || statusHeaders.Has(header)
}

// read returns what the column says of a record. It must be shown every record.
func (c *statusColumn) read(r *record.Record) meaning {
	text := cell.Trim(r.Cell(c.index))
	if len(text) == 0 || len(text) > longestStatus {
		return meansNothing
	}
	said := c.meanings.Of(text, c.meaningOf)
	switch said {
	case meansCount:
		c.hasCount = true
	case meansOne:
		c.firstOne.KeepFirst(r.Line, text)
		if c.oneIsYes {
			return c.asks
		}
	}
	return said
}

func (c *statusColumn) meaningOf(text string) meaning {
	word := meaningOfStatus(text)
	switch {
	case c.isType && word == meansRefunded:
		return meansRefund
	case c.asks == meansNothing:
		return word
	case yesWords.Has(text), word == c.asks:
		return c.asks
	case text == "1":
		return meansOne
	}
	isZero := strings.Trim(text, "0.,") == ""
	if !isZero && notation.LooksLikeNumber([]byte(text)) {
		return meansCount
	}
	return meansNothing
}

// isForVoids reports whether the column is where its till would mark a void sale.
func (c *statusColumn) isForVoids() bool {
	return c.asks == meansVoid || (c.asks == meansNothing && !c.isType)
}

// tookCountForYes reports whether a 1 was taken for a yes, although other cells show the column to hold counts.
func (c *statusColumn) tookCountForYes() bool { return c.firstOne.Found() && c.oneIsYes && c.hasCount }

// guessedCount reports whether a 1 was taken for a count, although no other cell shows it to be one.
func (c *statusColumn) guessedCount() bool { return c.firstOne.Found() && !c.oneIsYes && !c.hasCount }
