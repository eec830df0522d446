package web

import "bytes"

// IsAsset reports whether an address is one that programs ask for, and not readers: a style, script,
// image or font, a feed, a file for crawlers, a dot file or a part of WordPress. Documents are none.
func IsAsset(address []byte) bool {
	var room [128]byte
	path, query := room[:0], []byte(nil)
	for i, c := range address {
		if c == '?' {
			query = address[i+1:]
		}
		if c == '?' || c == '#' || c == ';' {
			break
		}
		if c >= 'A' && c <= 'Z' {
			c += 'a' - 'A'
		}
		path = append(path, c)
	}
	var above, name []byte
	for part := range bytes.SplitSeq(path, []byte("/")) {
		switch string(part) {
		case "":
			continue
		case "wp-json", "wp-admin", "wp-includes", "cdn-cgi", "_next", "_nuxt":
			return true
		}
		if part[0] == '.' {
			return true
		}
		above, name = name, part
	}
	return isFeed(above, name, query) || !bytes.HasSuffix(path, []byte("/")) && isFileForPrograms(name)
}

// isFeed goes by the last two parts of a path, and by its query.
func isFeed(above, name, query []byte) bool {
	for parameter := range bytes.SplitSeq(query, []byte("&")) {
		key, value, _ := bytes.Cut(parameter, []byte("="))
		switch string(key) {
		case "feed", "rest_route":
			return true
		case "format", "type", "flav", "alt", "output":
			if word := string(bytes.TrimRight(value, "0123456789")); word == "rss" || word == "atom" || word == "feed" {
				return true
			}
		}
	}
	switch string(name) {
	case "feed", "rss", "rss2":
		return true
	case "atom", "rdf":
		return above == nil || string(above) == "feed"
	}
	return string(above) == "feeds"
}

func isFileForPrograms(name []byte) bool {
	switch string(name) {
	case "robots.txt", "ads.txt", "app-ads.txt", "humans.txt", "security.txt", "llms.txt", "xmlrpc.php", "rss.php", "feed.php",
		"apple-app-site-association":
		return true
	}
	dot := bytes.LastIndexByte(name, '.')
	switch extension := name[dot+1:]; string(extension) {
	case "css", "js", "mjs", "map", "wasm", "webmanifest", "json", "xml", "xsl", "rss", "atom", "rdf",
		"png", "apng", "jpg", "jpeg", "gif", "svg", "svgz", "webp", "avif", "jxl", "heic", "ico", "cur", "bmp", "tif", "tiff", "xbm",
		"woff", "woff2", "ttf", "otf", "eot":
		return dot >= 0
	case "php":
		return bytes.HasPrefix(name, []byte("wp-"))
	case "txt", "gz":
		return bytes.Contains(name, []byte("sitemap"))
	}
	return false
}
