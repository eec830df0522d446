package web

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// This file is for keeping the pages of several sites apart.

// SiteNamed returns a value of --site as it stands before a page's code. A host or an address gives what auto would.
// The result is empty if the value names nothing.
func SiteNamed(value string) string {
	value = strings.TrimRight(strings.TrimSpace(value), "/")
	if strings.EqualFold(value, api.AutoSite) {
		return api.AutoSite
	}
	host, path := notation.SplitAddress(value + "/")
	if host == "" {
		return value
	}
	return host + strings.TrimSuffix(path, "/")
}

// onSite puts a site's name, which may be empty, before a page's code.
func onSite(site, code string) string {
	if site == "" || strings.HasPrefix(code, "/") {
		return site + code
	}
	return site + "/" + code
}

// hostColumns returns the columns that name the site which a row's page is on.
func hostColumns(table *columns.Table) choices {
	found := keyed(table.Header, siteKeys)
	// A Combined log has a vhost. There, as for some collectors of logs, the host is the visitor's.
	if slices.Contains(table.Header, "vhost") {
		return found
	}
	isDomain := func(text []byte) bool { return notation.IsDomain(string(text)) }
	either, _ := keyed(table.Header, siteOrClientKeys).fitting(table.Sample, isDomain)
	return slices.Concat(found, either)
}

// hostFinder gives the rows of a table their hosts, under --site auto.
type hostFinder struct {
	page    *columns.Origin
	columns choices
	// hostless counts the rows of this pass that have none.
	hostless      int64
	firstHostless int
	// address is room for that of the latest record.
	address []byte
}

// complete puts the host from a record's own column before its page.
func (h *hostFinder) complete(r *record.Record) {
	host, path := notation.SplitAddress(string(h.page.Text(r)))
	given := h.columns.cellIn(r)
	// nginx calls its default server _.
	isGiven := !notation.IsMissing(given) && string(given) != "_"
	switch {
	case isGiven && len(h.page.Columns) == 1 && strings.HasPrefix(path, "/"):
		h.address = append(h.address[:0], "http://"...)
		h.address = append(h.address, asText(given)...)
		h.address = append(h.address, path...)
		r.Set(h.page.Columns[0], h.address, record.Text)
	case host == "" && path != "":
		if h.hostless == 0 {
			h.firstHostless = r.Line
		}
		h.hostless++
	}
}

func (h *hostFinder) notes() []problem.Problem {
	if h == nil || h.hostless == 0 {
		return nil
	}
	return []problem.Problem{{
		Line:     h.firstHostless,
		Cause:    "found no host for " + problem.Plural(h.hostless, "row") + ", so no site stands before their codes",
		Remedies: []problem.Remedy{problem.WithFlag("if all are of one site, give", "site", "NAME")},
	}}
}

// Hosts is what a list of pages shows of the sites that they are on, where no --site keeps those apart.
type Hosts struct {
	// First is the host of the first page that names one, or "".
	First string
	// Clash is a warning if pages of two hosts fall on one code, and else nil.
	Clash *problem.Problem

	// byCode has the host of each code's digest.
	byCode map[uint64]string
}

// mostCodesWatched bounds the memory of Hosts. Two sites that share any code share their home page, which comes early.
const mostCodesWatched = 100_000

func (h *Hosts) see(line int, address string, options Options) {
	host, _ := notation.SplitAddress(address)
	if host == "" || h.Clash != nil {
		return
	}
	if h.First == "" {
		h.First = host
		h.byCode = map[uint64]string{}
	}
	code := options.PageCode(address)
	digest := xxh3.HashString(code)
	other, isSeen := h.byCode[digest]
	if !isSeen && len(h.byCode) < mostCodesWatched {
		h.byCode[digest] = strings.Clone(host)
	}
	if isSeen && other != host {
		const cause = "pages of %s and %s fall on one code, such as %q; the first title stands"
		const advice = "to keep the sites apart, load both pages and visits with"
		h.Clash = &problem.Problem{
			Line:     line,
			Cause:    fmt.Sprintf(cause, other, host, code),
			Remedies: []problem.Remedy{problem.WithFlag(advice, "site", api.AutoSite)},
		}
	}
}
