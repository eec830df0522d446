package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// w3cView reads the W3C extended log format, in which a #Fields line names the cells of the
// lines below it. There is a column for each field of any such line, which takes a pass of its own.
func (f *File) w3cView() (View, error) {
	var columns keySet
	open := func() (*w3cReader, error) {
		s, err := f.scan()
		return &w3cReader{scanner: s, columns: &columns}, err
	}
	w, err := open()
	for err == nil {
		err = w.nextEntry()
	}
	if !errors.Is(err, io.EOF) {
		return View{}, err
	}
	// The format's own names for two things that a log may give only in pieces.
	own := len(columns.names)
	if columns.has("cs-uri-stem") {
		columns.place("cs-uri")
	}
	if columns.has("time") && w.day != nil {
		columns.place("date")
	}
	var utc []int
	if clock, ok := columns.column["time"]; ok {
		utc = []int{clock}
	}
	return View{Named: true, Parts: len(columns.names) - own, UTC: utc, Open: func() (Reader, error) {
		w, err := open()
		return withHeader(columns.names, w), err
	}}, nil
}

// cutW3CFields returns the names on a #Fields line.
func cutW3CFields(line []byte) (names []string, ok bool) {
	list, ok := bytes.CutPrefix(bytes.TrimSpace(line), []byte("#Fields:"))
	// Exchange and others put such a line above plain CSV.
	return strings.Fields(string(list)), ok && !bytes.Contains(list, []byte(","))
}

type w3cReader struct {
	*scanner
	columns *keySet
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
		line := bytes.TrimLeft(r.Raw, "\x00 \t")
		if !bytes.HasPrefix(line, []byte("#")) {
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
			if err := w.columns.checkLimits(w.record.Line); err != nil {
				return err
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
	tabbed := w.split(bytes.Trim(r.Raw, "\x00 "))
	switch {
	case len(w.fields) == 0:
		r.Fault = "no #Fields line stands above it"
		return r, nil
	case len(w.values) != len(w.fields):
		r.Fault = fmt.Sprintf("the #Fields line above it names %d fields, and it has %d", len(w.fields), len(w.values))
		return r, nil
	}
	r.Cells = append(r.Cells, make([][]byte, len(w.columns.names))...)
	for i, column := range w.fields {
		r.Cells[column] = w.values[i]
	}
	w.complete(tabbed)
	return r, nil
}

// split cuts a line at its tabs or, if it has none, at spaces outside quotes.
func (w *w3cReader) split(line []byte) (tabbed bool) {
	w.values, tabbed = w.values[:0], bytes.IndexByte(bytes.TrimRight(line, "\t"), '\t') >= 0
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

// complete undoes the log's escapes, and fills the cells that the line gives only in pieces.
func (w *w3cReader) complete(tabbed bool) {
	cells, column := w.record.Cells, w.columns.column
	path, agent := spacedPath, spacedAgent
	if tabbed {
		path, agent = tabbedURL, tabbedAgent
	}
	if i, ok := column["cs(User-Agent)"]; ok {
		cells[i] = []byte(agent.Replace(string(cells[i])))
	}
	if i, ok := column["date"]; ok && cells[i] == nil {
		cells[i] = w.day
	}
	stem, hasStem := column["cs-uri-stem"]
	whole, hasWhole := column["cs-uri"]
	if !hasStem || !hasWhole || cells[whole] != nil {
		return
	}
	uri := path.Replace(string(cells[stem]))
	if i, ok := column["cs-uri-query"]; ok && len(cells[i]) > 0 && string(cells[i]) != "-" {
		query := string(cells[i])
		if tabbed {
			query = tabbedURL.Replace(query)
		}
		uri += "?" + query
	}
	cells[whole] = []byte(uri)
}
