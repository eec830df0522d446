package read

import (
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/parse"
	"github.com/tally/tally/store/internal/read/subtotals"
	"github.com/tally/tally/store/internal/read/till"
	"github.com/tally/tally/store/internal/read/web"
	"github.com/tally/tally/store/internal/tables"
)

// known is what the passes so far have shown of a table.
type known struct {
	cells     *parse.Known
	statuses  till.KnownStatuses
	subtotals subtotals.Known
}

// readTable reads a file that has columns.
func readTable(s *Spool, in *input.File, target *tables.Table, options Options) (*File, error) {
	table, err := findTable(in, target, options)
	if err != nil {
		return nil, err
	}
	if table == nil {
		return &File{Rows: &checked.Rows{Fields: target.Fields}}, nil
	}
	requests, err := findRequests(in, table, target, options.Web)
	if err != nil {
		return nil, err
	}
	known := &known{cells: parse.NewKnown(table, options.forParser(requests))}
	known.statuses.RefundsHaveRows = options.RefundsHaveRows
	last, err := passUntilSettled(func() *pass { return newPass(s, table, target, options, requests, known) })
	if err != nil {
		return nil, err
	}
	f, err := last.finish()
	f.TookOwner = options.tookOwner(table, target)
	f.hasDatesAcross = table.HasDatesAcross()
	mayTakeBack := f.Voided > 0 || f.NoSales > 0 || options.mayHaveFilledAcrossOrders
	if err != nil || f.Refused || !mayTakeBack {
		return f, err
	}
	return f, readVoids(s, last, options)
}

// passUntilSettled makes passes until one learns nothing new, and returns that one.
func passUntilSettled(start func() *pass) (*pass, error) {
	for {
		p := start()
		if err := p.run(); err != nil {
			return nil, err
		}
		needsAnother, err := p.learn()
		if err != nil || !needsAnother {
			return p, err
		}
	}
}

// findRequests returns what tells a table's visits from its other records, or nil if it names no pages.
func findRequests(in *input.File, table *columns.Table, target *tables.Table, o web.Options) (*web.Requests, error) {
	switch target {
	case tables.Visits:
		return web.ForVisits(in.Format, table, o)
	case tables.Pages:
		return web.ForPages(table, o), nil
	}
	return nil, nil
}

func isAccessLog(requests *web.Requests) bool { return requests != nil && requests.IsLog() }
