package web

import (
	"slices"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
)

// layout says where a table has the parts of a request.
type layout struct {
	// isLog is set if the table is an access log, and isLogFormat if its format holds nothing else.
	isLog, isLogFormat bool

	method, status, upstream, agent, logger choices
	page, query                             choices
	// hasRequestLines is set if the page stands in a whole request line, after its method.
	hasRequestLines bool
	// hasDecodedPaths is set if the page is a path that was decoded, and that its format has not escaped again.
	hasDecodedPaths bool
	// Only a W3C log has a clock, which is the time of day beside its date.
	date, clock choices

	// firstRequests are the answered ones by which the layout was found.
	firstRequests []*record.Record
}

// findLayout goes by the header and the first requests, since "status" and "method" may mean other things.
func findLayout(format input.Format, view record.View, header []string) (layout, error) {
	responses, err := statusesAmong(keyed(header, responseKeys), view)
	if err != nil {
		return layout{}, err
	}
	l := layout{
		isLog:       isLogFormat(format),
		isLogFormat: isLogFormat(format),
		method:      keyed(header, methodKeys),
		status:      slices.Concat(keyed(header, statusKeys), responses),
		upstream:    keyed(header, upstreamKeys),
		agent:       keyed(header, agentKeys),
		logger:      keyed(header, loggerKeys),
		page:        keyed(header, pageKeys),
		date:        keyed(header, dateKeys),
	}
	first, err := takeSample(view, l.signsOfRequest(), l.status)
	if err != nil {
		return layout{}, err
	}
	l.firstRequests = first.answered
	if format == input.W3C {
		l.clock = keyed(header, clockKeys)
		l.date = slices.DeleteFunc(l.date, func(column int) bool { return slices.Contains(l.clock, column) })
	} else {
		l.date, _ = l.date.fitting(first.answered, notation.LooksLikeDate)
	}
	if !l.isLogFormat {
		l.settlePage(first)
		l.isLog = l.looksLikeLog(format, first)
		l.method, _ = l.method.fitting(first.answered, isMethod)
		l.status, _ = l.status.fitting(first.all(), isStatus)
	}
	if len(l.status) > 0 {
		l.upstream = nil
	}
	if len(l.page) > 0 && pathKeys.Has(header[l.page[0]]) {
		l.query = keyed(header, queryKeys)
		l.hasDecodedPaths = !l.isLogFormat && decodedKeys.Has(header[l.page[0]])
	}
	return l, nil
}

// statusesAmong returns those of some columns whose first values are mostly common statuses.
func statusesAmong(candidates choices, view record.View) (choices, error) {
	if len(candidates) == 0 {
		return nil, nil
	}
	first, err := takeSample(view, candidates, nil)
	isHeader := func(r *record.Record) bool { return responseKeys.Has(string(candidates.cellIn(r))) }
	values := columns.Sample(slices.DeleteFunc(first.answered, isHeader))
	return slices.DeleteFunc(candidates, func(column int) bool { return !values.Mostly(column, IsCommonStatus) }), err
}

// isServerLog reports whether the table is a server's own log. A site's table of page views may have browsers too, but
// no methods or statuses.
func (l *layout) isServerLog() bool {
	hasPartOfHTTP := len(l.method)+len(l.status)+len(l.upstream) > 0 || l.hasRequestLines
	return l.isLogFormat || (l.isLog && hasPartOfHTTP)
}

// isLogFormat reports whether a format holds nothing but access logs.
func isLogFormat(format input.Format) bool { return format == input.Log || format == input.W3C }

// signsOfRequest returns the columns that tell a request from a server's other messages, which may also have a path.
func (l *layout) signsOfRequest() choices {
	signs := slices.Concat(l.method, l.status, l.upstream, l.agent)
	if len(signs) == 0 {
		return l.page
	}
	return signs
}

// settlePage keeps the columns that hold addresses or, failing that, request lines.
func (l *layout) settlePage(first sample) {
	addresses, hasAddress := l.page.fitting(first.answered, isAddress)
	lines, hasLine := l.page.fitting(first.answered, isRequestLine)
	// A visitor can ask for an address that looks like a request line, so any plain one outweighs those.
	l.hasRequestLines = hasLine && !hasAddress
	if l.hasRequestLines {
		l.page = lines
	} else {
		l.page = addresses
	}
}

// looksLikeLog reports whether a table is an access log, in a format that may hold anything.
func (l *layout) looksLikeLog(format input.Format, first sample) bool {
	all := first.all()
	_, hasBrowser := l.agent.fitting(all, isBrowser)
	if hasBrowser || l.hasRequestLines {
		return true
	}
	_, hasMethod := l.method.fitting(all, isMethod)
	_, hasStatus := slices.Concat(l.status, l.upstream).fitting(all, isStatus)
	if format == input.JSON {
		return hasMethod || hasStatus
	}
	// A crawler's spreadsheet of pages has statuses too.
	return hasMethod && hasStatus
}
