package read

import (
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/evidence"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/parse"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/read/till"
	"github.com/tally/tally/store/internal/spool"
	"github.com/tally/tally/store/internal/tables"
)

// voidReader parses the records that a table of sales marks as void. It makes passes of its own once the other rows
// are read, so that no void record has a say in how those are.
type voidReader struct {
	table   *columns.Table
	options Options
	// known and lastLine are as the last pass over the other rows left them.
	known    *known
	lastLine lastLineCheck
	// isWanted says which records to read: all the void ones, or only the refunded.
	isWanted func(till.Status) bool
	// timesWereMoved is set once a void row has been moved into another zone.
	timesWereMoved bool
}

// readVoids follows the last pass over some sales, and sets their file's Voids and Refunded.
func readVoids(s *Spool, last *pass, options Options) (err error) {
	last.parser.KeepReadings()
	v := voidReader{table: last.table, options: options, known: last.known, lastLine: last.lastLine}
	v.isWanted = till.Status.IsPassedOver
	last.file.Voids, err = v.read(&s.rows)
	last.file.TimesWereMoved = last.file.TimesWereMoved || v.timesWereMoved
	if err != nil || last.file.Refunds != evidence.Guess {
		return err
	}
	v.isWanted = func(status till.Status) bool { return status == till.Refunded }
	last.file.Refunded, err = v.read(&s.rows)
	return err
}

// read returns the void rows. A record that does not parse is passed over. If they can be read in two ways it returns
// nil, since a wrong guess could take back another sale.
func (v *voidReader) read(to *spool.Buffer) (*checked.Rows, error) {
	for {
		parser := parse.New(v.table, tables.Sales, v.options.forParser(nil), v.known.cells)
		writer := checked.NewWriter(to, parser.Fields)
		if err := v.pass(parser, writer); err != nil {
			return nil, err
		}
		if parser.LearnCells() {
			continue
		}
		if parser.Doubt() != nil {
			return nil, nil
		}
		v.timesWereMoved = parser.TimesWereMoved()
		return writer.Close()
	}
}

func (v *voidReader) pass(parser *parse.Parser, writer *checked.Writer) error {
	statuses := till.NewStatuses(v.table, parser.Peeker, &v.known.statuses)
	records, err := v.table.Open()
	if err != nil {
		return err
	}
	for {
		r, err := records.Next()
		if err != nil {
			return record.UnlessEOF(err)
		}
		if r.Fault != "" || v.known.subtotals.Skips(r.Line) {
			continue
		}
		isKept := v.table.Where.Passes(r)
		status := statuses.Read(r, isKept)
		if !isKept {
			continue
		}
		for _, void := range v.voidsIn(r, status, records) {
			if err := v.write(void, status, parser, writer); err != nil {
				return err
			}
		}
	}
}

// voidsIn returns the void sales that the latest record stands for. One is the record itself, if its status is wanted.
// The other is a copy with the kiosk of the order before it, if an earlier load with --fill may have stored it so.
func (v *voidReader) voidsIn(r *record.Record, status till.Status, records *columns.Rows) (voids []*record.Record) {
	if v.isWanted(status) {
		voids = append(voids, r)
	}
	kiosk := v.table.Origin("kiosk").Columns
	if !v.options.mayHaveFilledAcrossOrders || len(kiosk) != 1 || !v.isWanted(till.Void) {
		return voids
	}
	if earlier := records.Withheld(kiosk[0]); len(earlier) > 0 {
		misplaced := r.Clone()
		misplaced.Set(kiosk[0], earlier, record.Text)
		voids = append(voids, misplaced)
	}
	return voids
}

// write adds a record if it is whole and good.
func (v *voidReader) write(r *record.Record, status till.Status, parser *parse.Parser, writer *checked.Writer) error {
	isGood := parser.Parse(r, status.IsRefund()) == nil
	if !isGood || v.lastLine.isGoodOneCut(r, parser.HasDate()) {
		return nil
	}
	return parser.Write(writer, r)
}
