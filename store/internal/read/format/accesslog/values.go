package accesslog

import (
	"bytes"
	"encoding/hex"
	"slices"
	"strings"
	"unicode/utf8"
)

// SplitRequest splits a request line such as "GET /a b HTTP/1.1". The protocol is nil if the line has none.
func SplitRequest(request []byte) (method, target, protocol []byte) {
	method, target = cutWord(request)
	if i := bytes.LastIndex(target, []byte(" HTTP/")); i >= 0 {
		return method, target[:i], target[i+1:]
	}
	return method, target, nil
}

// cutWord returns the first word of a text, and what follows the space after it.
func cutWord(text []byte) (word, rest []byte) {
	word, rest, _ = bytes.Cut(bytes.TrimLeft(text, " "), []byte(" "))
	return word, rest
}

// cutQuoted takes the quoted value that a text starts with. A quote closes the value only if a space or the end of the
// text follows it. The value is nil if no quote opens it, and the rest is nil if none closes it.
func cutQuoted(text []byte) (value, rest []byte) {
	text = bytes.TrimLeft(text, " ")
	if len(text) == 0 || text[0] != '"' {
		return nil, text
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			if i+1 == len(text) || text[i+1] == ' ' {
				return text[1:i], text[i+1:]
			}
		}
	}
	return text[1:], nil
}

// unescapeURL undoes a server's \" and \\. It writes the server's \xNN, and any raw byte past ASCII, as %NN,
// which is what they mean in a URL.
func unescapeURL(url []byte) []byte {
	if !slices.ContainsFunc(url, func(c byte) bool { return c == '\\' || c >= utf8.RuneSelf }) {
		return url
	}
	out := make([]byte, 0, len(url))
	for len(url) > 0 {
		used := 1
		switch {
		case url[0] >= utf8.RuneSelf:
			out = append(out, '%')
			out = hex.AppendEncode(out, url[:1])
		case bytes.HasPrefix(url, []byte(`\x`)):
			out = append(out, '%')
			used = 2
		case bytes.HasPrefix(url, []byte(`\"`)), bytes.HasPrefix(url, []byte(`\\`)):
			out = append(out, url[1])
			used = 2
		default:
			out = append(out, url[0])
		}
		url = url[used:]
	}
	return out
}

var pathEscapes = strings.NewReplacer("%", "%25", "?", "%3F", "#", "%23")

// EscapePath turns a path that a server has decoded back into part of a URL, so that it is not decoded twice.
func EscapePath(decoded []byte) []byte {
	if !bytes.ContainsAny(decoded, "%?#") {
		return decoded
	}
	return []byte(pathEscapes.Replace(string(decoded)))
}

// isGivenQuery reports whether a logged query string is neither empty nor the dash that stands for none.
func isGivenQuery(query []byte) bool { return len(query) > 0 && string(query) != "-" }
