package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/netip"
	"slices"
	"strings"
)

// detect tells the format of text by its first lines.
func (f *File) detect() (Format, error) {
	s, err := f.scan()
	if err != nil {
		return "", err
	}
	s.skipJSONSpace()
	if startsJSON(s.peek(256)) {
		return JSON, nil
	}
	if startsW3C(s) {
		return W3C, nil
	}
	return f.detectByLines()
}

// detectByLines tells a counted file, an access log or JSON Lines that start in mid-line from CSV.
func (f *File) detectByLines() (Format, error) {
	s, err := f.scan()
	if err != nil {
		return "", err
	}
	var r Record
	var entry logEntry
	format := CSV
	// A log that was truncated while a line was being written starts with the rest of that line.
	for n := range 3 {
		err := s.nextLine(&r)
		switch {
		case errors.Is(err, io.EOF) || n > 0 && IsFault(err):
			return format, nil
		case err != nil:
			return "", err
		case n == 0 && isCounts(r.Raw):
			format = Counted
		case n == 0 && isMarkup(r.Raw):
			return "", notATable("a web page or other markup")
		case entry.parse(r.Raw) || n == 0 && r.Open && startsLog(r.Raw):
			return Log, nil
		case n == 0 && endsLog(r.Raw):
			format = Log
		case n == 1 && bytes.HasPrefix(r.Raw, []byte(`{"`)) && json.Valid(r.Raw):
			return JSON, nil
		case n > 0 && format == Log:
			format = CSV
		}
	}
	return format, nil
}

// startsW3C reports whether text opens with the directives of a W3C log, #Fields among them.
func startsW3C(s *scanner) bool {
	var r Record
	for n := 0; n < 20 && s.nextLine(&r) == nil; n++ {
		line := bytes.TrimLeft(r.Raw, "\x00 \t")
		if names, ok := cutW3CFields(line); ok {
			return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, "cs-") })
		}
		if !bytes.HasPrefix(line, []byte("#")) {
			break
		}
	}
	return false
}

// endsLog reports whether line could be the end of a log's line, from somewhere in its request on.
func endsLog(line []byte) bool {
	_, rest, ok := bytes.Cut(line, []byte(`" `))
	status, rest := cutWord(rest)
	size, _ := cutWord(rest)
	return ok && isLogStatus(status) && isLogNumber(size)
}

func startsJSON(b []byte) bool {
	start := strings.Join(strings.Fields(string(b)), "")
	return strings.HasPrefix(start, `{"`) || strings.HasPrefix(start, "[{") || strings.HasPrefix(start, `["`) ||
		strings.HasPrefix(start, "{}") || start == "[]" || start == "{" || start == "["
}

func isCounts(line []byte) bool {
	return len(bytes.Fields(line)) <= 2 && len(bytes.Trim(line, "0123456789 \t")) == 0
}

func isMarkup(line []byte) bool {
	start := strings.ToLower(string(bytes.TrimSpace(line[:min(len(line), 64)])))
	return strings.HasPrefix(start, "<?xml") || strings.HasPrefix(start, "<!doctype") || strings.HasPrefix(start, "<html")
}

// startsLog reports whether line could be the start of a log's first line.
func startsLog(line []byte) bool {
	host, rest, hasRest := strings.Cut(string(line), " ")
	if _, err := netip.ParseAddr(host); err == nil {
		return true
	}
	return strings.HasPrefix(rest, "- ") ||
		!hasRest && strings.ContainsAny(host, ".:") && strings.Trim(host, "0123456789abcdef.:") == ""
}
