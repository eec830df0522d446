// Package web knows servers' logs: where they have the parts of a request, and which requests are a reader's visits.
package web

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
)

// Options are the flags that are about a site's pages and visits.
type Options struct {
	KeepQuery, TidyPaths bool
	// NoBots and NoAssets are nil unless given. They then hold in a log of requests, and nowhere else.
	NoBots, NoAssets *bool
}

// PageCode returns the code that an address is stored as.
func (o Options) PageCode(address string) string {
	code := cell.PageCode(address, o.KeepQuery)
	if o.TidyPaths {
		return cell.TidyPath(code)
	}
	return code
}

// Requests tells the visits in a table from the records that are passed over.
type Requests struct {
	layout
	origin           *columns.Origin
	noBots, noAssets bool
	bots             cell.Memo[bool]
	// address is room for the latest line's, and verb is the method that stood before it.
	address, verb []byte
	digest        [16]byte
}

// NewRequests starts a pass over a table of visits, or of pages.
func NewRequests(format input.Format, t *columns.Table, areVisits bool, options Options) (*Requests, error) {
	q := &Requests{origin: t.Origin("page_code")}
	if areVisits {
		var err error
		if q.layout, err = findLayout(format, t.View, t.Header); err != nil {
			return nil, err
		}
	}
	// Views beside a status are a report on pages, and the status is that of the page today.
	if len(q.method) == 0 && t.Origin("views").Columns != nil && format != input.Log && format != input.W3C {
		q.IsLog = false
	}
	// Whoever picks rows by their method or status has a rule of their own.
	q.method, q.status = slices.DeleteFunc(q.method, t.Where.Picks), slices.DeleteFunc(q.status, t.Where.Picks)
	if len(q.page) == 0 || !slices.Equal(q.origin.Columns, q.page[:1]) {
		q.page, q.query, q.inLine = q.origin.Columns, nil, false
	}
	q.noBots, q.noAssets = *cmp.Or(options.NoBots, &q.IsLog), *cmp.Or(options.NoAssets, &q.IsLog)
	if areVisits && !q.IsLog {
		return q, checkViews(t)
	}
	return q, nil
}

// Skips reports whether a record is no visit, or one that is left out. It first
// gathers the page and date of a log's line in the columns that are read for them.
func (q *Requests) Skips(r *input.Record) bool {
	if q.IsLog {
		q.gather(r)
	}
	page := q.origin.Text(r)
	return q.IsLog && (len(page) == 0 || !q.isVisit(r)) || q.noAssets && IsAsset(page) || q.noBots && q.bots.Of(q.agent.of(r), IsBot)
}

// gather escapes the bytes of an address that are no text, so that no visitor can make a line bad.
func (q *Requests) gather(r *input.Record) {
	if len(q.date) > 1 && len(r.Kinds) > 0 && r.Cell(q.date[0]) == nil {
		r.Set(q.date[0], q.date.of(r), input.Text)
	}
	if len(q.origin.Columns) != 1 {
		return
	}
	address := q.page.of(r)
	if q.inLine {
		q.verb, address, _ = input.SplitRequest(address)
	}
	if query := q.query.of(r); len(address) > 0 && !cell.IsMissing(query) && bytes.IndexByte(address, '?') < 0 {
		q.address = append(append(append(q.address[:0], address...), '?'), bytes.TrimPrefix(query, []byte("?"))...)
		address = q.address
	}
	if !utf8.Valid(address) || bytes.IndexByte(address, 0) >= 0 {
		address = escape(address)
	}
	r.Set(q.page[0], address, input.Text)
}

func escape(address []byte) (escaped []byte) {
	for _, c := range address {
		if c == 0 || c >= utf8.RuneSelf {
			escaped = fmt.Appendf(escaped, "%%%02X", c)
		} else {
			escaped = append(escaped, c)
		}
	}
	return escaped
}

// isVisit reports whether a line of a log is a GET that was answered 200 or 304, as far as the log tells.
func (q *Requests) isVisit(r *input.Record) bool {
	method, status := q.method.of(r), q.status.of(r)
	switch code := statusCode(status); {
	case method != nil && !bytes.EqualFold(method, []byte("GET")), q.inLine && string(q.verb) != "GET":
		return false
	// Caddy's handlers tell of requests that also have a line of their own.
	case bytes.HasPrefix(q.logger.of(r), []byte("http.handlers.")):
		return false
	case status == nil:
		// Where requests have both, a line with no status is a message about one.
		return len(q.status) == 0 || len(q.method) == 0
	default:
		return code == 200 || code == 304
	}
}

// Digest returns the 16 hex digits by which a log's line is known. They are stored, so
// what they cover cannot change. The result is valid until the next call.
func (q *Requests) Digest(r *input.Record) []byte {
	line := bytes.Trim(r.Raw, "\x00 \t,")
	if r.Raw == nil {
		line = bytes.Join(r.Cells, []byte{0})
	}
	var sum [8]byte
	binary.BigEndian.PutUint64(sum[:], xxh3.Hash(line))
	return hex.AppendEncode(q.digest[:0], sum[:])
}
