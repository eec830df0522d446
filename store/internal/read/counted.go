package read

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/problem"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/tables"
)

// countedLayout is the layout of a counted file: a line of counts, a block of lines for each, and perhaps a query.
type countedLayout struct {
	// CatalogueFirst is set if the block of the table's Catalogue comes before its own.
	CatalogueFirst bool
	// Fields are the places of the fields on a line.
	Fields []int
	// Query is the kind of name in the closing list, if there is one.
	Query string
}

var countedLayouts = map[*tables.Table]*countedLayout{
	tables.Sales:  {CatalogueFirst: true, Fields: []int{0, 1, 2}, Query: "kiosk"},
	tables.Diary:  {Fields: []int{0, 1, 2}, Query: "type"},
	tables.Visits: {Fields: []int{1, 0}},
}

// countedReader reads a counted file. It never allocates by a count, so a
// file that claims two billion lines costs no more than the lines that it has.
type countedReader struct {
	spool  *Spool
	target *tables.Table
	reader input.Reader
	line   int
	// listed maps the hash of each catalogue entry to that of its title.
	listed map[uint64]uint64
	// row and lexicons have an entry for each field of the block that is being read.
	row      []checked.Value
	lexicons []lexicon
}

func readCounted(s *Spool, in *input.File, target *tables.Table, options Options) (*File, error) {
	if countedLayouts[target] == nil {
		return nil, &input.Error{
			Cause:    "this is a counted file, which is loaded as sales, diary or visits and brings its catalogue along",
			Remedies: []problem.Remedy{problem.WithFlag("if it is a list that starts with a number, add", "input", "csv")},
		}
	}
	views, _ := in.Views()
	reader, err := views[0].Open()
	if err != nil {
		return nil, err
	}
	c := &countedReader{spool: s, target: target, reader: reader, listed: map[uint64]uint64{}}
	f := &File{Warnings: unusedByCounted(options)}
	if err := c.blocks(f); err != nil {
		return nil, err
	}
	if kind := countedLayouts[target].Query; kind != "" {
		f.Query, err = c.query(kind)
		if err != nil {
			return nil, err
		}
	}
	return f, c.end()
}

// blocks reads the first line's counts, and the rows and catalogue that they announce.
func (c *countedReader) blocks(f *File) error {
	blocks := []*tables.Table{c.target}
	if c.target.Catalogue != nil {
		blocks = append(blocks, c.target.Catalogue)
	}
	if countedLayouts[c.target].CatalogueFirst {
		slices.Reverse(blocks)
	}
	var nouns []string
	for _, table := range blocks {
		nouns = append(nouns, table.Row+"s")
	}
	counts, err := c.counts(nouns...)
	for i := 0; err == nil && i < len(blocks); i++ {
		if blocks[i] == c.target {
			f.Rows, err = c.block(c.target, counts[i], c.logRow)
		} else {
			f.Catalogue, err = c.block(blocks[i], counts[i], c.catalogueRow)
		}
	}
	return err
}

// fault is for a line that may be wrong only because a count is.
func (c *countedReader) fault(format string, args ...any) error {
	return &input.Error{
		Line:  c.line,
		Cause: fmt.Sprintf(format, args...),
		Hint:  "a file that starts with one or two whole numbers is a counted file; check that its counts match its lines",
	}
}

func (c *countedReader) unexpected(wanted string, r *input.Record) error {
	return c.fault("expected %s, found %s", wanted, cell.Quote(bytes.TrimSpace(r.Raw)))
}

func (c *countedReader) badValue(field string, cause error) error {
	fault := &input.Error{Line: c.line, Cause: field + ": " + cause.Error()}
	if errors.Is(cause, cell.ErrEncoding) {
		fault.Remedies = input.EncodingRemedies()
	}
	return fault
}

// next returns the next line. If the file ends, wanted says what it lacks.
func (c *countedReader) next(wanted string) (*input.Record, error) {
	r, err := c.reader.Next()
	if errors.Is(err, io.EOF) {
		return nil, c.fault("the file ends before %s", wanted)
	}
	if err != nil {
		return nil, err
	}
	c.line = r.Line
	return r, nil
}

// end checks that no line is left.
func (c *countedReader) end() error {
	r, err := c.reader.Next()
	if errors.Is(err, io.EOF) {
		return nil
	}
	if err != nil {
		return err
	}
	c.line = r.Line
	return c.fault("more lines follow than the counts allow for")
}

// counts reads a line that has a count for each noun.
func (c *countedReader) counts(nouns ...string) (counts []int64, err error) {
	wanted := "the number of " + strings.Join(nouns, " and of ")
	r, err := c.next(wanted)
	if err != nil {
		return nil, err
	}
	for _, field := range r.Cells {
		if n, ok := cell.Digits(field); ok {
			counts = append(counts, n)
		}
	}
	if len(counts) != len(nouns) || len(counts) != len(r.Cells) {
		return nil, c.unexpected(wanted, r)
	}
	return counts, nil
}

// block reads so many lines of a table. parse fills the row, and returns an error for a line that is wrong.
func (c *countedReader) block(target *tables.Table, count int64, parse func(*input.Record) error) (*checked.Rows, error) {
	out := checked.NewWriter(&c.spool.rows, target.Fields)
	c.row, c.lexicons = nil, nil
	for i := range target.Fields {
		c.row, c.lexicons = append(c.row, checked.Value{N: checked.Null}), append(c.lexicons, lexicon{field: &target.Fields[i]})
	}
	wanted := fmt.Sprintf("its %d %ss do", count, target.Row)
	for range count {
		r, err := c.next(wanted)
		if err != nil {
			return nil, err
		}
		if err := parse(r); err != nil {
			return nil, err
		}
		if err := out.Add(r.Line, c.row); err != nil {
			return nil, err
		}
	}
	return out.Close()
}

// read puts a cell into the row as the field at some place. Of a text it returns the key.
func (c *countedReader) read(place int, b []byte) (key uint64, err error) {
	v, l := &c.row[place], &c.lexicons[place]
	switch l.field.Type {
	case tables.Number:
		v.N, err = countedAmount(b, c.target == tables.Diary)
	case tables.Free:
		v.Text, key, err = b, xxh3.Hash(b), cell.CheckText(b)
	default:
		var w *word
		if w, err = l.parse(b); err == nil {
			v.Word, key = &w.Word, w.key
		}
	}
	if err != nil {
		return 0, c.badValue(l.field.Name, err)
	}
	return key, nil
}

func (c *countedReader) logRow(r *input.Record) error {
	layout := countedLayouts[c.target]
	if len(r.Cells) != len(layout.Fields) {
		var names []string
		for _, place := range layout.Fields {
			names = append(names, c.target.Fields[place].Name)
		}
		return c.unexpected(strconv.Quote(strings.Join(names, " ")), r)
	}
	// A line that has no amount is one view.
	c.row[tables.IndexOf(c.target.Fields, tables.HowMuch)].N = 1
	for i, place := range layout.Fields {
		key, err := c.read(place, r.Cells[i])
		if err != nil {
			return err
		}
		if f := &c.target.Fields[place]; layout.CatalogueFirst && f.Role == tables.What {
			if _, ok := c.listed[key]; !ok {
				return c.badValue(f.Name, fmt.Errorf("%q is not in the file's list", c.row[place].Word.Text))
			}
		}
	}
	return nil
}

func countedAmount(b []byte, isDistance bool) (int64, error) {
	isWhole := len(bytes.Trim(b, "0123456789")) == 0
	switch {
	case isDistance && bytes.EqualFold(b, []byte("NA")):
		return checked.Null, nil
	case !isWhole && isDistance:
		return 0, fmt.Errorf("%s is not a whole number of metres, or NA", cell.Quote(b))
	case !isWhole:
		return 0, fmt.Errorf("%s is not a whole number", cell.Quote(b))
	case isDistance:
		d, _ := cell.ParseDecimal(b, '.')
		return cell.Metres(d, cell.Metre, b)
	}
	return new(cell.Numbers).ReadCount(0, b, false)
}

func (c *countedReader) catalogueRow(r *input.Record) error {
	hasTitle := len(c.row) > 1
	if hasTitle && len(r.Cells) < 2 {
		return c.unexpected(`"page_code title"`, r)
	} else if !hasTitle && len(r.Cells) > 1 {
		return c.unexpected("one flavor", r)
	}
	var title uint64
	key, err := c.read(0, r.Cells[0])
	if hasTitle && err == nil {
		title, err = c.read(1, bytes.Join(r.Cells[1:], []byte(" ")))
	}
	if earlier, ok := c.listed[key]; err == nil && ok && earlier != title {
		return c.badValue("page_code", fmt.Errorf("%s already has another title", cell.Quote(r.Cells[0])))
	}
	c.listed[key] = title
	return err
}

func (c *countedReader) query(kind string) ([]string, error) {
	counts, err := c.counts("queried " + kind + "s")
	if err != nil {
		return nil, err
	}
	names := []string{} // not nil: a query of no names is still a query
	wanted := fmt.Sprintf("its %d queried %ss do", counts[0], kind)
	for range counts[0] {
		r, err := c.next(wanted)
		if err != nil {
			return nil, err
		}
		if len(r.Cells) != 1 {
			return nil, c.unexpected("one "+kind, r)
		}
		name, err := cell.Name(r.Cells[0])
		if err != nil {
			return nil, c.badValue(kind, err)
		}
		names = append(names, name)
	}
	return names, nil
}
