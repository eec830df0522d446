package input

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/problem"
)

// logField finds the fields of a line. Its first group is a label, as in host=a or [Client a], and its second the value.
var logField = pattern(`(\[[A-Z][A-Za-z-]+ |[a-z_]+=|\b[a-z_]{2,}:)?(` + localTimePattern + `|` + isoTimePattern +
	`|"(?:[^"\\]|\\.)*"|Mozilla/[^"|\t]*[^"|\t ]|https?://[^\s"|\]]*|[^\s"|\[\]]+)`)

// logRoles are the variables that are known by their values, in the order in which they are looked for.
var logRoles = []struct {
	name  string
	shape func() *regexp.Regexp
}{
	{"time_local", logShapes["time_local"]},
	{"time_iso8601", logShapes["time_iso8601"]},
	{"msec", pattern(`^1\d{9}\.\d{3}$`)},
	{"request", pattern(`^[A-Z]+ .* HTTP/[\d.]+$`)},
	{"request_method", pattern(`^(GET|HEAD|POST|PUT|DELETE|OPTIONS|PATCH)$`)},
	{"server_protocol", pattern(`^HTTP/[\d.]+$`)},
	{"request_uri", pattern(`^/`)},
	{"status", pattern(`^(10[01]|20[0-7]|30[0-8]|4[0-2]\d|444|49\d|50\d)$`)},
	{"remote_addr", pattern(`^(\d+(\.\d+){3}|[\da-f]*(:[\da-f]*){2,7})$`)},
	{"http_referer", pattern(`^https?://`)},
	{"http_user_agent", pattern(`^[A-Za-z][\w. -]*/v?\d+(\.\d|$| )`)},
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
		Cause: "this seems to be a server's log in a layout of its own",
		Ways:  []problem.Way{problem.Add("give the log_format from the server's settings, or this one, which fits the first lines:", "log-format", format)},
	}
}

// firstLines returns whole lines from the start of the file. It stops at an error, which the format's reader meets.
func (f *File) firstLines() (lines [][]byte) {
	const mostLines, longest = 200, 16 << 10
	s := f.scan()
	var r Record
	for n := 0; n < mostLines && s.nextLine(&r) == nil; n++ {
		if !r.Torn && len(r.Raw) <= longest {
			lines = append(lines, bytes.Clone(r.Raw))
		}
	}
	return lines
}

// suggestLogFormat takes each of the first few lines as a model, and returns the format that fits the most lines.
// It returns "" unless one with a page and a time or a status fits most of them.
func suggestLogFormat(lines [][]byte) (best string) {
	most := len(lines) / 2
	for _, model := range lines[:min(len(lines), 10)] {
		text := nameFields(fieldsOfLine(string(model)), lines)
		format, ok := ParseLogFormat(text)
		if !ok {
			continue
		}
		columns, _ := format.columns()
		isLog := slices.ContainsFunc([]string{"request", "request_uri"}, columns.has) &&
			slices.ContainsFunc([]string{"status", "time_local", "time_iso8601"}, columns.has)
		if fitting := len(format.valuesIn(lines)); isLog && fitting > most {
			best, most = strings.ReplaceAll(text, "\t", `\t`), fitting
		}
	}
	return best
}

// fieldsOfLine returns a line with $field1 and so on in place of its values.
func fieldsOfLine(line string) string {
	n := 0
	return logField().ReplaceAllStringFunc(line, func(field string) string {
		parts := logField().FindStringSubmatch(field)
		label, quote := parts[1], ""
		if strings.HasPrefix(parts[2], `"`) {
			quote = `"`
		} else if strings.HasPrefix(parts[2], "//") {
			label = ""
		}
		n++
		// A time has spaces in it, so it needs its shape before the lines can be split.
		name := fmt.Sprint("field", n)
		for _, role := range logRoles[:2] {
			if role.shape().FindString(parts[2]) == parts[2] {
				name = role.name
			}
		}
		return label + quote + "$" + name + quote
	})
}

// nameFields renames the fields of a format that play a role in most of the lines in which they have a value.
func nameFields(text string, lines [][]byte) string {
	format, ok := ParseLogFormat(text)
	if !ok {
		return ""
	}
	rows := format.valuesIn(lines)
	roles := make([]string, len(format.variables))
	for _, role := range logRoles {
		page := max(slices.Index(roles, "request"), slices.Index(roles, "request_uri"))
		best, most := -1, 0
		for i, v := range format.variables {
			fitting := countFitting(rows, i, role.shape())
			// Of two statuses before the page, the first is usually that of a server behind this one.
			winsTie := role.name == "status" && i < page && best >= 0
			if roles[i] == "" && (v.shape == nil || v.name == role.name) && (fitting > most || fitting == most && winsTie) {
				best, most = i, fitting
			}
		}
		if best >= 0 && (role.name != "request_uri" || page < 0) {
			roles[best] = role.name
		}
	}
	i := -1
	return variableName().ReplaceAllStringFunc(text, func(string) string {
		i++
		return "$" + cmp.Or(roles[i], format.variables[i].name)
	})
}

// valuesIn returns the values of each line that matches.
func (f *LogFormat) valuesIn(lines [][]byte) (rows [][][]byte) {
	m := f.matcher()
	for _, line := range lines {
		if m.split(line) {
			rows = append(rows, slices.Clone(m.values))
		}
	}
	return rows
}

// countFitting counts the values of a column that fit, if most of those that are not blank do.
func countFitting(rows [][][]byte, column int, shape *regexp.Regexp) (fitting int) {
	filled := 0
	for _, row := range rows {
		if value := string(row[column]); value != "" && value != "-" {
			filled++
			if shape.MatchString(value) {
				fitting++
			}
		}
	}
	if 2*fitting <= filled {
		return 0
	}
	return fitting
}
