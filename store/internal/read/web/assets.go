package web

import (
	"bytes"

	"github.com/tally/tally/store/internal/read/notation"
)

// usualPathBytes is the room for a path on the stack. A longer one is allocated.
const usualPathBytes = 128

// IsAsset reports whether an address is one that programs ask for, and not readers: a style, script,
// image or font, a feed, a file for crawlers, a dot file or a part of WordPress. A document is no asset.
func IsAsset(address []byte) bool {
	var room [usualPathBytes]byte
	path, query := splitAddress(address, room[:0])
	var folder, name []byte
	for part := range bytes.SplitSeq(path, []byte("/")) {
		if len(part) == 0 {
			continue
		}
		if part[0] == '.' || isFolderForPrograms(part) {
			return true
		}
		folder = name
		name = part
	}
	if asksForFeed(query) || isFeed(folder, name) {
		return true
	}
	isFile := !bytes.HasSuffix(path, []byte("/"))
	return isFile && isFileForPrograms(name)
}

// isAPI reports whether an address is under /api/, where a site's own scripts fetch their data.
func isAPI(address []byte) bool {
	const folder = "/api/"
	if len(address) > 0 && address[0] != '/' {
		address = []byte(notation.PageCode(string(address), false))
	}
	return len(address) >= len(folder) && bytes.EqualFold(address[:len(folder)], []byte(folder))
}

// splitAddress appends the path of an address to some room, in lower case, and returns that with the query.
func splitAddress(address, room []byte) (path, query []byte) {
	path = room
	for i, c := range address {
		switch {
		case c == '?':
			return path, address[i+1:]
		case c == '#' || c == ';':
			return path, nil
		case c >= 'A' && c <= 'Z':
			c += 'a' - 'A'
		}
		path = append(path, c)
	}
	return path, nil
}

// isFolderForPrograms knows those of WordPress, Cloudflare, Next.js and Nuxt.
func isFolderForPrograms(name []byte) bool {
	switch string(name) {
	case "wp-json", "wp-admin", "wp-includes", "cdn-cgi", "_next", "_nuxt":
		return true
	}
	return false
}

// asksForFeed reports whether a query asks for a page as a feed, or for WordPress's API.
func asksForFeed(query []byte) bool {
	for parameter := range bytes.SplitSeq(query, []byte("&")) {
		key, value, _ := bytes.Cut(parameter, []byte("="))
		switch string(key) {
		case "feed", "rest_route":
			return true
		case "format", "type", "flav", "alt", "output":
			// A version may follow, as in rss2.
			switch string(bytes.TrimRight(value, "0123456789")) {
			case "rss", "atom", "feed":
				return true
			}
		}
	}
	return false
}

// isFeed goes by the last two parts of a path. folder is nil if it has only one.
func isFeed(folder, name []byte) bool {
	switch string(name) {
	case "feed", "rss", "rss2":
		return true
	case "atom", "rdf":
		// /science/atom is a page.
		return folder == nil || string(folder) == "feed"
	}
	return string(folder) == "feeds"
}

func isFileForPrograms(name []byte) bool {
	switch string(name) {
	case "robots.txt", "ads.txt", "app-ads.txt", "humans.txt", "security.txt", "llms.txt",
		"xmlrpc.php", "rss.php", "feed.php", "apple-app-site-association":
		return true
	}
	dot := bytes.LastIndexByte(name, '.')
	if dot < 0 {
		return false
	}
	switch string(name[dot+1:]) {
	case "css", "js", "mjs", "map", "wasm", "webmanifest", "json", "xml", "xsl", "rss", "atom", "rdf",
		"png", "apng", "jpg", "jpeg", "gif", "svg", "svgz", "webp", "avif", "jxl", "heic",
		"ico", "cur", "bmp", "tif", "tiff", "xbm",
		"woff", "woff2", "ttf", "otf", "eot":
		return true
	case "php":
		return bytes.HasPrefix(name, []byte("wp-"))
	case "txt", "gz":
		return bytes.Contains(name, []byte("sitemap"))
	}
	return false
}
