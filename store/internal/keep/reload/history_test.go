package reload_test

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/spool"
	"github.com/tally/tally/store/internal/tables"
)

// past is a reload.History in memory. Each of its files added all its rows, and is an export of its own.
type past struct {
	t        *testing.T
	versions []*reload.Version
	rows     map[int64][]match.Row
}

// file is a test's file. Each row reads "DAY TIME RECEIPT KIOSK FLAVOR SCOOPS", with a dash for what it lacks.
type file struct {
	path, source string
	rows         []string
	// voids are the rows that it marks as void.
	voids []string
	// isGone says that its path has no file any more.
	isGone bool
}

// check returns a file's rows, and its version.
func (f file) check(t *testing.T) (*checked.Rows, *reload.Version) {
	var buffer spool.Buffer
	t.Cleanup(buffer.Close)
	w := checked.NewWriter(&buffer, tables.Sales.Fields)
	for line, row := range f.rows {
		if err := w.Add(line+1, valuesOf(row)); err != nil {
			t.Fatal(err)
		}
	}
	rows, err := w.Close()
	if err != nil {
		t.Fatal(err)
	}
	v := &reload.Version{Path: f.path, Source: f.source, Reading: 1, Layout: reload.Layout{Headers: 1}}
	if err := v.Describe(rows, 0, false); err != nil {
		t.Fatal(err)
	}
	return rows, v
}

func valuesOf(row string) []checked.Value {
	words := strings.Fields(row)
	number := func(text string, scale, offset int64) checked.Value {
		n, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return checked.Value{Number: checked.Null}
		}
		return checked.Value{Number: n*scale + offset}
	}
	second := checked.Value{Number: checked.Null}
	if at, err := time.Parse(time.TimeOnly, (words[1] + ":00")[:min(len(words[1])+3, 8)]); err == nil {
		second.Number = int64(at.Hour()*3600 + at.Minute()*60 + at.Second())
	}
	return []checked.Value{
		{Text: []byte(words[3])}, {Text: []byte(words[4])}, number(words[5], 1, 0), number(words[0], 1, 2026_03_00),
		second, {Text: []byte(strings.TrimPrefix(words[2], "-"))}, {Number: checked.Null},
	}
}

// goneMark starts the path of a file that is gone.
const goneMark = "gone/"

func (p *past) load(f file) {
	if f.isGone {
		f.path = goneMark + f.path
	}
	rows, v := f.check(p.t)
	v.ID = int64(len(p.versions) + 1)
	v.Export, v.Load = v.ID, v.ID
	p.versions = append(p.versions, v)
	for r, err := range match.RowsOf(rows, 0) {
		if err != nil {
			p.t.Fatal(err)
		}
		r.Load, r.StatedBy = int32(v.Load), int32(v.Load)
		p.rows[v.ID] = append(p.rows[v.ID], *r)
	}
}

func (p *past) Near(span match.Span, _ string, _ int) ([]*reload.Version, error) {
	days := span.WholeDays()
	return slices.DeleteFunc(slices.Clone(p.versions), func(v *reload.Version) bool {
		return v.Last < days.First || v.First > days.Last
	}), nil
}

func (p *past) Of(export int64, _ match.Span) ([]*reload.Version, error) {
	return []*reload.Version{p.versions[export-1]}, nil
}

func (p *past) Overwritten(export int64, f *reload.Version) (*reload.Version, error) {
	if v := p.versions[export-1]; f.Overwrites(v) {
		return v, nil
	}
	return nil, nil
}

func (p *past) Rows(versions []*reload.Version, span match.Span) iter.Seq2[*match.Row, error] {
	days := match.NewCover(span)
	return func(yield func(*match.Row, error) bool) {
		for _, v := range versions {
			for _, r := range p.rows[v.ID] {
				if days.HasDay(r.Day) && !yield(&r, nil) {
					return
				}
			}
		}
	}
}

func (p *past) AnyFingerprinted(match.Span, int) (bool, error) { return false, nil }

func (p *past) WithFingerprints([]int64, int) ([]*reload.Version, error) { return nil, nil }

func (p *past) HasOtherPaths(*reload.Version) (bool, error) { return false, nil }

func (p *past) CountsAs(tables.Role) (map[uint32]uint32, error) { return map[uint32]uint32{}, nil }

func (p *past) BeginsWith(_, _ *reload.Version) bool { return false }

func (p *past) IsGone(v *reload.Version) bool { return strings.HasPrefix(v.Path, goneMark) }

func (p *past) HasMoved(v *reload.Version) bool { return p.IsGone(v) }
