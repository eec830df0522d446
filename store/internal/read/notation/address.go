package notation

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"net/netip"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// PageCode returns the code of the page at a URL or path. That is the decoded path and query, without a session id or a
// closing index.html. Unless keepQuery is set, only the parameters p and page_id stay in the query. A text that is no
// address is a code as it stands.
func PageCode(s string, keepQuery bool) string {
	_, address, ok := cutHost(s)
	if !ok {
		return s
	}
	address, _, _ = strings.Cut(address, "#")
	path, query, _ := strings.Cut(address, "?")
	path = cmp.Or(withoutSessionID(path), "/")
	path = WithoutIndex(unescape(path))
	if !keepQuery {
		query = pageParameters(query)
	}
	if query == "" {
		return path
	}
	return path + "?" + unescape(query)
}

// LooksLikeAddress reports whether a trimmed cell is a path, or a URL with a scheme.
func LooksLikeAddress(b []byte) bool { return startsWith(b, '/') || bytes.Contains(b, []byte("://")) }

// WithoutIndex returns a path without a closing index.html or index.htm, which leaves the path of its folder.
func WithoutIndex(path string) string {
	slash := strings.LastIndexByte(path, '/')
	if slash < 0 {
		return path
	}
	name := path[slash+1:]
	if strings.EqualFold(name, "index.html") || strings.EqualFold(name, "index.htm") {
		return path[:slash+1]
	}
	return path
}

// TidyPath returns a page's code without the / that closes its path. The root stays /.
func TidyPath(code string) string {
	if !strings.HasPrefix(code, "/") {
		return code
	}
	path, _, _ := strings.Cut(code, "?")
	query := code[len(path):]
	return cmp.Or(strings.TrimRight(path, "/"), "/") + query
}

// SplitAddress returns the host of an address, in lower case and without "www." or a port, and all that follows it.
// A path, or a text that is no address, has no host.
func SplitAddress(s string) (host, rest string) {
	host, rest, ok := cutHost(s)
	if !ok {
		return "", s
	}
	// A user's name may stand before the host, and the colons of an IPv6 address are in brackets.
	host = host[strings.LastIndexByte(host, '@')+1:]
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		host = host[:colon]
	}
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	return strings.TrimPrefix(host, "www."), rest
}

// cutHost splits an address after its host, and reports whether s is an address at all.
func cutHost(s string) (host, rest string, isAddress bool) {
	if strings.HasPrefix(s, "/") {
		return "", s, true
	}
	if scheme, afterScheme, ok := strings.Cut(s, "://"); ok && isWord(scheme) {
		if endOfHost := strings.IndexAny(afterScheme, "/?#"); endOfHost >= 0 {
			return afterScheme[:endOfHost], afterScheme[endOfHost:], true
		}
		return afterScheme, "", true
	}
	// Analytics tools write school.example/chess, with no scheme.
	if host, _, hasPath := strings.Cut(s, "/"); hasPath && isHost(host) {
		return host, s[len(host):], true
	}
	return "", "", false
}

// minTopLevelDomain is the fewest letters after a domain's last dot. It tells a.io/b from the code a.b/c.
const minTopLevelDomain = 2

// isHost reports whether a text is a domain or an IP address, with or without a port.
func isHost(host string) bool {
	name, _, _ := strings.Cut(host, ":")
	_, err := netip.ParseAddr(name)
	return err == nil || IsDomain(host)
}

// IsDomain reports whether a text is like school.example, with or without a port.
func IsDomain(host string) bool {
	name, _, _ := strings.Cut(host, ":")
	dot := strings.LastIndexByte(name, '.')
	if dot <= 0 || strings.ContainsAny(host, " ?#") {
		return false
	}
	topLevel := name[dot+1:]
	return len(topLevel) >= minTopLevelDomain && isWord(topLevel)
}

// withoutSessionID takes off the ;jsessionid=… that a Java server may add to a path.
func withoutSessionID(path string) string {
	i := strings.LastIndexByte(path, ';')
	if i >= 0 && strings.HasPrefix(strings.ToLower(path[i:]), ";jsessionid") {
		return path[:i]
	}
	return path
}

// pageParameters returns the parts of a query by which WordPress tells its pages apart.
func pageParameters(query string) string {
	var kept []string
	for part := range strings.SplitSeq(query, "&") {
		name, value, _ := strings.Cut(part, "=")
		namesPage := name == "p" || name == "page_id"
		if namesPage && value != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "&")
}

// unescape decodes each %XX, and puts the result in Unicode's normal form C. Unlike url.PathUnescape it lets a stray %
// stand, and it leaves s alone if the result would not be text.
func unescape(s string) string {
	if !strings.Contains(s, "%") {
		return norm.NFC.String(s)
	}
	out := make([]byte, 0, len(s))
	for rest := s; rest != ""; {
		c, size := decodeByte(rest)
		out = append(out, c)
		rest = rest[size:]
	}
	if !utf8.Valid(out) {
		return s
	}
	return string(norm.NFC.Bytes(out))
}

// decodeByte returns the first byte of an escaped text, and how much of the text it takes up. An escaped control
// character is not decoded.
func decodeByte(s string) (c byte, size int) {
	const escapeSize = len("%20")
	if s[0] == '%' && len(s) >= escapeSize {
		if decoded, err := hex.DecodeString(s[1:escapeSize]); err == nil && decoded[0] >= ' ' {
			return decoded[0], escapeSize
		}
	}
	return s[0], 1
}
