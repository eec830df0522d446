package stage

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/staged"
)

// countedReader reads a counted file. It never allocates by a count, so a
// file that claims two billion lines costs no more than the lines that it has.
type countedReader struct {
	spool  *Spool
	target *dataset.Table
	reader input.Reader
	line   int
	// listed maps the hash of each catalogue entry to that of its title.
	listed map[uint64]uint64
}

func readCounted(s *Spool, in *input.File, target *dataset.Table, options Options) (*File, error) {
	if target.Counted == nil {
		return nil, &input.Error{
			Cause: "this is a counted file, which is loaded as sales, diary or visits and brings its catalogue along",
			Hint:  "if it is a list that starts with a number, add --input csv",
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
	if kind := target.Counted.Query; kind != "" {
		f.Query, err = c.query(kind)
		if err != nil {
			return nil, err
		}
	}
	return f, c.end()
}

// blocks reads the first line's counts, and the rows and catalogue that they announce.
func (c *countedReader) blocks(f *File) error {
	layout := c.target.Counted
	tables := []*dataset.Table{c.target}
	if layout.CatalogueFirst {
		tables = []*dataset.Table{layout.Catalogue, c.target}
	} else if layout.Catalogue != nil {
		tables = append(tables, layout.Catalogue)
	}
	var nouns []string
	for _, table := range tables {
		nouns = append(nouns, table.Row+"s")
	}
	counts, err := c.counts(nouns...)
	for i := 0; err == nil && i < len(tables); i++ {
		if tables[i] == c.target {
			f.Rows, err = c.block(c.target, counts[i], c.logRow)
		} else {
			f.Catalogue, err = c.block(tables[i], counts[i], c.catalogueRow)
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
	return &input.Error{Line: c.line, Cause: field + ": " + cause.Error()}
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

func (c *countedReader) block(target *dataset.Table, count int64, parse func(*batcher, *input.Record, *parsed) error) (*staged.Rows, error) {
	out := newBatcher(c.spool, target, nil)
	wanted := fmt.Sprintf("its %d %ss do", count, target.Row)
	for range count {
		r, err := c.next(wanted)
		if err != nil {
			return nil, err
		}
		p := parsed{amount: 1, line: r.Line}
		if err := parse(out, r, &p); err != nil {
			return nil, err
		}
		if err := out.add(&p); err != nil {
			return nil, err
		}
	}
	return out.writer.Close()
}

func (c *countedReader) text(out *batcher, part dataset.Part, b []byte, p *parsed) (err error) {
	p.texts[part], err = out.lexicons[part].parse(b)
	if err != nil {
		return c.badValue(out.lexicons[part].field.Name, err)
	}
	return nil
}

func (c *countedReader) logRow(out *batcher, r *input.Record, p *parsed) error {
	layout, amount := c.target.Counted, &c.target.Amount
	hasAmount := !amount.Optional
	if hasAmount && len(r.Cells) != 3 || !hasAmount && len(r.Cells) != 2 {
		names := c.target.Texts[layout.Fields[0]].Name + " " + c.target.Texts[layout.Fields[1]].Name
		if hasAmount {
			names += " " + amount.Name
		}
		return c.unexpected(strconv.Quote(names), r)
	}
	for i, part := range layout.Fields {
		if err := c.text(out, part, r.Cells[i], p); err != nil {
			return err
		}
	}
	if _, ok := c.listed[p.texts[1].value]; layout.CatalogueFirst && !ok {
		return c.badValue(c.target.Texts[1].Name, fmt.Errorf("%q is not in the file's list", p.texts[1].Text))
	}
	if !hasAmount {
		return nil
	}
	n, err := countedAmount(r.Cells[2], amount.IsDistance)
	p.amount = int32(n)
	if err != nil {
		return c.badValue(amount.Name, err)
	}
	return nil
}

func countedAmount(b []byte, isDistance bool) (int64, error) {
	isWhole := len(bytes.Trim(b, "0123456789")) == 0
	switch {
	case isDistance && bytes.EqualFold(b, []byte("NA")):
		return Unknown, nil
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

func (c *countedReader) catalogueRow(out *batcher, r *input.Record, p *parsed) error {
	hasTitle := len(out.lexicons) > 1
	if hasTitle && len(r.Cells) < 2 {
		return c.unexpected(`"page_code title"`, r)
	} else if !hasTitle && len(r.Cells) > 1 {
		return c.unexpected("one flavor", r)
	}
	if err := c.text(out, dataset.FirstText, r.Cells[0], p); err != nil {
		return err
	}
	var title uint64
	if hasTitle {
		if err := c.text(out, dataset.SecondText, bytes.Join(r.Cells[1:], []byte(" ")), p); err != nil {
			return err
		}
		title = p.texts[1].value
	}
	if earlier, ok := c.listed[p.texts[0].value]; ok && earlier != title {
		return c.badValue("page_code", fmt.Errorf("%s already has another title", cell.Quote(r.Cells[0])))
	}
	c.listed[p.texts[0].value] = title
	return nil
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
