package cell

import (
	"cmp"
	"encoding/hex"
	"net/netip"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// PageCode returns the decoded path of a URL or path, without its host, its fragment, a session id or a closing index.html.
// Unless keepQuery is set, it keeps only the parameters p and page_id of the query. Other text is a code as it stands.
func PageCode(s string, keepQuery bool) string {
	address, ok := cutHost(s)
	if !ok {
		return s
	}
	address, _, _ = strings.Cut(address, "#")
	path, query, _ := strings.Cut(address, "?")
	if i := strings.LastIndexByte(path, ';'); i >= 0 && strings.HasPrefix(strings.ToLower(path[i:]), ";jsessionid") {
		path = path[:i]
	}
	path = WithoutIndex(unescape(cmp.Or(path, "/")))
	if !keepQuery {
		query = pageParameters(query)
	}
	if query == "" {
		return path
	}
	return path + "?" + unescape(query)
}

// pageParameters returns the parts of a query by which WordPress tells its pages apart.
func pageParameters(query string) string {
	var kept []string
	for part := range strings.SplitSeq(query, "&") {
		if name, value, _ := strings.Cut(part, "="); value != "" && (name == "p" || name == "page_id") {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "&")
}

// cutHost returns what follows the host, and whether s is an address at all.
func cutHost(s string) (string, bool) {
	if strings.HasPrefix(s, "/") {
		return s, true
	}
	if scheme, rest, ok := strings.Cut(s, "://"); ok && isWord(scheme) {
		if i := strings.IndexAny(rest, "/?#"); i >= 0 {
			return rest[i:], true
		}
		return "", true
	}
	// Analytics tools write school.example/chess, with no scheme.
	host, _, hasPath := strings.Cut(s, "/")
	name, _, _ := strings.Cut(host, ":")
	dot := strings.LastIndexByte(name, '.')
	isDomain := dot > 0 && len(name)-dot > 2 && isWord(name[dot+1:]) && !strings.ContainsAny(host, " ?#")
	if _, err := netip.ParseAddr(name); hasPath && (isDomain || err == nil) {
		return s[len(host):], true
	}
	return "", false
}

func isWord(s string) bool { return s != "" && strings.TrimLeftFunc(s, unicode.IsLetter) == "" }

// unescape decodes each %XX. Unlike url.PathUnescape it lets a stray % stand,
// and it leaves s alone if the result would not be text.
func unescape(s string) string {
	if !strings.Contains(s, "%") {
		return norm.NFC.String(s)
	}
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		if s[i] == '%' && i+2 < len(s) {
			if c, err := hex.DecodeString(s[i+1 : i+3]); err == nil && c[0] >= ' ' {
				out, i = append(out, c[0]), i+2
				continue
			}
		}
		out = append(out, s[i])
	}
	if !utf8.Valid(out) {
		return s
	}
	return string(norm.NFC.Bytes(out))
}

// WithoutIndex returns a path without a closing index.html, which leaves that of its folder.
func WithoutIndex(path string) string {
	folder := path[:strings.LastIndexByte(path, '/')+1]
	if name := path[len(folder):]; folder != "" && (strings.EqualFold(name, "index.html") || strings.EqualFold(name, "index.htm")) {
		return folder
	}
	return path
}

// TidyPath returns a page code without its path's closing /. The root stays /.
func TidyPath(code string) string {
	if !strings.HasPrefix(code, "/") {
		return code
	}
	path, _, _ := strings.Cut(code, "?")
	return cmp.Or(strings.TrimRight(path, "/"), "/") + code[len(path):]
}
