package input

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/tally/tally/store/problem"
)

// logField finds the fields of a line. Its first group is a label, as in host=a or [Client a], and its second the value.
var logField = pattern(`(\[[A-Z][A-Za-z-]+ |[a-z_]+=|\b[a-z_]{2,}:)?(` + localTimePattern + `|` + isoTimePattern +
	`|"(?:[^"\\]|\\.)*"|Mozilla/[^"|\t]*[^"|\t ]|https?://[^\s"|\]]*|[^\s"|\[\]]+)`)

// proxyStatus finds the start of a line of Nginx Proxy Manager, whose first status is that of the server behind it.
var proxyStatus = pattern(`\] (\S+) \d{3} (\d{3}) - `)

// logRoles are the variables that are known by their values.
var logRoles = []struct {
	name  string
	shape func() *regexp.Regexp
}{
	{"time_local", pattern("^" + localTimePattern + "$")},
	{"time_iso8601", pattern("^" + isoTimePattern + "$")},
	{"msec", pattern(`^1\d{9}\.\d{3}$`)},
	{"request", pattern(`^[A-Z]+ .* HTTP/[\d.]+$`)},
	{"request_method", pattern(`^(GET|HEAD|POST|PUT|DELETE|OPTIONS|PATCH)$`)},
	{"server_protocol", pattern(`^HTTP/[\d.]+$`)},
	{"request_uri", pattern(`^/`)},
	{"status", pattern(`^(10[01]|20[0-7]|30[0-8]|4[0-2]\d|444|49\d|50\d)$`)},
	{"remote_addr", pattern(`^(\d+(\.\d+){3}|[\da-f:]*::[\da-f:]*|[\da-f]+(:[\da-f]+){7})$`)},
	{"http_referer", pattern(`^https?://`)},
	{"http_user_agent", pattern(`^[A-Za-z][\w. -]*/v?\d+(\.\d|$| )`)},
}

func roleOf(value string) string {
	for _, role := range logRoles {
		if role.shape().MatchString(value) {
			return role.name
		}
	}
	return ""
}

// RefuseUnknownLog returns an error if the file seems to be a log with a layout of its own.
// The error suggests a format that matches the file's first lines.
func (f *File) RefuseUnknownLog() error {
	if f.Format != CSV && f.Format != Log {
		return nil
	}
	format := suggestLogFormat(f.firstLines())
	if format == "" {
		return nil
	}
	return &problem.Problem{
		Cause:    "this seems to be a server's log in a layout of its own",
		Remedies: []problem.Remedy{problem.WithFlag("give the log_format from the server's settings, or this one, which fits the first lines:", "log-format", format)},
	}
}

// firstLines returns whole lines from the start of the file. It stops at an error, which the format's reader meets.
func (f *File) firstLines() (lines [][]byte) {
	const mostLines, longest = 100, 4 << 10
	s := f.scan()
	var r Record
	for n := 0; n < mostLines && s.nextLine(&r) == nil; n++ {
		if !r.Torn && len(r.Raw) <= longest {
			lines = append(lines, bytes.Clone(r.Raw))
		}
	}
	return lines
}

// suggestLogFormat takes each line as a model, and returns the format under which the most values fit
// their names. It returns "" unless one with a page and a time or a status matches most of the lines.
func suggestLogFormat(lines [][]byte) (best string) {
	most, tried := 0, map[string]bool{}
	for _, model := range lines {
		text, roles := formatOfLine(string(model))
		if tried[text] || !roles["request_uri"] || !roles["status"] && !roles["time_local"] && !roles["time_iso8601"] {
			continue
		}
		tried[text] = true
		if format, ok := ParseLogFormat(text); ok {
			if matched, fitting := format.fit(lines); 2*matched > len(lines) && fitting > most {
				best, most = strings.ReplaceAll(text, "\t", `\t`), fitting
			}
		}
	}
	return best
}

// formatOfLine puts a variable in place of each value of a line: the first of each role, and else $field1 and so on.
func formatOfLine(line string) (format string, roles map[string]bool) {
	n, roles := 0, map[string]bool{}
	format = logField().ReplaceAllStringFunc(proxyStatus().ReplaceAllString(line, "] $1 - $2 - "), func(field string) string {
		parts := logField().FindStringSubmatch(field)
		label, value, quote := parts[1], parts[2], ""
		if strings.HasPrefix(value, `"`) {
			value, quote = strings.Trim(value, `"`), `"`
		} else if strings.HasPrefix(value, "//") {
			label, value = "", field
		}
		n++
		name := roleOf(value)
		if name == "" || roles[name] {
			name = fmt.Sprint("field", n)
		}
		roles[name] = true
		roles["request_uri"] = roles["request_uri"] || name == "request"
		return label + quote + "$" + name + quote
	})
	// A visitor may send any request, and a number may be padded to any width.
	format = strings.Replace(format, "$request_method $request_uri $server_protocol", "$request", 1)
	return strings.Join(strings.FieldsFunc(format, func(c rune) bool { return c == ' ' }), " "), roles
}

// fit counts the lines that match, and those of their values that look like what their variables name.
func (f *LogFormat) fit(lines [][]byte) (matched, fitting int) {
	m := f.matcher()
	for _, line := range lines {
		if !m.split(line) {
			continue
		}
		matched++
		for i, v := range f.variables {
			if !strings.HasPrefix(v.name, "field") && roleOf(string(m.values[i])) == v.name {
				fitting++
			}
		}
	}
	return matched, fitting
}
