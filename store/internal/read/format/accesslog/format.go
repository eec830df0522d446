package accesslog

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/lazyregexp"
	"github.com/tally/tally/store/internal/read/format/lines"
	"github.com/tally/tally/store/internal/read/record"
)

// Format is the layout of a log's lines, as nginx's log_format gives it.
type Format struct {
	// prefix is the text before the first variable.
	prefix    []byte
	variables []variable
	// joinsDecodedPath is set if its $request_uri stands for $uri$is_args$args.
	joinsDecodedPath bool
}

// variable is a $name in a format.
type variable struct {
	name string
	// shape is nil if the value may be any text.
	shape lazyregexp.Regexp
	// mayHoldSpaces is set if the value is often more than one word.
	mayHoldSpaces bool
	// after is the text up to the next variable.
	after []byte
}

const (
	localTimePattern = `\d\d/[A-Za-z]{3}/\d{4}[: ]\d\d:\d\d:\d\d(?:\.\d+)?(?: [+-]\d{4})?`
	isoTimePattern   = `\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?[+-]\d\d:?\d\d)?`
)

// shapes has the variables that only the server writes. They anchor a line, whatever a visitor puts in the others.
var shapes = map[string]lazyregexp.Regexp{
	"time_local":   lazyregexp.New("^" + localTimePattern),
	"time_iso8601": lazyregexp.New("^" + isoTimePattern),
	"msec":         lazyregexp.New(`^\d{10}(\.\d+)?`),
	"status":       lazyregexp.New(`^(\d{3}|0|-)`),
}

var variablesWithSpaces = []string{
	"request", "remote_user", "http_user_agent", "http_x_forwarded_for", "http_cookie", "upstream_status",
}

var (
	// variableName matches $name in its first group, and ${name} in its second.
	variableName = lazyregexp.New(`\$(?:(\w+)|\{(\w+)\})`)
	// pathAndQuery matches three variables that nothing in a line divides.
	pathAndQuery = lazyregexp.New(`\$(document_)?uri\$is_args\$(args|query_string)`)
	// formatCleaner undoes the escapes of nginx's settings.
	formatCleaner = strings.NewReplacer(
		`\t`, "\t",
		`\"`, `"`,
		`\'`, `'`,
		`\\`, `\`,
	)
)

// ParseFormat reads a format such as `[$time_local] "$request" $status`. It reports false if that has no variable.
func ParseFormat(text string) (*Format, bool) {
	text = formatCleaner.Replace(strings.TrimSpace(text))
	joinsDecodedPath := pathAndQuery().MatchString(text)
	text = pathAndQuery().ReplaceAllLiteralString(text, "$request_uri")
	names := variableName().FindAllStringSubmatch(text, -1)
	if len(names) == 0 {
		return nil, false
	}
	between := variableName().Split(text, -1)
	format := &Format{prefix: []byte(between[0]), joinsDecodedPath: joinsDecodedPath}
	for i, groups := range names {
		name := strings.ToLower(groups[1] + groups[2])
		format.variables = append(format.variables, variable{
			name:          name,
			shape:         shapes[name],
			mayHoldSpaces: slices.Contains(variablesWithSpaces, name),
			after:         []byte(between[i+1]),
		})
	}
	return format, true
}

// view has a column for each variable, and then those for the parts of a request.
func (f *Format) view(text content.Text) record.View {
	columns := record.Columns{}
	for _, v := range f.variables {
		columns.Add(v.name)
	}
	variableColumns := len(columns)
	addRequestColumns(columns)

	view := record.NamedView(columns.Names(), func() record.Reader {
		matcher := newMatcher(f)
		return lines.NewScanner(text).Records(func(r *record.Record) {
			if !matcher.match(r.Raw) {
				r.Fault = "the line does not match the log's format"
				return
			}
			r.Cells = record.Lengthened(r.Cells, len(columns))
			f.fill(r.Cells, columns, matcher.values)
		})
	})
	view.Parts = len(columns) - variableColumns
	return view
}

// addRequestColumns adds the parts of a request that the variables give. They are named as in a JSON log.
func addRequestColumns(columns record.Columns) {
	hasRequest := columns.Has("request")
	if hasRequest {
		columns.Add("request.method")
	}
	if columns.Has("request_uri") {
		return
	}
	hasQuery := columns.Has("args") || columns.Has("query_string")
	hasPathAndQuery := columns.Has("uri") && hasQuery
	if hasRequest || hasPathAndQuery {
		columns.Add("request.uri")
	}
}

// fill puts the values of a line's variables in their columns, and the parts of its request in theirs.
func (f *Format) fill(cells [][]byte, columns record.Columns, values [][]byte) {
	var method, target, query []byte
	for i, v := range f.variables {
		value := values[i]
		switch v.name {
		case "request":
			method, target, _ = SplitRequest(value)
		case "args", "query_string":
			query = value
		case "request_uri", "uri", "document_uri":
			// In $host$request_uri, nothing but the path's own slash says where the host ends.
			slash := bytes.IndexByte(value, '/')
			if slash > 0 && f.touchesPrevious(i) {
				cells[columns[f.variables[i-1].name]] = value[:slash]
				value = value[slash:]
			}
			value = unescapeURL(f.asSent(v.name, value))
		}
		cells[columns[v.name]] = value
	}
	if column, hasRequest := columns["request.method"]; hasRequest {
		cells[column] = method
	} else if column, hasPath := columns["uri"]; hasPath {
		target = withQuery(cells[column], query)
	}
	if column, ok := columns["request.uri"]; ok {
		cells[column] = unescapeURL(target)
	}
}

// asSent returns the address in a variable as a visitor would send it. nginx decodes $uri and $document_uri.
func (f *Format) asSent(name string, address []byte) []byte {
	switch {
	case name != "request_uri":
		return EscapePath(address)
	case f.joinsDecodedPath:
		path, query, _ := bytes.Cut(address, []byte("?"))
		return withQuery(EscapePath(path), query)
	}
	return address
}

// touchesPrevious reports whether variable i follows another with no text between them.
func (f *Format) touchesPrevious(i int) bool { return i > 0 && len(f.variables[i-1].after) == 0 }

func withQuery(path, query []byte) []byte {
	if !isGivenQuery(query) {
		return path
	}
	return slices.Concat(path, []byte("?"), query)
}
