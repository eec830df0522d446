package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// w3cViews reads the W3C extended log format, in which a #Fields line names the cells of the
// lines below it. There is a column for each field of any such line, which takes a pass of its own.
func (f *File) w3cViews() ([]View, error) {
	columns := columnSet{}
	survey := &w3cReader{scanner: f.scan(), columns: columns}
	var err error
	for err == nil {
		err = survey.nextEntry()
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	own := len(columns)
	if columns.has("time") && survey.day != nil {
		columns.place("date")
	}
	utc := columns.addW3C()
	view := f.namedView(columns.names(), func(s *scanner) Reader { return &w3cReader{scanner: s, columns: columns} })
	view.Parts, view.UTC = len(columns)-own, utc
	return []View{view}, nil
}

// addW3C adds cs-uri, the format's own name for a path with its query, and returns the columns that are in UTC.
func (c columnSet) addW3C() (utc []int) {
	if c.has("cs-uri-stem") {
		c.place("cs-uri")
	}
	if clock, ok := c["time"]; ok {
		return []int{clock}
	}
	return nil
}

// cutW3CFields returns the names on a #Fields line.
func cutW3CFields(line []byte) (names []string, ok bool) {
	list, ok := bytes.CutPrefix(bytes.TrimSpace(line), []byte("#Fields:"))
	// Exchange and others put such a line above plain CSV.
	return strings.Fields(string(list)), ok && !bytes.Contains(list, []byte(","))
}

type w3cReader struct {
	*scanner
	columns columnSet
	record  Record
	// fields has the column of each cell of a line, and day is that of the latest #Date.
	fields []int
	day    []byte
	// dateLine and fieldsLine are the latest of those directives, as written.
	dateLine, fieldsLine string
	values               [][]byte
}

// nextEntry reads up to the next line that is no directive.
func (w *w3cReader) nextEntry() error {
	for r := &w.record; ; {
		if err := w.nextLine(r); err != nil {
			return err
		}
		line := bytes.TrimLeft(r.Raw, " \t")
		if !bytes.HasPrefix(line, []byte("#")) || r.Fault != "" {
			return nil
		}
		if err := w.takeDirective(line); err != nil {
			return err
		}
	}
}

func (w *w3cReader) takeDirective(line []byte) error {
	date, isDate := bytes.CutPrefix(line, []byte("#Date:"))
	names, isFields := cutW3CFields(line)
	switch {
	case isDate:
		day, _ := cutWord(date)
		w.day = bytes.Clone(day)
		w.dateLine = string(line) + "\n"
	case isFields && !w.record.Open:
		w.fields = w.fields[:0]
		for _, name := range names {
			w.fields = append(w.fields, w.columns.place(name))
			if len(w.columns) > MaxColumns || len(name) > maxColumnName {
				return tooManyColumns(w.record.Line)
			}
		}
		w.fieldsLine = string(line) + "\n"
	default:
		return nil
	}
	w.record.Directives = []byte(w.dateLine + w.fieldsLine)
	return nil
}

func (w *w3cReader) Next() (*Record, error) {
	if err := w.nextEntry(); err != nil {
		return nil, err
	}
	r := &w.record
	tabbed := w.split(bytes.Trim(r.Raw, " "))
	switch {
	case r.Fault != "":
	case len(w.fields) == 0:
		r.Fault = "no #Fields line stands above it"
	case len(w.values) != len(w.fields):
		r.Fault = fmt.Sprintf("the #Fields line above it names %d fields, and it has %d", len(w.fields), len(w.values))
	default:
		r.Cells = lengthened(r.Cells, len(w.columns))
		for i, column := range w.fields {
			r.Cells[column] = w.values[i]
		}
		if i, ok := w.columns["date"]; ok && r.Cells[i] == nil {
			r.Cells[i] = w.day
		}
		w.columns.completeW3C(r.Cells, tabbed)
	}
	return r, nil
}

// split cuts a line at its tabs or, if it has too few for its fields, at spaces outside quotes.
func (w *w3cReader) split(line []byte) (tabbed bool) {
	w.values, tabbed = w.values[:0], bytes.Count(line, []byte("\t")) >= max(len(w.fields)-1, 1)
	if tabbed {
		w.values = slices.AppendSeq(w.values, bytes.SplitSeq(line, []byte("\t")))
		for len(w.values) > len(w.fields) && len(w.values[len(w.values)-1]) == 0 {
			w.values = w.values[:len(w.values)-1]
		}
		return true
	}
	line = bytes.TrimRight(line, "\t ")
	// IIS quotes nothing, so a quote that a client sent counts only if the line has too many words.
	quoting := bytes.IndexByte(line, '"') >= 0 && len(bytes.Fields(line)) > len(w.fields)
	for len(line) > 0 && len(w.values) <= MaxColumns {
		value, rest := cutWord(line)
		if quoting && value[0] == '"' {
			value, rest = cutQuoted(line)
		} else if len(value) > 1 && value[0] == '"' && value[len(value)-1] == '"' {
			value = value[1 : len(value)-1]
		}
		w.values, line = append(w.values, value), rest
	}
	return false
}

var (
	// Between spaces, as IIS writes, a path is already decoded and a space in it is a plus.
	spacedPath  = strings.NewReplacer("+", "%20", "#", "%23", "?", "%3F")
	spacedAgent = strings.NewReplacer("+", " ")
	// Between tabs, as CloudFront writes, a URL is escaped a second time.
	tabbedURL   = strings.NewReplacer("%25", "%")
	tabbedAgent = strings.NewReplacer("%2520", " ", "%20", " ")
)

// completeW3C undoes a log's escapes in a record, and fills its cs-uri if the line gives that only in pieces.
func (c columnSet) completeW3C(cells [][]byte, tabbed bool) {
	path, agent := spacedPath, spacedAgent
	if tabbed {
		path, agent = tabbedURL, tabbedAgent
	}
	if i, ok := c["cs(User-Agent)"]; ok {
		cells[i] = []byte(agent.Replace(string(cells[i])))
	}
	stem, hasStem := c["cs-uri-stem"]
	whole, hasWhole := c["cs-uri"]
	if !hasStem || !hasWhole || cells[whole] != nil {
		return
	}
	uri := path.Replace(string(cells[stem]))
	if i, ok := c["cs-uri-query"]; ok && len(cells[i]) > 0 && string(cells[i]) != "-" {
		query := string(cells[i])
		if tabbed {
			query = tabbedURL.Replace(query)
		}
		uri += "?" + query
	}
	cells[whole] = []byte(uri)
}
