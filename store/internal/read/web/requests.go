package web

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/format/accesslog"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// digestBytes is the size of a line's digest, which is stored with two hex digits for each byte.
const digestBytes = 8

// Requests tells the visits in a table from the records that are passed over.
type Requests struct {
	layout           layout
	page             *columns.Origin
	noBots, noAssets bool
	// noAPI is set if what is under /api/ counts among the assets.
	noAPI   bool
	agents  *agents
	options Options
	// hostFinder is nil without --site auto.
	hostFinder *hostFinder
	// hosts is nil unless the table is one of pages, and there is no --site.
	hosts *Hosts
	// address and digest are room for those of the latest record.
	address []byte
	digest  [2 * digestBytes]byte
}

// ForPages returns the Requests of a table of pages, which is no access log.
func ForPages(table *columns.Table, options Options) *Requests {
	q := newRequests(table, layout{}, options)
	if options.Site == "" {
		q.hosts = &Hosts{}
	}
	return q
}

// ForVisits returns the Requests of a table of visits. It fails for a report whose views no header names.
func ForVisits(format input.Format, table *columns.Table, options Options) (*Requests, error) {
	l, err := findLayout(format, table.View, table.Header)
	if err != nil {
		return nil, err
	}
	// Views beside a status are a report on pages, and the status is that of the page today.
	if len(l.method) == 0 && table.Origin("views").Columns != nil && !isLogFormat(format) {
		l.isLog = false
	}
	if !l.isLog {
		if err := checkViews(table); err != nil {
			return nil, err
		}
	}
	// A page that is read from elsewhere, as a flag may say, is taken as it stands.
	if page := table.Origin("page_code").Columns; len(l.page) == 0 || !slices.Equal(page, l.page[:1]) {
		l.page = page
		l.query = nil
		l.hasRequestLines = false
		l.hasDecodedPaths = false
	}
	return newRequests(table, l, options), nil
}

func newRequests(table *columns.Table, l layout, options Options) *Requests {
	q := &Requests{
		layout:   l,
		page:     table.Origin("page_code"),
		noBots:   l.isLog,
		noAssets: l.isLog,
		noAPI:    l.isServerLog(),
		agents:   newAgents(&l),
		options:  options,
	}
	if options.Site == api.AutoSite {
		q.hostFinder = &hostFinder{page: q.page, columns: hostColumns(table)}
	}
	// Whoever picks records by their method or status has a rule of their own.
	q.layout.method = slices.DeleteFunc(l.method, table.Where.Picks)
	q.layout.status = slices.DeleteFunc(l.status, table.Where.Picks)
	q.layout.upstream = slices.DeleteFunc(l.upstream, table.Where.Picks)
	if options.NoBots != nil {
		q.noBots = *options.NoBots
	}
	if options.NoAssets != nil {
		q.noAssets = *options.NoAssets
		q.noAPI = *options.NoAssets
	}
	return q
}

// IsLog reports whether the table is an access log.
func (q *Requests) IsLog() bool { return q.layout.isLog }

// Skips reports whether a record is no visit, or one that a flag leaves out. It changes the record, so that its
// date and its whole address stand in the columns that are read for them.
func (q *Requests) Skips(r *record.Record) bool {
	if q.isLeftOut(r) {
		return true
	}
	if q.hostFinder != nil {
		q.hostFinder.complete(r)
	}
	if q.hosts != nil {
		q.hosts.see(r.Line, string(q.page.Text(r)), q.options)
	}
	return false
}

func (q *Requests) isLeftOut(r *record.Record) bool {
	if q.layout.isLog {
		q.agents.see(r)
		q.gatherDate(r)
		lineMethod := q.gatherAddress(r)
		if !q.isVisit(r, lineMethod) {
			return true
		}
	}
	page := q.page.Text(r)
	if q.layout.isLog && len(page) == 0 {
		return true
	}
	if q.noAssets && IsAsset(page) {
		return true
	}
	if q.noAPI && isAPI(page) {
		return true
	}
	return q.noBots && q.agents.isProgram(r)
}

// Start begins a pass.
func (q *Requests) Start() {
	if q.hostFinder != nil {
		q.hostFinder.hostless = 0
	}
}

// Notes returns the warnings of the last pass.
func (q *Requests) Notes() []problem.Problem { return q.hostFinder.notes() }

// Hosts returns what the last pass has shown of the hosts of a list of pages.
func (q *Requests) Hosts() Hosts {
	if q.hosts == nil {
		return Hosts{}
	}
	return Hosts{First: q.hosts.First, Clash: q.hosts.Clash}
}

// Learn ends a pass, and reports whether it took the lines that name no browser wrongly, so that another is needed.
func (q *Requests) Learn() bool { return q.agents.learn() }

// gatherDate takes the date from another key if a record lacks the usual one, as when a server's settings have changed.
func (q *Requests) gatherDate(r *record.Record) {
	dates := q.layout.date
	if len(dates) > 1 && len(r.Kinds) > 0 && r.Cell(dates[0]) == nil {
		r.Set(dates[0], dates.cellIn(r), record.Text)
	}
}

// gatherAddress joins a record's path and query. If they stand in a request line, it returns that line's method.
func (q *Requests) gatherAddress(r *record.Record) (lineMethod []byte) {
	if len(q.page.Columns) != 1 {
		return nil
	}
	address := q.layout.page.cellIn(r)
	if q.layout.hasRequestLines {
		lineMethod, address, _ = accesslog.SplitRequest(address)
	}
	if q.layout.hasDecodedPaths {
		address = accesslog.EscapePath(address)
	}
	query := q.layout.query.cellIn(r)
	if len(address) > 0 && !notation.IsMissing(query) && bytes.IndexByte(address, '?') < 0 {
		q.address = append(q.address[:0], address...)
		q.address = append(q.address, '?')
		q.address = append(q.address, bytes.TrimPrefix(query, []byte("?"))...)
		address = q.address
	}
	r.Set(q.layout.page[0], asText(address), record.Text)
	return lineMethod
}

// asText escapes an address that has bytes which are no text, so that no visitor can make a line bad.
func asText(address []byte) []byte {
	if utf8.Valid(address) && bytes.IndexByte(address, 0) < 0 {
		return address
	}
	var escaped []byte
	for _, c := range address {
		if c == 0 || c >= utf8.RuneSelf {
			escaped = fmt.Appendf(escaped, "%%%02X", c)
		} else {
			escaped = append(escaped, c)
		}
	}
	return escaped
}

// isVisit reports whether a line of an access log is a GET that was answered 200 or 304, as far as the log tells.
func (q *Requests) isVisit(r *record.Record, lineMethod []byte) bool {
	l := &q.layout
	if method := l.method.cellIn(r); method != nil && !bytes.EqualFold(method, []byte("GET")) {
		return false
	}
	if l.hasRequestLines && string(lineMethod) != "GET" {
		return false
	}
	if bytes.HasPrefix(l.logger.cellIn(r), []byte(caddyHandlers)) {
		return false
	}
	// With no status from upstream, nginx has answered by itself, as from its cache.
	if code := lastUpstreamStatus(l.upstream.cellIn(r)); code != 0 {
		return isSuccess(code)
	}
	status := l.status.cellIn(r)
	if status == nil {
		// Where requests have a method and a status, a line with no status is a message about one.
		return len(l.status) == 0 || len(l.method) == 0
	}
	return isSuccess(statusCode(status))
}

func isSuccess(code int64) bool { return code == statusOK || code == statusNotModified }

// Digest returns the 16 hex digits by which a line of an access log is known. They are stored, so what they cover
// cannot change. The result is valid until the next call.
func (q *Requests) Digest(r *record.Record) []byte {
	line := bytes.Trim(r.Raw, "\x00 \t,")
	if r.Raw == nil {
		line = bytes.Join(r.Cells, []byte{0})
	}
	var sum [digestBytes]byte
	binary.BigEndian.PutUint64(sum[:], xxh3.Hash(line))
	return hex.AppendEncode(q.digest[:0], sum[:])
}
