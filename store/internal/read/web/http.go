package web

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/format/accesslog"
)

// This file recognises the parts of a request in trimmed cells that are not blank.

// These are statuses, as HTTP defines them.
const (
	lowestStatus      = 100
	statusOK          = 200
	statusNotModified = 304
	lowestRefusal     = 400
	highestStatus     = 599

	statusDigits = 3
)

var methods = strings.Fields("GET HEAD POST PUT DELETE CONNECT OPTIONS TRACE PATCH PROPFIND")

func isMethod(text []byte) bool { return slices.Contains(methods, strings.ToUpper(string(text))) }

func isAddress(text []byte) bool { return text[0] == '/' || bytes.HasPrefix(text, []byte("http")) }

func isBrowser(agent []byte) bool { return bytes.HasPrefix(agent, []byte("Mozilla/")) }

// isRequestLine reports whether a cell is like "GET /a HTTP/1.1".
func isRequestLine(text []byte) bool {
	method, _, protocol := accesslog.SplitRequest(text)
	return protocol != nil && isMethod(method)
}

func isStatus(text []byte) bool { return statusCode(text) != 0 }

// statusCode reads 200, 200.0 and "200 OK". It returns 0 for what is no HTTP status, and for a blank.
func statusCode(text []byte) int64 {
	if len(text) < statusDigits {
		return 0
	}
	digits, rest := text[:statusDigits], text[statusDigits:]
	if len(rest) > 0 && rest[0] != ' ' && rest[0] != '.' {
		return 0
	}
	code, ok := cell.Digits(digits)
	if !ok || code < lowestStatus || code > highestStatus {
		return 0
	}
	return code
}

// lastUpstreamStatus reads nginx's "502, 200" or "404 : 200", which lists each server that it tried.
func lastUpstreamStatus(text []byte) int64 {
	return statusCode(cell.Trim(text[bytes.LastIndexAny(text, ",:")+1:]))
}
