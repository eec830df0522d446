package web

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
)

// These are the keys under which servers log the parts of a request. Of several in one line, the first listed is used.
var (
	methodKeys = language.Of(`method requestmethod csmethod httpmethod reqmethod verb httprequestmethod
		httprequestrequestmethod clientrequestmethod`)
	statusKeys = language.Of(`status scstatus downstreamstatus statuscode responsestatus responsecode responsestatuscode
		httpstatus httpstatuscode resstatuscode resstatus httpresponsestatuscode httprequeststatus edgeresponsestatus`)
	agentKeys = language.Of(`agent useragent httpuseragent csuseragent requestuseragent requestheadersuseragent
		reqheadersuseragent useragentoriginal httprequestuseragent clientrequestuseragent ua`)
	// nginx's uri is the path after rewrites, so it comes after what was asked for.
	pageKeys = language.Of(`pagecode pageurl pagepath requesturi csuri csuristem requestpath requesturl url path uri requrl
		urloriginal urlpath httpurl httppath httprequesturi httprequestrequesturl clientrequesturi clientrequestpath request`)
	// A path's query stands under a key of its own.
	pathKeys  = language.Of(`csuristem requestpath path uri urlpath httppath clientrequestpath`)
	queryKeys = language.Of(`csuriquery querystring args query urlquery requestquery`)
	dateKeys  = language.Of(`date timestamp datetime time ts timelocal timeiso8601 starttime startlocal startutc
		edgestarttimestamp msec timestampms datelocal`)
	clockKeys, loggerKeys = language.Of("time timelocal"), language.Of("logger")
)

// choice lists the columns that may hold one part of a request, the best first.
type choice []int

func keyed(header []string, keys language.List) (c choice) {
	for column, name := range header {
		if keys.Has(name) {
			c = append(c, column)
		}
	}
	slices.SortStableFunc(c, func(a, b int) int { return keys.Place(header[a]) - keys.Place(header[b]) })
	return c
}

// of returns the first of a record's cells in these columns that is not blank.
func (c choice) of(r *input.Record) []byte {
	for _, column := range c {
		if value := cell.Trim(r.Cell(column)); len(value) > 0 {
			return value
		}
	}
	return nil
}

// fitting returns the columns in which some cell of a sample fits, followed by those that
// are blank throughout the sample. proved reports whether any cell fits.
func (c choice) fitting(sample []*input.Record, fits func([]byte) bool) (kept choice, proved bool) {
	var unseen choice
	for _, column := range c {
		values := (&columns.Table{Sample: sample}).Values(column)
		if values == nil {
			unseen = append(unseen, column)
		} else if slices.ContainsFunc(values, fits) {
			kept = append(kept, column)
		}
	}
	return append(kept, unseen...), kept != nil
}

// layout says where a table has the parts of a request.
type layout struct {
	// IsLog is set if the table is a log of requests.
	IsLog                                            bool
	method, status, agent, logger, page, query, date choice
	// inLine is set if the page stands in a whole request line, after its method.
	inLine bool
	// clock holds a W3C log's time of day.
	clock choice
}

// findLayout goes by the header and the first requests, since "status" and "method" may mean other things.
func findLayout(format input.Format, view input.View, header []string) (layout, error) {
	l := layout{
		method: keyed(header, methodKeys), status: keyed(header, statusKeys), agent: keyed(header, agentKeys),
		logger: keyed(header, loggerKeys), page: keyed(header, pageKeys), date: keyed(header, dateKeys),
	}
	answered, refused, err := l.sample(view)
	if format == input.W3C {
		l.clock = keyed(header, clockKeys)
		l.date = slices.DeleteFunc(l.date, func(column int) bool { return slices.Contains(l.clock, column) })
	} else {
		l.date, _ = l.date.fitting(answered, cell.LooksLikeDate)
	}
	if l.IsLog = format == input.Log || format == input.W3C; !l.IsLog {
		// A refused request may hold anything, so it can prove a column but not disprove one.
		all := slices.Concat(answered, refused)
		_, hasMethod := l.method.fitting(all, isMethod)
		_, hasStatus := l.status.fitting(all, func(b []byte) bool { return statusCode(b) != 0 })
		_, hasAgent := l.agent.fitting(all, func(b []byte) bool { return bytes.HasPrefix(b, []byte("Mozilla/")) })
		addresses, hasAddress := l.page.fitting(answered, isAddress)
		// A visitor can ask for an address that looks like a request line, so any plain one outweighs those.
		if lines, hasLine := l.page.fitting(answered, isRequestLine); hasLine && !hasAddress {
			addresses, l.inLine = lines, true
		}
		l.page = addresses
		l.IsLog = l.inLine || hasAgent || hasMethod && hasStatus || format == input.JSON && (hasMethod || hasStatus)
		l.method, _ = l.method.fitting(answered, isMethod)
		l.status, _ = l.status.fitting(all, func(b []byte) bool { return statusCode(b) != 0 })
	}
	if len(l.page) > 0 && pathKeys.Has(header[l.page[0]]) {
		l.query = keyed(header, queryKeys)
	}
	return l, err
}

// sample returns the first requests that were not refused, and the first that were. It stops at a fault, which the pass reports.
func (l *layout) sample(view input.View) (answered, refused []*input.Record, err error) {
	const mostRecords, mostBytes = 200, 4 << 20
	parts := slices.Concat(l.method, l.status, l.agent)
	if len(parts) == 0 {
		parts = l.page
	}
	records, err := view.Open()
	for size := 0; err == nil && len(parts) > 0 && len(answered) < mostRecords && size < mostBytes; {
		r, end := records.Next()
		if end != nil {
			break
		}
		switch isRefused := statusCode(l.status.of(r)) >= 400; {
		case parts.of(r) == nil || r.Line == 0 || statusKeys.Has(string(l.status.of(r))):
		case !isRefused:
			answered, size = append(answered, r.Clone()), size+len(r.Raw)+32*len(r.Cells)
		case len(refused) < 10:
			refused = append(refused, r.Clone())
		}
	}
	return answered, refused, err
}

var methods = strings.Fields("GET HEAD POST PUT DELETE CONNECT OPTIONS TRACE PATCH PROPFIND")

func isMethod(b []byte) bool { return slices.Contains(methods, strings.ToUpper(string(b))) }

func isAddress(b []byte) bool { return b[0] == '/' || bytes.HasPrefix(b, []byte("http")) }

func isRequestLine(b []byte) bool {
	method, _, protocol := input.SplitRequest(b)
	return protocol != nil && isMethod(method)
}

// statusCode reads 200, 200.0 and "200 OK". It returns 0 for what is no HTTP status.
func statusCode(b []byte) int64 {
	if len(b) < 3 || len(b) > 3 && b[3] != ' ' && b[3] != '.' {
		return 0
	}
	if code, ok := cell.Digits(b[:3]); ok && code >= 100 && code < 600 {
		return code
	}
	return 0
}

// MapLog returns some options with the page and the date of a log mapped, unless a flag gives them.
// A server often logs each in several forms, among which the usual search could not choose.
func MapLog(in *input.File, options columns.Options) (columns.Options, error) {
	views, err := in.Views()
	if err != nil || len(views) != 1 || !views[0].Named {
		return options, err
	}
	header, _, err := views[0].OpenNamed()
	if err != nil {
		return options, err
	}
	l, err := findLayout(in.Format, views[0], header)
	if err != nil || !l.IsLog {
		return options, err
	}
	specs := map[string]string{}
	for field, c := range map[string]choice{"page_code": l.page, "date": l.date} {
		if _, isSet := options.Set[field]; len(c) > 0 && !isSet {
			specs[field] = fmt.Sprintf("#%d", c[0]+1)
		}
	}
	if specs["date"] != "" && l.clock != nil {
		specs["date"] += fmt.Sprintf("+#%d", l.clock[0]+1)
	}
	maps.Copy(specs, options.Map)
	options.Map = specs
	return options, nil
}
