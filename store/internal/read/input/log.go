package input

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"net/netip"
	"slices"
	"strings"

	"github.com/tally/tally/store/problem"
)

// The columns of an access log.
const (
	logHost = iota
	logUser
	logDate
	logMethod
	logURL
	logProtocol
	logStatus
	logBytes
	logReferer
	logAgent
	logExtra
	logVirtualHost
	logColumns
)

const logHeader = "host user date method url protocol status bytes referer agent extra vhost"

// logViews reads a log in the given format, or else in the Common or Combined one.
func (f *File) logViews() ([]View, error) {
	view := f.namedView(strings.Fields(logHeader), func(s *scanner) Reader { return s.lines(splitCommonLog) })
	if f.options.LogFormat != nil {
		view = f.options.LogFormat.view(f)
	}
	line, err := firstOfOnlyBadLines(view)
	if line == 0 || err != nil {
		return []View{view}, err
	}
	refusal := f.RefuseUnknownLog()
	if f.options.LogFormat == nil {
		return []View{view}, refusal
	}
	p := &problem.Problem{Line: line, Flag: problem.Flag{Name: "log-format"}, Cause: "matches neither this line nor any other"}
	if suggestion, ok := errors.AsType[*problem.Problem](refusal); ok {
		p.Remedies = suggestion.Remedies
	}
	return nil, p
}

// firstOfOnlyBadLines returns the first whole line of a log in which no line is good, or else 0.
func firstOfOnlyBadLines(view View) (line int, err error) {
	_, records, err := view.OpenNamed()
	for err == nil {
		var r *Record
		r, err = records.Next()
		switch {
		case err != nil:
		case r.Fault == "":
			return 0, nil
		case !r.Open && !r.Torn:
			line = cmp.Or(line, r.Line)
		}
	}
	return line, unlessEOF(err)
}

func splitCommonLog(r *Record) {
	var entry logEntry
	if entry.parse(r.Raw) {
		r.Cells = append(r.Cells, entry[:]...)
	} else {
		r.Fault = "not a line of a Common or Combined access log"
	}
}

type logEntry [logColumns][]byte

// parse reads: vhost host ident user [time] "request" status bytes "referer" "agent" extra.
// The vhost is optional. So is all after the bytes, which may be cut short.
func (e *logEntry) parse(line []byte) bool {
	*e = logEntry{}
	who, date, rest := cutLogTime(bytes.TrimLeft(line, " \t"))
	request, rest, ok := cutRequest(rest)
	e[logStatus], rest = cutWord(rest)
	e[logBytes], rest = cutWord(rest)
	if !ok || bytes.Count(who, []byte(" ")) < 2 || !isLogNumber(e[logBytes]) {
		return false
	}
	e.parseWho(who)
	e[logDate] = date
	e.parseTail(rest)
	e[logMethod], e[logURL], e[logProtocol] = SplitRequest(request)
	e[logURL] = unescapeLogged(e[logURL])
	return true
}

// parseTail reads what follows the bytes. Where a server puts a field of its own
// first, or no referer, the agent is the first quoted field that looks like one.
func (e *logEntry) parseTail(tail []byte) {
	var rest []byte
	e[logReferer], rest = cutQuoted(tail)
	e[logAgent], e[logExtra] = cutQuoted(rest)
	for len(tail) > 0 && !isAgent(e[logAgent]) {
		var field []byte
		field, tail = cutQuoted(tail[max(bytes.IndexByte(tail, '"'), 0):])
		if field == nil {
			return
		}
		if isAgent(field) {
			e[logAgent] = field
		}
	}
}

// isAgent reports whether a field starts with a product's name, as against a URL, a host or a number.
func isAgent(field []byte) bool {
	end := bytes.IndexAny(field, "/ ")
	return end > 0 && field[0] >= 'A' && field[end-1] != ':'
}

// cutLogTime splits a line at the brackets before its request. A user name, which the visitor
// chooses, may hold brackets and even a time, but the server escapes any quote in it.
func cutLogTime(line []byte) (who, date, rest []byte) {
	for rest, found := line, true; found; {
		var before []byte
		before, rest, found = bytes.Cut(rest, []byte("]"))
		start := bytes.LastIndex(before, []byte(" ["))
		if start < 0 || !bytes.HasPrefix(bytes.TrimLeft(rest, " "), []byte(`"`)) {
			continue
		}
		if date = before[start+len(" ["):]; len(date) >= len("2006-01-02") {
			return line[:len(line)-len(rest)-len(date)-len(" []")], date, rest
		}
	}
	return nil, nil, nil
}

// parseWho reads what stands before the time. The ident is nearly always a dash, which
// tells a virtual host before the client from a user name that holds a space.
func (e *logEntry) parseWho(who []byte) {
	first, rest, _ := bytes.Cut(who, []byte(" "))
	e[logHost], e[logUser] = first, who[bytes.LastIndexByte(who, ' ')+1:]
	if string(rest) == "- -" {
		return
	}
	if i := bytes.LastIndex(who, []byte(" - ")); i >= 0 {
		e[logUser] = who[i+len(" - "):]
	}
	second, rest, _ := bytes.Cut(rest, []byte(" "))
	if string(second) != "-" && bytes.HasPrefix(rest, []byte("- ")) && !isClient(first) {
		e[logVirtualHost], e[logHost] = first, second
	}
}

// isClient reports whether a line's first word is an address that a proxy passed on, and so no virtual host.
func isClient(word []byte) bool {
	if bytes.ContainsAny(word, "ghijklmnopqrstuvwxyz") {
		return false
	}
	_, err := netip.ParseAddr(strings.TrimSuffix(string(word), ","))
	return err == nil || string(word) == "-"
}

// isLogStatus allows the 0 or - of a request that was never answered.
func isLogStatus(b []byte) bool {
	return len(b) == 3 && isLogNumber(b) || string(b) == "0" || string(b) == "-"
}

func isLogNumber(b []byte) bool {
	return string(b) == "-" || len(b) > 0 && len(bytes.TrimLeft(b, "0123456789")) == 0
}

func cutWord(b []byte) (word, rest []byte) {
	word, rest, _ = bytes.Cut(bytes.TrimLeft(b, " "), []byte(" "))
	return word, rest
}

// cutRequest ends the request at the quote before the status, since old servers do not escape those in it.
func cutRequest(b []byte) (request, rest []byte, ok bool) {
	request, rest = cutQuoted(b)
	for start := len(b) - len(bytes.TrimLeft(b, ` `)); request != nil && rest != nil; {
		if status, _ := cutWord(rest); isLogStatus(status) {
			return b[start+1 : len(b)-len(rest)-1], rest, true
		}
		_, rest, _ = bytes.Cut(rest, []byte(`"`))
	}
	return nil, nil, false
}

// SplitRequest splits a line such as "GET /a b HTTP/1.1".
func SplitRequest(request []byte) (method, target, protocol []byte) {
	method, target = cutWord(request)
	if i := bytes.LastIndex(target, []byte(" HTTP/")); i >= 0 {
		return method, target[:i], target[i+1:]
	}
	return method, target, nil
}

// cutQuoted takes a quoted field. A quote that no space follows is part of it.
func cutQuoted(b []byte) (text, rest []byte) {
	b = bytes.TrimLeft(b, " ")
	if len(b) == 0 || b[0] != '"' {
		return nil, b
	}
	for i := 1; i < len(b); i++ {
		if b[i] == '\\' {
			i++
		} else if b[i] == '"' && (i+1 == len(b) || b[i+1] == ' ') {
			return b[1:i], b[i+1:]
		}
	}
	return b[1:], nil
}

// unescapeLogged undoes a server's \" and \\, and writes its \xNN and any raw
// byte past ASCII as %NN, which is what they mean in a URL.
func unescapeLogged(b []byte) []byte {
	if !slices.ContainsFunc(b, func(c byte) bool { return c == '\\' || c >= 0x80 }) {
		return b
	}
	out := make([]byte, 0, len(b))
	for i := 0; i < len(b); i++ {
		switch escaped := b[i] == '\\' && i+1 < len(b); {
		case b[i] >= 0x80:
			out = hex.AppendEncode(append(out, '%'), b[i:i+1])
		case escaped && b[i+1] == 'x':
			out, i = append(out, '%'), i+1
		case escaped && (b[i+1] == '"' || b[i+1] == '\\'):
			out, i = append(out, b[i+1]), i+1
		default:
			out = append(out, b[i])
		}
	}
	return out
}
