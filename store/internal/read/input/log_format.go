package input

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// LogFormat is the layout of a log's lines, as nginx's log_format gives it.
type LogFormat struct {
	// start is the text before the first variable.
	start     []byte
	variables []logVariable
}

type logVariable struct {
	name string
	// shape is nil if the value may be any text.
	shape func() *regexp.Regexp
	// isText is set if the value often holds spaces.
	isText bool
	// after is the text up to the next variable.
	after []byte
}

const (
	localTimePattern = `\d\d/[A-Za-z]{3}/\d{4}[: ]\d\d:\d\d:\d\d(?:\.\d+)?(?: [+-]\d{4})?`
	isoTimePattern   = `\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?[+-]\d\d:?\d\d)?`
)

// logShapes has the variables that only the server writes. They anchor a line, whatever a visitor puts in the others.
var logShapes = map[string]func() *regexp.Regexp{
	"time_local":   pattern("^" + localTimePattern),
	"time_iso8601": pattern("^" + isoTimePattern),
	"msec":         pattern(`^\d{10}(\.\d+)?`),
	"status":       pattern(`^(\d{3}|0|-)`),
}

var (
	textVariable  = pattern(`^(request|remote_user|http_(user_agent|x_forwarded_for|cookie))$`)
	soundRequest  = pattern(`^[A-Z]+ \S+ HTTP/[\d.]+`)
	variableName  = pattern(`\$(?:(\w+)|\{(\w+)\})`)
	formatEscapes = strings.NewReplacer(`\t`, "\t", `\"`, `"`, `\'`, `'`, `\\`, `\`, "$uri$is_args$args", "$request_uri")
)

// ParseLogFormat reads a layout such as `[$time_local] "$request" $status`. It reports false if that has no variable.
func ParseLogFormat(text string) (*LogFormat, bool) {
	text = formatEscapes.Replace(strings.TrimSpace(text))
	between := variableName().Split(text, -1)
	names := variableName().FindAllStringSubmatch(text, -1)
	if len(names) == 0 {
		return nil, false
	}
	f := &LogFormat{start: []byte(between[0])}
	for i, found := range names {
		name := strings.ToLower(found[1] + found[2])
		f.variables = append(f.variables, logVariable{name, logShapes[name], textVariable().MatchString(name), []byte(between[i+1])})
	}
	return f, true
}

// logMatcher splits lines by a format.
type logMatcher struct {
	*LogFormat
	values [][]byte
	// isStrict is set while a request must be sound, and a variable that is no text must be one word.
	isStrict bool
	// hopeless has, for each variable, the length of the longest rest of the line from which it could
	// not be matched. No shorter one can be, so the time for a line follows its length.
	hopeless []int
}

func (f *LogFormat) matcher() *logMatcher {
	return &logMatcher{LogFormat: f, values: make([][]byte, len(f.variables)), hopeless: make([]int, len(f.variables))}
}

// split sets values, and reports whether the line matches. The strict try comes first,
// since it tells where a text ends in a format that does not quote it.
func (m *logMatcher) split(line []byte) bool {
	rest, ok := bytes.CutPrefix(bytes.TrimLeft(line, " "), m.start)
	for _, m.isStrict = range []bool{true, false} {
		for i := range m.hopeless {
			m.hopeless[i] = -1
		}
		if ok && m.match(0, rest) {
			return true
		}
	}
	return false
}

// match gives values to the variables from i on, and reports whether they use up the line.
func (m *logMatcher) match(i int, rest []byte) bool {
	if i == len(m.variables) {
		return len(bytes.TrimLeft(rest, " \t")) == 0
	}
	v := &m.variables[i]
	switch {
	case v.shape != nil:
		rest = bytes.TrimLeft(rest, " ")
		m.values[i] = v.shape().Find(rest)
	case m.isStrict && v.name == "request":
		m.values[i] = soundRequest().Find(rest)
	case m.isStrict && !v.isText && len(v.after) > 0:
		m.values[i] = rest[:max(bytes.IndexAny(rest, " "+string(v.after[:1])), 0)]
	case m.isStrict && !v.isText && i == len(m.variables)-1:
		m.values[i], _, _ = bytes.Cut(rest, []byte(" "))
	default:
		return m.matchText(i, rest)
	}
	after, ok := bytes.CutPrefix(rest[len(m.values[i]):], v.after)
	return m.values[i] != nil && ok && m.match(i+1, after)
}

// matchText gives variable i the shortest value with which the rest of the line matches.
func (m *logMatcher) matchText(i int, rest []byte) bool {
	after := m.variables[i].after
	for end := 0; end <= len(rest) && len(rest) > m.hopeless[i]; end++ {
		skipped := bytes.Index(rest[end:], after)
		if skipped < 0 {
			break
		}
		end += skipped
		if m.match(i+1, rest[end+len(after):]) {
			m.values[i] = rest[:end]
			return true
		}
	}
	m.hopeless[i] = max(m.hopeless[i], len(rest))
	return false
}

// columns returns the variables' names and then those of the parts, which are what JSON logs call them.
func (f *LogFormat) columns() (columns columnSet, parts int) {
	columns = columnSet{}
	for _, v := range f.variables {
		columns.place(v.name)
	}
	own := len(columns)
	if columns.has("request") {
		columns.place("request.method")
	}
	if !columns.has("request_uri") && (columns.has("request") || columns.has("uri") && slices.ContainsFunc(queryVariables, columns.has)) {
		columns.place("request.uri")
	}
	return columns, len(columns) - own
}

var queryVariables = []string{"args", "query_string"}

// fill puts the values of the latest line in their columns.
func (m *logMatcher) fill(cells [][]byte, columns columnSet) {
	var method, target, query []byte
	for i, v := range m.variables {
		value := m.values[i]
		switch v.name {
		case "request":
			method, target, _ = SplitRequest(value)
		case "args", "query_string":
			query = value
		case "request_uri", "uri":
			// In $host$request_uri, nothing but the path's own slash says where the host ends.
			if slash := bytes.IndexByte(value, '/'); slash > 0 && i > 0 && len(m.variables[i-1].after) == 0 {
				cells[columns[m.variables[i-1].name]], value = value[:slash], value[slash:]
			}
			value = unescapeLogged(value)
		}
		cells[columns[v.name]] = value
	}
	if column, ok := columns["request.method"]; ok {
		cells[column] = method
	} else if uri, ok := columns["uri"]; ok {
		target = cells[uri]
		if len(query) > 0 && string(query) != "-" {
			target = slices.Concat(target, []byte("?"), query)
		}
	}
	if column, ok := columns["request.uri"]; ok {
		cells[column] = unescapeLogged(target)
	}
}

func (f *LogFormat) view(file *File) View {
	columns, parts := f.columns()
	view := file.namedView(columns.names(), func(s *scanner) Reader {
		m := f.matcher()
		return s.lines(func(r *Record) {
			if m.split(r.Raw) {
				r.Cells = lengthened(r.Cells, len(columns))
				m.fill(r.Cells, columns)
			} else {
				r.Fault = "the line does not match the log's format"
			}
		})
	})
	view.Parts = parts
	return view
}
