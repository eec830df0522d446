package dataset

import "strings"

// RequestHeaders are the headers under which servers log the parts of a request. They are
// in lower case, without spaces or punctuation. Of several in one log, the first listed is used.
type RequestHeaders struct {
	Method, Status, Agent, Page, Date []string
	// Logger names the part of a server that wrote a line. A line whose logger starts
	// with Echo tells of a request that also has a line of its own.
	Logger []string
	Echo   string
}

var requestHeaders = &RequestHeaders{
	Method: strings.Fields(`method requestmethod csmethod httpmethod reqmethod verb httprequestmethod
		httprequestrequestmethod clientrequestmethod`),
	Status: strings.Fields(`status scstatus downstreamstatus statuscode responsestatus responsecode responsestatuscode
		httpstatus httpstatuscode resstatuscode resstatus httpresponsestatuscode httprequeststatus edgeresponsestatus`),
	Agent: strings.Fields(`agent useragent httpuseragent csuseragent requestuseragent requestheadersuseragent
		reqheadersuseragent useragentoriginal httprequestuseragent clientrequestuseragent ua`),
	// nginx's uri is the path after rewrites, so it comes after what was asked for.
	Page: strings.Fields(`pagecode pageurl pagepath requesturi csuri csuristem requestpath requesturl url path uri requrl
		urloriginal urlpath httpurl httppath httprequesturi httprequestrequesturl clientrequesturi clientrequestpath request`),
	Date: strings.Fields(`date timestamp datetime time ts timelocal timeiso8601 starttime startlocal startutc
		edgestarttimestamp msec`),
	Logger: []string{"logger"},
	Echo:   "http.handlers.",
}
