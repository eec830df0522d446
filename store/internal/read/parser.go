package read

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/till"
	"github.com/tally/tally/store/internal/read/watch"
	"github.com/tally/tally/store/internal/tables"
)

// parser turns a table's records into rows. It has a step for each field.
type parser struct {
	*reading
	fields []tables.Field
	steps  []step
	report *till.Report

	numbers cell.Numbers
	moments *moments
	// Only sales have revenue, and only a diary has distances and durations.
	revenue   *till.Revenue
	distances *watch.Distances
	durations *watch.Durations

	// isRefund is set by the caller for the record that is to be parsed.
	isRefund bool
	// row is the latest record. amount is its number as it is stored, and written as it stands in the file.
	row             []checked.Value
	amount, written int64
	// parts holds its flavors, under --across and --split.
	parts []part

	// unread is the first detail in the latest record that could not be read. gaps
	// counts the stored rows that have had one, and firstGap is about the first of those.
	unread   error
	gaps     int64
	firstGap input.Error
}

// step reads one field of a record into a value, which starts as NULL.
type step func(r *input.Record, v *checked.Value) error

// fieldError says why the value of the field at some place is bad.
type fieldError struct {
	field int
	name  string
	cause error
}

func (e *fieldError) Error() string { return e.name + ": " + e.cause.Error() }

func (e *fieldError) Unwrap() error { return e.cause }

func newParser(g *reading) *parser {
	p := &parser{reading: g, fields: g.target.Fields, report: &till.Report{Table: g.table}, moments: newMoments(g)}
	if g.Own != nil {
		p.fields = slices.Concat(p.fields, g.Own)
	}
	p.numbers = cell.Numbers{Doubt: cell.Doubt{Fixed: g.Decimal}, Likely: g.mark, Grouped: g.target != tables.Diary}
	for i, f := range p.fields {
		if f.Type == tables.Name || f.Type == tables.Page {
			p.report.Names = append(p.report.Names, g.table.Origins[i].Columns...)
		}
	}
	p.row = make([]checked.Value, len(p.fields))
	for i := range p.fields {
		p.steps = append(p.steps, p.newStep(&p.fields[i], &g.table.Origins[i]))
	}
	return p
}

func (p *parser) newStep(f *tables.Field, origin *columns.Origin) step {
	switch {
	case f.Column == "flavor" && p.Across+p.Split != "":
		return p.flavorsStep(f, origin)
	case f.Type == tables.Free:
		return textStep(f, origin)
	case f.Type.IsText():
		return wordStep(&lexicon{field: f, address: p.Web.PageCode}, origin)
	case f.Type == tables.Day:
		return p.moments.readDate
	case f.Type == tables.Clock:
		day := &p.row[tables.IndexOf(p.fields, tables.When)]
		return func(r *input.Record, v *checked.Value) error { return p.moments.readTime(r, day, v) }
	case f.Column == "distance":
		return p.distanceStep()
	case f.Column == "seconds":
		return p.durationStep()
	case f.Column == "cents":
		return p.revenueStep()
	}
	return p.countStep(f, origin)
}

// parse reads a record into row, or returns why it is bad. A detail that cannot be read is NULL.
func (p *parser) parse(r *input.Record) error {
	if r.Fault != "" {
		return errors.New(r.Fault)
	}
	for i := 0; r.Spans && i < len(p.report.Names); i++ {
		if name := r.Cell(p.report.Names[i]); bytes.ContainsAny(name, "\r\n") && bytes.IndexByte(name, p.table.View.Delimiter) >= 0 {
			return fmt.Errorf("%s runs over several rows, as happens between two stray quotes", cell.Quote(name))
		}
	}
	p.unread = nil
	for i, read := range p.steps {
		p.row[i] = checked.Value{N: checked.Null}
		if err := read(r, &p.row[i]); err != nil {
			f := &p.fields[i]
			if err = (&fieldError{i, f.Name, err}); !f.Optional || !f.Role.MayBeLacked() {
				return err
			}
			p.unread = cmp.Or(p.unread, err)
		}
	}
	return nil
}

// write stages the latest record.
func (p *parser) write(w *checked.Writer, line int) error {
	if p.unread != nil {
		if p.gaps++; p.gaps == 1 {
			p.firstGap = input.Error{Line: line, Cause: p.unread.Error()}
		}
	}
	if p.Across != "" || p.Split != "" {
		return p.writeParts(w, line)
	}
	return w.Add(line, p.row)
}

// learn reports whether a later cell showed that earlier numbers, dates or times were misread, and notes how.
func (p *parser) learn() bool {
	dates := &p.moments.dates
	switch {
	case p.numbers.Overturned():
		p.Decimal = p.numbers.Proved()
	case dates.Overturned():
		p.DateOrder = dates.Proved()
	case p.moments.sawTime && p.moments.sawMidnight && !p.hasTimes:
		p.hasTimes = true
	default:
		return false
	}
	return true
}

// learnDetails is learn for money and durations, which are judged once the totals are left out.
func (p *parser) learnDetails() bool {
	return p.revenue != nil && p.revenue.Learn() || p.durations != nil && p.durations.Learn()
}

// outline says where each field was found.
func (p *parser) outline() *columns.Outline {
	o := p.table.Outline(len(p.fields))
	if i := tables.IndexOf(p.fields, tables.TimeOfDay); i >= 0 && o.Origins[i] == "" && p.moments.sawTime {
		o.Origins[i] = p.table.Describe(p.table.Origin("date"))
	}
	return o
}

func (p *parser) notes() (notes []input.Error) {
	if gap := p.firstGap; p.gaps > 0 {
		gap.Cause += "; the row was stored without it"
		if p.gaps > 1 {
			gap.Cause += ", as were " + strconv.FormatInt(p.gaps-1, 10) + " more with such a cell"
		}
		notes = append(notes, gap)
	}
	if p.revenue != nil {
		notes = append(notes, p.revenue.Notes()...)
	}
	if p.distances != nil {
		notes = slices.Concat(notes, p.distances.Notes(), p.durations.Notes())
	}
	return notes
}
