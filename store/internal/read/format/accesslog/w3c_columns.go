package accesslog

import (
	"strings"

	"github.com/tally/tally/store/internal/read/record"
)

// The W3C format's names for what a visitor asked for, and with what.
const (
	w3cPath  = "cs-uri-stem"
	w3cQuery = "cs-uri-query"
	w3cURI   = "cs-uri" // the path with its query
	w3cAgent = "cs(User-Agent)"
)

// HasW3CPath reports whether the columns have a path under the W3C format's name for it.
func HasW3CPath(columns record.Columns) bool { return columns.Has(w3cPath) }

// AddW3CColumns adds a column for the path with its query, if there is a path. It returns the columns that are in UTC.
func AddW3CColumns(columns record.Columns) (utc []int) {
	if HasW3CPath(columns) {
		columns.Add(w3cURI)
	}
	if clock, ok := columns["time"]; ok {
		return []int{clock}
	}
	return nil
}

// CompleteCloudFront undoes CloudFront's escapes in a record's cells, and fills the column that AddW3CColumns added.
// There must be a cell for each column.
func CompleteCloudFront(cells [][]byte, columns record.Columns) {
	cloudFrontEscapes.complete(cells, columns)
}

// w3cEscapes turn what a server logs into what the visitor sent. A query that needs no change has nil.
type w3cEscapes struct{ path, query, agent *strings.Replacer }

var (
	// IIS writes a path that is already decoded, and a plus for each space.
	iisEscapes = &w3cEscapes{
		path:  strings.NewReplacer("+", "%20", "#", "%23", "?", "%3F"),
		agent: strings.NewReplacer("+", " "),
	}
	// CloudFront escapes a URL a second time.
	cloudFrontEscapes = &w3cEscapes{
		path:  strings.NewReplacer("%25", "%"),
		query: strings.NewReplacer("%25", "%"),
		agent: strings.NewReplacer("%2520", " ", "%20", " "),
	}
)

// complete undoes the escapes in a record's agent. If the line gives its URI only as a path and a query, it joins them.
func (e *w3cEscapes) complete(cells [][]byte, columns record.Columns) {
	if agent, ok := columns[w3cAgent]; ok {
		cells[agent] = []byte(e.agent.Replace(string(cells[agent])))
	}
	path, hasPath := columns[w3cPath]
	uri, hasURI := columns[w3cURI]
	if !hasPath || !hasURI || cells[uri] != nil {
		return
	}
	joined := e.path.Replace(string(cells[path]))
	if column, ok := columns[w3cQuery]; ok && isGivenQuery(cells[column]) {
		query := string(cells[column])
		if e.query != nil {
			query = e.query.Replace(query)
		}
		joined += "?" + query
	}
	cells[uri] = []byte(joined)
}
