// Package web knows which records of a table are readers' visits to a site. It takes a table of visits or pages and its
// records, and says which to pass over. For an access log it also finds the parts of a request, under the keys that
// servers give them.
//
// Start with Requests. The servers' keys are in keys.go, and IsBot and IsAsset know what is no reader's.
package web

import (
	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read/notation"
)

// Options are the flags that are about a site's pages and visits.
type Options struct {
	KeepQuery, TidyPaths bool
	// NoBots and NoAssets are nil unless given. Nil means on for an access log, and off for any other table.
	NoBots, NoAssets *bool
	// Site is empty, or a result of SiteNamed.
	Site string
}

// PageCode returns the code that an address is stored as.
func (o Options) PageCode(address string) string {
	code := notation.PageCode(address, o.KeepQuery)
	if o.TidyPaths {
		code = notation.TidyPath(code)
	}
	site := o.Site
	if site == api.AutoSite {
		site, _ = notation.SplitAddress(address)
	}
	return onSite(site, code)
}
