package stage

import (
	"bytes"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
)

// Web holds the flags that are about a site's pages and visits.
type Web struct {
	KeepQuery, TidyPaths, NoBots, NoAssets bool
}

// pageCode returns the code that an address is stored as.
func (w Web) pageCode(address string) string {
	code := cell.PageCode(address, w.KeepQuery)
	if w.TidyPaths {
		return cell.TidyPath(code)
	}
	return code
}

// requests tells the visits in a table from the records that are passed over.
type requests struct {
	Web
	rows *columns.Rows
	// log is nil unless the table is a server's log.
	log   *logLayout
	agent choice
	// A line whose logger starts with echo repeats a request that another line has.
	logger choice
	echo   []byte

	bots   memo[bool]
	advice advisor
	// sawVisit and sawAgent are kept only for NoBots.
	sawVisit, sawAgent bool
}

func newRequests(format input.Format, rows *columns.Rows, target *dataset.Table, options Options) (*requests, error) {
	q := &requests{Web: options.Web, rows: rows, bots: memo[bool]{of: cell.IsBot}}
	words := target.Requests
	if words == nil {
		return q, nil
	}
	header, records, err := openUnfiltered(rows.Table)
	if err != nil {
		return nil, err
	}
	q.agent = columnsNamed(header, words.Agent...)
	q.logger = columnsNamed(header, words.Logger...)
	q.echo = []byte(words.Echo)
	q.log = findLogLayout(format, header, records, words)
	hasViews := rows.Sources[len(target.Texts)].Columns != nil
	switch {
	case q.log == nil, format == input.Log, format == input.W3C:
	case len(q.log.method) == 0 && hasViews:
		// Views beside a status are a report on pages, and the status is that of the page today.
		q.log = nil
	default:
		q.log.yieldTo(options.Columns.Where, header)
	}
	return q, nil
}

// openUnfiltered returns the names of a table's columns, and its records from the start.
func openUnfiltered(table *columns.Table) ([]string, input.Reader, error) {
	if table.View.Named {
		return table.View.OpenNamed()
	}
	records, err := table.View.Open()
	return table.Header, records, err
}

// skips reports whether a record is no visit, or one that a flag leaves out. It first
// moves the page and date of a log's line to the columns that are read for them.
func (q *requests) skips(r *input.Record) bool {
	if q.log != nil {
		q.log.page.fillFirst(r)
		q.log.date.fillFirst(r)
	}
	if q.log != nil && !q.isVisit(r) || q.NoAssets && cell.IsAsset(q.page(r)) {
		return true
	}
	if q.NoBots {
		agent := q.agent.of(r)
		q.sawVisit = true
		q.sawAgent = q.sawAgent || !cell.IsMissing(agent)
		if q.bots.get(agent) {
			return true
		}
	}
	if q.log != nil {
		if weight := q.advice.next(); weight > 0 {
			q.advice.add(weight, q.pageCode(string(q.page(r))), q.bots.get(q.agent.of(r)))
		}
	}
	return false
}

func (q *requests) page(r *input.Record) []byte {
	page, _ := q.rows.Value(r, int(dataset.FirstText))
	return page
}

// isVisit reports whether a line of a log is a GET that was answered 200 or 304, as far as the log tells.
func (q *requests) isVisit(r *input.Record) bool {
	method, status := q.log.method.of(r), q.log.status.of(r)
	switch code := statusCode(status); {
	case method == nil && len(q.page(r)) == 0, method != nil && !bytes.EqualFold(method, []byte("GET")):
		return false
	case q.logger != nil && bytes.HasPrefix(q.logger.of(r), q.echo):
		return false
	case status == nil:
		// Where requests have both, a line with no status is a message about one.
		return len(q.log.status) == 0 || len(q.log.method) == 0
	default:
		return code == 200 || code == 304
	}
}

// tableNotes returns the table's warnings about its columns. A dated log as a server
// writes it has none: each line is one request, and its numbers are no views.
func (q *requests) tableNotes() []input.Error {
	date := q.rows.Sources[len(q.rows.Sources)-1]
	if q.log != nil && q.rows.View.Named && date.IsGiven() {
		return nil
	}
	return q.rows.Notes
}

// finish adds to a file what the records have shown.
func (q *requests) finish(f *File) {
	f.IsAccessLog = q.log != nil
	f.Advice = q.advice.phrases()
	if q.sawVisit && !q.sawAgent {
		f.Warnings = append(f.Warnings, input.Error{
			Cause: "--no-bots left nothing out, since no visit has a user agent",
			Hint:  "have the server log the User-Agent header, as the Combined format does",
		})
	}
}
