package till

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/record"
)

// refundRecords notes how a file writes its refunds, so that a hint can say the same with --refunds.
type refundRecords struct {
	hasAny bool
	// column is the first that has called a record a refund, or nil. words are the keys of what it has called them, and
	// spellings how it first wrote each.
	column           *statusColumn
	words, spellings []string
}

// see takes a refund's record, and the column that calls it so. That is nil if it is only negative.
func (f *refundRecords) see(r *record.Record, column *statusColumn) {
	f.hasAny = true
	if f.column == nil {
		f.column = column
	}
	if column == nil || column != f.column || len(f.words) == mostRefundWords {
		return
	}
	spelling := string(cell.Trim(r.Cell(column.index)))
	if word := cell.Key(spelling); word != "" && !slices.Contains(f.words, word) {
		f.words = append(f.words, word)
		f.spellings = append(f.spellings, spelling)
	}
}

// mostRefundWords bounds the length of a hint. A till has one or two, such as Refund and Return.
const mostRefundWords = 5

// conditions returns the values of --refunds that pick the records.
func (f *refundRecords) conditions(table *columns.Table) (conditions []string) {
	for _, spelling := range f.spellings {
		conditions = append(conditions, table.FlagName(f.column.index)+"="+spelling)
	}
	if quantity := table.Origin("scoops").Columns; conditions == nil && quantity != nil {
		return []string{table.FlagName(quantity[0]) + "~-"}
	}
	return conditions
}
