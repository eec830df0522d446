package web

import (
	"slices"

	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
)

// layout says where a table has the parts of a request.
type layout struct {
	// isLog is set if the table is an access log.
	isLog bool

	method, status, agent, logger choices
	page, query                   choices
	// hasRequestLines is set if the page stands in a whole request line, after its method.
	hasRequestLines bool
	// Only a W3C log has a clock, which is the time of day beside its date.
	date, clock choices
}

// findLayout goes by the header and the first requests, since "status" and "method" may mean other things.
func findLayout(format input.Format, view record.View, header []string) (layout, error) {
	l := layout{
		isLog:  isLogFormat(format),
		method: keyed(header, methodKeys),
		status: keyed(header, statusKeys),
		agent:  keyed(header, agentKeys),
		logger: keyed(header, loggerKeys),
		page:   keyed(header, pageKeys),
		date:   keyed(header, dateKeys),
	}
	first, err := takeSample(view, l.signsOfRequest(), l.status)
	if err != nil {
		return layout{}, err
	}
	if format == input.W3C {
		l.clock = keyed(header, clockKeys)
		l.date = slices.DeleteFunc(l.date, func(column int) bool { return slices.Contains(l.clock, column) })
	} else {
		l.date, _ = l.date.fitting(first.answered, notation.LooksLikeDate)
	}
	if !isLogFormat(format) {
		l.settlePage(first)
		l.isLog = l.looksLikeLog(format, first)
		l.method, _ = l.method.fitting(first.answered, isMethod)
		l.status, _ = l.status.fitting(first.all(), isStatus)
	}
	if len(l.page) > 0 && pathKeys.Has(header[l.page[0]]) {
		l.query = keyed(header, queryKeys)
	}
	return l, nil
}

// isLogFormat reports whether a format holds nothing but access logs.
func isLogFormat(format input.Format) bool { return format == input.Log || format == input.W3C }

// signsOfRequest returns the columns that tell a request from a server's other messages, which may also have a path.
func (l *layout) signsOfRequest() choices {
	signs := slices.Concat(l.method, l.status, l.agent)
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
	_, hasStatus := l.status.fitting(all, isStatus)
	if format == input.JSON {
		return hasMethod || hasStatus
	}
	// A crawler's spreadsheet of pages has statuses too.
	return hasMethod && hasStatus
}
