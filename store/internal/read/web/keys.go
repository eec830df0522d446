package web

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/record"
)

// These are the keys under which servers log the parts of a request. Of several in one line, the first listed is used.
//
//	cs…, sc…                       W3C logs: IIS and CloudFront
//	downstream…, startutc          Traefik
//	clientrequest…, edge…          Cloudflare
//	ts, logger, requestheaders…    Caddy
//	timelocal, msec, args          nginx
var (
	methodKeys = language.Of(`method requestmethod csmethod httpmethod reqmethod verb httprequestmethod
		httprequestrequestmethod clientrequestmethod`)
	statusKeys = language.Of(`status scstatus downstreamstatus statuscode responsestatus responsecode responsestatuscode
		httpstatus httpstatuscode resstatuscode resstatus httpresponsestatuscode httprequeststatus edgeresponsestatus`)
	// responseKeys may also hold a size or a time, so they are a status only if their values are the usual ones.
	responseKeys = language.Of("response")
	// upstreamKeys hold what the application behind nginx answered. They count only if nginx's own status is missing.
	upstreamKeys = language.Of("upstreamstatus")
	agentKeys    = language.Of(`agent useragent httpuseragent csuseragent requestuseragent requestheadersuseragent
		reqheadersuseragent useragentoriginal httprequestuseragent clientrequestuseragent ua`)
	// nginx's uri is the path after rewrites, so it comes after what was asked for.
	pageKeys = language.Of(`pagecode pageurl pagepath requesturi csuri csuristem requestpath requesturl url path uri
		documenturi requrl urloriginal urlpath httpurl httppath httprequesturi httprequestrequesturl clientrequesturi
		clientrequestpath request`)
	// pathKeys are the pageKeys that may leave out the query, which then stands under one of queryKeys.
	pathKeys = language.Of(`csuristem requestpath path uri documenturi urlpath httppath clientrequestpath`)
	// decodedKeys hold a path that the server has decoded. Under uri, most servers but nginx write it as it was sent.
	decodedKeys = language.Of("documenturi")
	queryKeys   = language.Of(`csuriquery querystring args query urlquery requestquery`)
	dateKeys    = language.Of(`date timestamp datetime time ts timelocal timeiso8601 starttime startlocal startutc
		edgestarttimestamp msec timestampms datelocal`)
	// clockKeys are the dateKeys that hold only the time of day in a W3C log.
	clockKeys = language.Of("time timelocal")
	// siteKeys hold the host that was asked for. CloudFront's cs(Host) is its own, so its x-host-header comes first.
	siteKeys = language.Of(`vhost xhostheader cshost httphost requesthost clientrequesthost reqhost reqheadershost
		requestheadershost urldomain servername`)
	// siteOrClientKeys may hold that too, or else the visitor's address.
	siteOrClientKeys = language.Of("host hostname domain")
	loggerKeys       = language.Of("logger")
)

// caddyHandlers starts the logger of a line that tells of a request which also has a line of its own.
const caddyHandlers = "http.handlers."

// choices lists the columns that may hold one part of a request, the best first.
type choices []int

// keyed returns the columns of a header that have one of some keys.
func keyed(header []string, keys language.List) (c choices) {
	for column, name := range header {
		if keys.Has(name) {
			c = append(c, column)
		}
	}
	slices.SortStableFunc(c, func(a, b int) int { return keys.Place(header[a]) - keys.Place(header[b]) })
	return c
}

// cellIn returns the first of a record's cells in these columns that is not blank, or nil.
func (c choices) cellIn(r *record.Record) []byte {
	for _, column := range c {
		if value := cell.Trim(r.Cell(column)); len(value) > 0 {
			return value
		}
	}
	return nil
}

// fitting returns the columns in which some cell of a sample fits, followed by those that are blank throughout the
// sample. isProved reports whether any cell fits.
func (c choices) fitting(sample []*record.Record, fits func([]byte) bool) (kept choices, isProved bool) {
	table := columns.Table{Sample: sample}
	var proved, blank choices
	for _, column := range c {
		values := table.Values(column)
		if values == nil {
			blank = append(blank, column)
		} else if slices.ContainsFunc(values, fits) {
			proved = append(proved, column)
		}
	}
	return slices.Concat(proved, blank), len(proved) > 0
}
