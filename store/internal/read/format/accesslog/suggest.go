package accesslog

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/lazyregexp"
	"github.com/tally/tally/store/internal/read/format/lines"
	"github.com/tally/tally/store/internal/read/record"
)

// The format of each sampled line is tried on all the others, so the sample must be small.
const (
	// sampleLines is how many lines are looked at.
	sampleLines = 100
	// maxSampledLine is the length of the longest line that is sampled. A longer one is no ordinary request.
	maxSampledLine = 4 << 10
)

// labelledValue finds the values of a line. Its first group is any label, as in host=a or [Client a], and its second
// is the value.
var labelledValue = lazyregexp.New(`(\[[A-Z][A-Za-z-]+ |[a-z_]+=|\b[a-z_]{2,}:)?(` +
	localTimePattern + `|` +
	isoTimePattern + `|` +
	`"(?:[^"\\]|\\.)*"|` + // anything in quotes
	`Mozilla/[^"|\t]*[^"|\t ]|` + // a browser, with its spaces
	`https?://[^\s"|\]]*|` + // a URL
	`[^\s"|\[\]]+)`) // any other word

// proxyStatuses finds the start of a line of Nginx Proxy Manager, whose first status is that of the server behind it.
var proxyStatuses = lazyregexp.New(`\] (\S+) \d{3} (\d{3}) - `)

// knownValues lists the variables that can be told by their values.
var knownValues = []struct {
	variable string
	shape    lazyregexp.Regexp
}{
	{"time_local", lazyregexp.New("^" + localTimePattern + "$")},
	{"time_iso8601", lazyregexp.New("^" + isoTimePattern + "$")},
	{"msec", lazyregexp.New(`^1\d{9}\.\d{3}$`)},
	{"request", lazyregexp.New(`^[A-Z]+ .* HTTP/[\d.]+$`)},
	{"request_method", lazyregexp.New(`^(GET|HEAD|POST|PUT|DELETE|OPTIONS|PATCH)$`)},
	{"server_protocol", lazyregexp.New(`^HTTP/[\d.]+$`)},
	{"request_uri", lazyregexp.New(`^/`)},
	{"status", lazyregexp.New(`^(10[01]|20[0-7]|30[0-8]|4[0-2]\d|444|49\d|50\d)$`)},
	{"remote_addr", lazyregexp.New(`^(\d+(\.\d+){3}|[\da-f:]*::[\da-f:]*|[\da-f]+(:[\da-f]+){7})$`)},
	{"http_referer", lazyregexp.New(`^https?://`)},
	{"http_user_agent", lazyregexp.New(`^[A-Za-z][\w. -]*/v?\d+(\.\d|$| )`)},
}

// unknownVariable starts the names of the other variables, as in $field3.
const unknownVariable = "field"

// variableOf names the variable that a value looks like, or returns "".
func variableOf(value string) string {
	for _, known := range knownValues {
		if known.shape().MatchString(value) {
			return known.variable
		}
	}
	return ""
}

// firstLines returns whole lines from the start of a text. It stops at an error, which reading the text meets again.
func firstLines(text content.Text) [][]byte {
	scanner := lines.NewScanner(text)
	var sample [][]byte
	var r record.Record
	for range sampleLines {
		if scanner.NextLine(&r) != nil {
			break
		}
		if !r.Torn && len(r.Raw) <= maxSampledLine {
			sample = append(sample, bytes.Clone(r.Raw))
		}
	}
	return sample
}

// suggestFormat makes a format of each line in turn, and returns the one under which the most values fit their names.
// It returns "" unless a format that describes visits matches most of the lines.
func suggestFormat(sample [][]byte) string {
	best := ""
	mostFitting := 0
	tried := map[string]bool{}
	for _, line := range sample {
		text, variables := formatOfLine(string(line))
		if tried[text] || !describesVisits(variables) {
			continue
		}
		tried[text] = true
		format, ok := ParseFormat(text)
		if !ok {
			continue
		}
		matched, fitting := countFits(format, sample)
		matchesMost := 2*matched > len(sample)
		if matchesMost && fitting > mostFitting {
			best = text
			mostFitting = fitting
		}
	}
	return strings.ReplaceAll(best, "\t", `\t`)
}

// describesVisits reports whether the variables give a page, and also a time or a status.
func describesVisits(variables map[string]bool) bool {
	hasTime := variables["time_local"] || variables["time_iso8601"]
	hasTimeOrStatus := hasTime || variables["status"]
	return variables["request_uri"] && hasTimeOrStatus
}

// formatOfLine puts a variable in place of each value of a line. The first value that looks like a known variable gets
// its name, and the others are numbered. It also returns the names that are taken.
func formatOfLine(line string) (format string, taken map[string]bool) {
	taken = map[string]bool{}
	count := 0
	line = proxyStatuses().ReplaceAllString(line, "] $1 - $2 - ")
	format = labelledValue().ReplaceAllStringFunc(line, func(found string) string {
		before, value, after := splitLabelled(found)
		count++
		name := variableOf(value)
		if name == "" || taken[name] {
			name = fmt.Sprint(unknownVariable, count)
		}
		taken[name] = true
		if name == "request" {
			// The request holds the page, so a later path is something else.
			taken["request_uri"] = true
		}
		return before + "$" + name + after
	})
	// A visitor may send any request, not only one of three words.
	format = strings.Replace(format, "$request_method $request_uri $server_protocol", "$request", 1)
	// A number may be padded to any width, so a run of spaces becomes one.
	words := strings.FieldsFunc(format, func(c rune) bool { return c == ' ' })
	return strings.Join(words, " "), taken
}

// splitLabelled divides what labelledValue found into the value, and the label and quotes around it.
func splitLabelled(found string) (before, value, after string) {
	groups := labelledValue().FindStringSubmatch(found)
	label, value := groups[1], groups[2]
	switch {
	case strings.HasPrefix(value, `"`):
		return label + `"`, strings.Trim(value, `"`), `"`
	case strings.HasPrefix(value, "//"): // What seemed to be a label is the scheme of a URL.
		return "", found, ""
	}
	return label, value, ""
}

// countFits counts the lines that match a format, and those of their values that look like what their variables name.
func countFits(format *Format, sample [][]byte) (matched, fitting int) {
	matcher := newMatcher(format)
	for _, line := range sample {
		if !matcher.match(line) {
			continue
		}
		matched++
		for i, v := range format.variables {
			isKnown := !strings.HasPrefix(v.name, unknownVariable)
			if isKnown && variableOf(string(matcher.values[i])) == v.name {
				fitting++
			}
		}
	}
	return matched, fitting
}
