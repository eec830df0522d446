package stage

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
)

// choice lists the columns that may hold one part of a request, the best first.
type choice []int

// of returns the first of a record's cells in these columns that is not blank.
func (c choice) of(r *input.Record) []byte {
	for _, column := range c {
		if value := cell.Trim(r.Cell(column)); len(value) > 0 {
			return value
		}
	}
	return nil
}

// fillFirst gives the first column the value of another, in a line that lacks its key.
func (c choice) fillFirst(r *input.Record) {
	if len(c) < 2 || len(r.Kinds) == 0 || r.Cell(c[0]) != nil {
		return
	}
	r.Set(c[0], c.of(r), input.Text)
}

// columnsNamed returns the columns that have any of some keys, in the order of the keys.
func columnsNamed(header []string, keys ...string) (c choice) {
	table := columns.Table{Header: header}
	for column := range header {
		if slices.Contains(keys, table.ColumnKey(column)) {
			c = append(c, column)
		}
	}
	rank := func(column int) int { return slices.Index(keys, table.ColumnKey(column)) }
	slices.SortStableFunc(c, func(a, b int) int { return rank(a) - rank(b) })
	return c
}

// logLayout says where a server's log has the parts of a request.
type logLayout struct {
	method, status, page, date choice
	// clock holds the time of day, if that stands apart from the date.
	clock choice
}

// findLogLayout goes by the header and the first requests, since "status" and "method" may mean
// other things. It returns nil for a table that is no server's log.
func findLogLayout(format input.Format, header []string, records input.Reader, words *dataset.RequestHeaders) *logLayout {
	l := &logLayout{
		method: columnsNamed(header, words.Method...),
		status: columnsNamed(header, words.Status...),
		page:   columnsNamed(header, words.Page...),
		date:   columnsNamed(header, words.Date...),
	}
	switch format {
	case input.Log:
		return l
	case input.W3C:
		l.date, l.clock = columnsNamed(header, "date"), columnsNamed(header, "time")
		if local := columnsNamed(header, "datelocal"); local != nil && l.clock == nil {
			l.date, l.clock = local, columnsNamed(header, "timelocal")
		}
		if l.date == nil {
			l.clock = nil
		}
		return l
	}
	sample := l.sample(records)
	var hasMethod, hasStatus bool
	l.method, hasMethod = fitting(l.method, sample, isMethod)
	l.status, hasStatus = fitting(l.status, sample, func(b []byte) bool { return statusCode(b) != 0 })
	l.page, _ = fitting(l.page, sample, isAddress)
	l.date, _ = fitting(l.date, sample, cell.LooksLikeDate)
	if hasMethod && hasStatus || format == input.JSON && (hasMethod || hasStatus) {
		return l
	}
	return nil
}

// yieldTo drops the columns of method and status that --where asks for a value of.
// Whoever picks rows by those has a rule of their own.
func (l *logLayout) yieldTo(conditions []columns.Condition, header []string) {
	for _, c := range conditions {
		isPicked := func(column int) bool { return !c.Negated && cell.Key(header[column]) == cell.Key(c.Column) }
		l.method = slices.DeleteFunc(l.method, isPicked)
		l.status = slices.DeleteFunc(l.status, isPicked)
	}
}

// sample returns the first records that have a method or a status. It stops at a fault, which the pass reports.
func (l *logLayout) sample(records input.Reader) (sample []*input.Record) {
	const mostRecords, mostBytes = 200, 4 << 20
	for size := 0; len(l.method)+len(l.status) > 0 && len(sample) < mostRecords && size < mostBytes; {
		r, err := records.Next()
		if err != nil {
			break
		}
		if l.method.of(r) != nil || l.status.of(r) != nil {
			sample = append(sample, r.Clone())
			size += len(r.Raw) + 32*len(r.Cells)
		}
	}
	return sample
}

// fitting returns the columns in which some cell of a sample fits, followed by those that
// are blank throughout the sample. proved reports whether any cell fits.
func fitting(c choice, sample []*input.Record, fits func([]byte) bool) (kept choice, proved bool) {
	var unseen choice
	for _, column := range c {
		values := columns.Sample{Rows: sample}.Values(column)
		if values == nil {
			unseen = append(unseen, column)
		} else if slices.ContainsFunc(values, fits) {
			kept = append(kept, column)
		}
	}
	return append(kept, unseen...), kept != nil
}

var methods = strings.Fields("GET HEAD POST PUT DELETE CONNECT OPTIONS TRACE PATCH PROPFIND")

func isMethod(b []byte) bool { return slices.Contains(methods, strings.ToUpper(string(b))) }

func isAddress(b []byte) bool { return b[0] == '/' || bytes.HasPrefix(b, []byte("http")) }

// statusCode reads 200, 200.0 and "200 OK". It returns 0 for what is no HTTP status.
func statusCode(b []byte) int64 {
	if len(b) < 3 || len(b) > 3 && b[3] != ' ' && b[3] != '.' {
		return 0
	}
	if code, ok := cell.Digits(b[:3]); ok && code >= 100 && code < 600 {
		return code
	}
	return 0
}

// withLogColumns maps the page and the date of a JSON or W3C log, unless a flag does.
// A server often logs each in several forms, among which the usual search could not choose.
func withLogColumns(in *input.File, target *dataset.Table, options columns.Options) columns.Options {
	if target.Requests == nil || in.Format != input.JSON && in.Format != input.W3C {
		return options
	}
	// columns.Find meets any fault again, and reports it.
	views, err := in.Views()
	if err != nil {
		return options
	}
	header, records, err := views[0].OpenNamed()
	if err != nil {
		return options
	}
	l := findLogLayout(in.Format, header, records, target.Requests)
	if l == nil {
		return options
	}
	specs := l.specs(target)
	for field := range options.Set {
		delete(specs, field)
	}
	maps.Copy(specs, options.Map)
	options.Map = specs
	return options
}

// specs returns the columns of the page and the date, as --map would give them.
func (l *logLayout) specs(target *dataset.Table) map[string]string {
	specs := map[string]string{}
	if len(l.page) > 0 {
		specs[target.Column(dataset.FirstText)] = fmt.Sprintf("#%d", l.page[0]+1)
	}
	if len(l.date) > 0 {
		specs[target.Column(dataset.Date)] = fmt.Sprintf("#%d", l.date[0]+1)
	}
	if l.clock != nil {
		specs[target.Column(dataset.Date)] += fmt.Sprintf("+#%d", l.clock[0]+1)
	}
	return specs
}

// isUTC reports whether a table's dates come from a column that its format has in UTC.
func isUTC(table *columns.Table, dateField int) bool {
	return dateField < len(table.Sources) &&
		slices.ContainsFunc(table.Sources[dateField].Columns, func(column int) bool { return slices.Contains(table.View.UTC, column) })
}
