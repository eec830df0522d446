package dashboard

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// mostRows is how long a result may be. The page holds it all in memory, and a user's query may have no end.
const mostRows = 100_000

func builtIn(name string) store.Definition {
	report, _ := store.FindReport(name)
	return report
}

// cardReader runs the reports of one page, and collects their warnings.
type cardReader struct {
	database *store.Reader
	warnings []store.Problem
}

// read runs a report. If the selection compares it, the card's last column is the change. A report whose tables are
// empty gives a card that says so.
func (r *cardReader) read(definition store.Definition, selection store.Selection) (*card, *store.Report, error) {
	c := &card{report: definition}
	report, err := r.database.Prepare(definition, selection)
	if errors.Is(err, store.ErrNoData) {
		c.report.Empty = "Nothing is loaded for this report."
		return c, &store.Report{}, nil
	}
	if err != nil {
		return nil, nil, err
	}
	r.warnings = append(r.warnings, report.Warnings...)

	columns, rows, err := queryAll(r.database, report.Statement)
	if err != nil {
		return nil, nil, err
	}
	c.columns = columns
	rounding := show.RoundingOf(definition, columns)
	for _, row := range rows {
		c.rows = append(c.rows, show.Row(row, rounding))
	}
	isCompared := selection.Compare != "" && definition.Check(selection, "compare") == nil
	if isCompared && c.rows != nil {
		c.mergeComparison()
	}
	return c, report, nil
}

// hasRows reports whether one of store.Tables has a row, selected or not.
func hasRows(database *store.Reader, table string) (bool, error) {
	_, rows, err := queryAll(database, store.Statement{SQL: "SELECT 1 FROM " + table + " LIMIT 1"})
	return rows != nil, err
}

// queryAll returns a statement's whole result. It fails if that has more than mostRows.
func queryAll(database *store.Reader, statement store.Statement) (columns []string, rows [][]store.Value, err error) {
	result, err := database.Query(statement)
	if err != nil {
		return nil, nil, err
	}
	for row, err := range result.Rows {
		if len(rows) == mostRows {
			return nil, nil, fmt.Errorf("a report on the dashboard has over %s rows", show.Figure(mostRows, 0))
		}
		if err != nil {
			return nil, nil, err
		}
		rows = append(rows, row)
	}
	return slices.Clone(result.Columns), rows, nil
}
