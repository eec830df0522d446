package accesslog

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/lines"
	"github.com/tally/tally/store/internal/read/record"
)

// IsW3CFieldsLine reports whether a line is the #Fields line of a web server's W3C log.
func IsW3CFieldsLine(line []byte) bool {
	names, ok := parseFieldsLine(line)
	isOfRequest := func(name string) bool { return strings.HasPrefix(name, "cs-") }
	return ok && slices.ContainsFunc(names, isOfRequest)
}

// parseFieldsLine returns the names on a #Fields line, and reports whether the line is one.
func parseFieldsLine(line []byte) (names []string, ok bool) {
	list, ok := bytes.CutPrefix(bytes.TrimSpace(line), []byte("#Fields:"))
	// Exchange and others put such a line, with commas, above plain CSV.
	if !ok || bytes.Contains(list, []byte(",")) {
		return nil, false
	}
	return strings.Fields(string(list)), true
}

// W3CView reads the W3C extended log format, in which a #Fields line names the cells of the lines below it.
// The view has a column for each name on any such line. Finding those takes a pass over the text.
func W3CView(text content.Text) (record.View, error) {
	columns := record.Columns{}
	firstPass := newW3CReader(text, columns)
	for {
		err := firstPass.nextRequestLine()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return record.View{}, err
		}
	}
	namedColumns := len(columns)
	if columns.Has("time") && firstPass.day != nil {
		columns.Add("date")
	}
	utc := AddW3CColumns(columns)

	view := record.NamedView(columns.Names(), func() record.Reader { return newW3CReader(text, columns) })
	view.Parts = len(columns) - namedColumns
	view.UTC = utc
	return view, nil
}

// w3cReader yields the requests of a W3C log, and follows the directives between them.
type w3cReader struct {
	scanner *lines.Scanner
	// columns gains the names on each #Fields line.
	columns record.Columns
	record  record.Record
	// values are those of the latest line, and valueColumns has the column of each, by the latest #Fields line.
	values       [][]byte
	valueColumns []int
	// day is that of the latest #Date line.
	day []byte
	// dateLine and fieldsLine are the latest of those directives, as written.
	dateLine, fieldsLine string
}

func newW3CReader(text content.Text, columns record.Columns) *w3cReader {
	return &w3cReader{scanner: lines.NewScanner(text), columns: columns}
}

func (w *w3cReader) Next() (*record.Record, error) {
	if err := w.nextRequestLine(); err != nil {
		return nil, err
	}
	r := &w.record
	if r.Fault != "" {
		return r, nil
	}
	if len(w.valueColumns) == 0 {
		r.Fault = "no #Fields line stands above it"
		return r, nil
	}
	escapes := w.split(bytes.Trim(r.Raw, " "))
	if len(w.values) != len(w.valueColumns) {
		const miscounted = "the #Fields line above it names %d fields, and it has %d"
		r.Fault = fmt.Sprintf(miscounted, len(w.valueColumns), len(w.values))
		return r, nil
	}
	r.Cells = record.Lengthened(r.Cells, len(w.columns))
	for i, column := range w.valueColumns {
		r.Cells[column] = w.values[i]
	}
	if date, ok := w.columns["date"]; ok && r.Cells[date] == nil {
		r.Cells[date] = w.day
	}
	escapes.complete(r.Cells, w.columns)
	return r, nil
}

// nextRequestLine reads up to the next line that is no directive.
func (w *w3cReader) nextRequestLine() error {
	r := &w.record
	for {
		if err := w.scanner.NextLine(r); err != nil {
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

// takeDirective follows a #Date or a #Fields line. It passes over any other, and a #Fields line that may be cut off.
func (w *w3cReader) takeDirective(line []byte) error {
	date, isDate := bytes.CutPrefix(line, []byte("#Date:"))
	names, isFields := parseFieldsLine(line)
	switch {
	case isDate:
		day, _ := cutWord(date)
		w.day = bytes.Clone(day)
		w.dateLine = string(line) + "\n"
	case isFields && !w.record.Unended:
		if err := w.takeNames(names); err != nil {
			return err
		}
		w.fieldsLine = string(line) + "\n"
	default:
		return nil
	}
	w.record.Directives = []byte(w.dateLine + w.fieldsLine)
	return nil
}

func (w *w3cReader) takeNames(names []string) error {
	w.valueColumns = w.valueColumns[:0]
	for _, name := range names {
		if len(name) > record.MaxColumnName {
			return record.NameTooLong(w.record.Line)
		}
		w.valueColumns = append(w.valueColumns, w.columns.Add(name))
		if len(w.columns) > record.MaxColumns {
			return record.TooManyColumns(w.record.Line)
		}
	}
	return nil
}

// split sets values. It cuts a line at its tabs or, if it has too few of those, at its spaces.
// It returns the escapes of the server that writes lines so.
func (w *w3cReader) split(line []byte) *w3cEscapes {
	w.values = w.values[:0]
	tabs := bytes.Count(line, []byte("\t"))
	if tabs > 0 && tabs+1 >= len(w.valueColumns) {
		w.splitAtTabs(line)
		return cloudFrontEscapes
	}
	w.splitAtSpaces(bytes.TrimRight(line, "\t "))
	return iisEscapes
}

func (w *w3cReader) splitAtTabs(line []byte) {
	w.values = slices.AppendSeq(w.values, bytes.SplitSeq(line, []byte("\t")))
	// Spare tabs at the end of the line make no values.
	for len(w.values) > len(w.valueColumns) && len(w.values[len(w.values)-1]) == 0 {
		w.values = w.values[:len(w.values)-1]
	}
}

func (w *w3cReader) splitAtSpaces(line []byte) {
	// IIS quotes nothing, and a visitor may send a quote. So quotes join words only if the line has too many.
	quotesJoinWords := bytes.IndexByte(line, '"') >= 0 && len(bytes.Fields(line)) > len(w.valueColumns)
	for len(line) > 0 && len(w.values) <= record.MaxColumns {
		value, rest := cutWord(line)
		if quotesJoinWords && value[0] == '"' {
			value, rest = cutQuoted(line)
		} else if len(value) > 1 && value[0] == '"' && value[len(value)-1] == '"' {
			value = value[1 : len(value)-1]
		}
		w.values = append(w.values, value)
		line = rest
	}
}
