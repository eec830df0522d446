package accesslog

import (
	"bytes"
	"net/netip"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/lazyregexp"
	"github.com/tally/tally/store/internal/read/format/lines"
	"github.com/tally/tally/store/internal/read/record"
)

// The columns of a Common or Combined log.
const (
	hostColumn = iota
	userColumn
	dateColumn
	methodColumn
	urlColumn
	protocolColumn
	statusColumn
	bytesColumn
	refererColumn
	agentColumn
	extraColumn
	virtualHostColumn
	columnCount
)

// commonHeader names those columns, in their order.
const commonHeader = "host user date method url protocol status bytes referer agent extra vhost"

const (
	// minVisitorWords is how many words stand before the time: the host, the ident and the user.
	minVisitorWords = 3
	// minTimeLength is that of a date alone. Anything shorter in brackets is no time.
	minTimeLength = len("2006-01-02")
)

var (
	lineStart = lazyregexp.New(`^(\d+(\.\d+){3} |[\da-f:]*::[\da-f:]* |\S* - |[\da-f]*[.:][\da-f.:]*$)`)
	lineEnd   = lazyregexp.New(`^[^"]*"?[^"]*" (\d{3}|0|-) (\d+|-)( |$)`)
)

// IsLine reports whether a line is one of a Common or Combined log.
func IsLine(line []byte) bool { return new(commonLine).parse(line) }

// IsStartOfLine reports whether a piece could start such a line: it has a client's address, or a host and a dash.
func IsStartOfLine(piece []byte) bool { return lineStart().Match(piece) }

// IsEndOfLine reports whether a piece could be what is left of such a line from somewhere in its request on.
func IsEndOfLine(piece []byte) bool { return lineEnd().Match(piece) }

func commonView(text content.Text) record.View {
	return record.NamedView(strings.Fields(commonHeader), func() record.Reader {
		return lines.NewScanner(text).Records(splitCommon)
	})
}

func splitCommon(r *record.Record) {
	var cells commonLine
	if !cells.parse(r.Raw) {
		r.Fault = "not a line of a Common or Combined access log"
		return
	}
	r.Cells = append(r.Cells, cells[:]...)
}

// commonLine holds the cells of one line of a Common or Combined log.
type commonLine [columnCount][]byte

// parse fills an empty commonLine, and reports whether the line has this form:
//
//	vhost host ident user [time] "request" status bytes "referer" "agent" extra
//
// The vhost is optional. So is all after the bytes, which may also be cut short.
func (c *commonLine) parse(line []byte) bool {
	visitor, date, rest := cutTime(bytes.TrimLeft(line, " \t"))
	request, rest, hasRequest := cutRequest(rest)
	status, rest := cutWord(rest)
	size, rest := cutWord(rest)
	visitorWords := bytes.Count(visitor, []byte(" ")) + 1
	if !hasRequest || visitorWords < minVisitorWords || !isNumberOrDash(size) {
		return false
	}
	method, target, protocol := SplitRequest(request)

	c.parseVisitor(visitor)
	c[dateColumn] = date
	c[methodColumn] = method
	c[urlColumn] = unescapeURL(target)
	c[protocolColumn] = protocol
	c[statusColumn] = status
	c[bytesColumn] = size
	c.parseTail(rest)
	return true
}

// parseVisitor reads what stands before the time. Four words there are either a virtual host before the client,
// or a user name that holds a space. The ident tells which, since it is nearly always a dash.
func (c *commonLine) parseVisitor(visitor []byte) {
	first, rest, _ := bytes.Cut(visitor, []byte(" "))
	c[hostColumn] = first
	c[userColumn] = visitor[bytes.LastIndexByte(visitor, ' ')+1:]
	if string(rest) == "- -" {
		return
	}
	if ident := bytes.LastIndex(visitor, []byte(" - ")); ident >= 0 {
		c[userColumn] = visitor[ident+len(" - "):]
	}
	second, rest, _ := bytes.Cut(rest, []byte(" "))
	isIdentThird := string(second) != "-" && bytes.HasPrefix(rest, []byte("- "))
	if isIdentThird && !isClientAddress(first) {
		c[virtualHostColumn] = first
		c[hostColumn] = second
	}
}

// parseTail reads what follows the bytes. Some servers put a value of their own first, or leave out the referer.
// The agent is then the first quoted value that looks like one.
func (c *commonLine) parseTail(tail []byte) {
	referer, rest := cutQuoted(tail)
	agent, extra := cutQuoted(rest)
	if !isAgent(agent) {
		if found := findAgent(tail); found != nil {
			agent = found
		}
	}
	c[refererColumn] = referer
	c[agentColumn] = agent
	c[extraColumn] = extra
}

// findAgent returns the first quoted value that looks like an agent, or nil.
func findAgent(text []byte) []byte {
	for {
		quote := bytes.IndexByte(text, '"')
		if quote < 0 {
			return nil
		}
		value, rest := cutQuoted(text[quote:])
		if isAgent(value) {
			return value
		}
		text = rest
	}
}

// isAgent reports whether a value starts with a product's name, and not with a URL's scheme or a number.
func isAgent(value []byte) bool {
	nameEnd := bytes.IndexAny(value, "/ ")
	return nameEnd > 0 && value[0] >= 'A' && value[nameEnd-1] != ':'
}

// isClientAddress reports whether a line's first word is an address that a proxy passed on, and so no virtual host.
func isClientAddress(word []byte) bool {
	// Most host names have a letter that is no hexadecimal digit, which is quicker to find than an address is to parse.
	if bytes.ContainsAny(word, "ghijklmnopqrstuvwxyz") {
		return false
	}
	_, err := netip.ParseAddr(strings.TrimSuffix(string(word), ","))
	return err == nil || string(word) == "-"
}

// cutTime splits a line at the brackets that a quote follows, or returns nothing. A user name, which the visitor
// chooses, may hold brackets and even a time, but the server escapes any quote in it.
func cutTime(line []byte) (visitor, date, rest []byte) {
	from := 0
	for {
		piece, after, found := bytes.Cut(line[from:], []byte("]"))
		if !found {
			return nil, nil, nil
		}
		opening := bytes.LastIndex(piece, []byte(" ["))
		if opening >= 0 && bytes.HasPrefix(bytes.TrimLeft(after, " "), []byte(`"`)) {
			date = piece[opening+len(" ["):]
			if len(date) >= minTimeLength {
				return line[:from+opening], date, after
			}
		}
		from += len(piece) + len("]")
	}
}

// cutRequest takes the quoted request that a text starts with. The request ends at the quote before the status,
// since old servers do not escape the quotes in it.
func cutRequest(text []byte) (request, rest []byte, ok bool) {
	text = bytes.TrimLeft(text, " ")
	request, rest = cutQuoted(text)
	if request == nil {
		return nil, nil, false
	}
	for rest != nil {
		if word, _ := cutWord(rest); isStatus(word) {
			closing := len(text) - len(rest) - 1
			return text[1:closing], rest, true
		}
		_, rest, _ = bytes.Cut(rest, []byte(`"`))
	}
	return nil, nil, false
}

// isStatus allows the 0 or - of a request that was never answered.
func isStatus(word []byte) bool {
	if string(word) == "0" || string(word) == "-" {
		return true
	}
	return len(word) == len("200") && isDigits(word)
}

func isNumberOrDash(word []byte) bool { return string(word) == "-" || isDigits(word) }

func isDigits(word []byte) bool { return len(word) > 0 && cell.AreAllDigits(word) }
