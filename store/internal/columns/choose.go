package columns

import (
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/input"
)

// This file gives each field its column, once the header is known and the rows
// below it can bear the names out.

// chooseColumns fills t.Sources, or says which field has no column or several.
func (t *Table) chooseColumns(c candidate, below []*input.Record) error {
	m, sample := t.matcher, Sample{Header: t.Header, Rows: below}
	headings, isCore := m.headings(c.match), m.isCore(c.match)
	for i, f := range m.Fields {
		if constant, isSet := m.Set[f.Name]; isSet {
			t.Sources = append(t.Sources, Source{Constant: []byte(constant)})
			continue
		}
		ch := &chooser{f, m.vocabularies[i], headings, sample}
		var core [][]int
		isMapped := m.isMapped(f)
		if !isMapped {
			ch.keepTo(c.choices[i])
			c.choices[i], core = ch.choose(isCore)
		}
		var s Source
		if f.IsDistance {
			metres, ok := t.chooseMetres(ch, c.choices[i])
			if ok && len(c.choices[i]) > 1 && !t.mayBeFromWatch(c) {
				// Here that does not settle the tie, but says which column to suggest.
				if c.choices[i][0][0] != metres {
					slices.Reverse(c.choices[i])
				}
			} else if ok {
				c.choices[i], s.InMetres = [][]int{{metres}}, true
			}
		}
		switch {
		case len(c.choices[i]) == 1:
			s.Columns = c.choices[i][0]
			if isCore && !isMapped && len(core) < 2 && !slices.Equal(slices.Concat(core...), s.Columns) {
				s.Displaced, s.Core = true, slices.Concat(core...)
			}
			if !s.InMetres {
				s.Note = parseHeading(t.Header[s.Columns[0]]).note
			}
		case len(c.choices[i]) > 1:
			return severalColumns(c.match, f.Name, "--map '"+f.Name+"=#%d'", c.choices[i])
		case !f.Optional:
			if err := ch.mistake(c.line); err != nil {
				return err
			}
			return m.noHeader(c)
		}
		t.Sources = append(t.Sources, s)
	}
	return nil
}

// mayBeFromWatch reports whether a file has what every watch's export has: dates, or only one runner.
func (t *Table) mayBeFromWatch(c candidate) bool {
	return t.Sources[0].Columns == nil || len(c.choices[len(c.choices)-1]) > 0
}

// chooser finds the columns whose headers name one field.
type chooser struct {
	field    Field
	words    vocabulary
	headings []heading
	sample   Sample
}

// keepTo hides the headings that rank as high as the columns that matched, and yet did not match,
// as a part of a JSON value may. Lesser ones stand by, in case the rows do not bear the first out.
func (c *chooser) keepTo(matched [][]int) {
	columns, top := slices.Concat(matched...), rank(0)
	for _, column := range columns {
		top = c.words.rank(c.headings[column])
	}
	c.headings = slices.Clone(c.headings)
	for column, h := range c.headings {
		if c.words.rank(h) >= top && !slices.Contains(columns, column) {
			c.headings[column] = heading{}
		}
	}
}

// choose returns the equally good columns. Where the core headers suffice, it also
// returns their choice, and the other headers only fill a gap that they leave.
func (c *chooser) choose(isCore bool) (choices, core [][]int) {
	if !isCore {
		return c.best(c.words.rank, c.isBorneOut), nil
	}
	core = c.best(c.words.coreRank, c.isBorneOut)
	if len(core) > 0 && !c.isMostlyBlank(core) {
		return core, core
	}
	other := c.best(c.words.rank, c.mayFillGap)
	if len(other) != 1 || c.isMostlyBlank(other) {
		return core, core
	}
	return other, core
}

// best returns the columns of the highest rank among those that pass a test.
func (c *chooser) best(rankOf func(heading) rank, test func(column int, r rank) bool) [][]int {
	choices, _ := best(c.headings, func(column int, h heading) rank {
		if r := rankOf(h); r > 0 && test(column, r) {
			return r
		}
		return 0
	})
	return choices
}

// isBorneOut takes a good header at its word, and a weak one if its column agrees.
func (c *chooser) isBorneOut(column int, r rank) bool {
	return r > weak || c.sample.firstFits(c.field, column) && (c.field.Mistaken == nil || c.field.Mistaken(c.sample, column) == "")
}

// mayFillGap is isBorneOut, but asks more of an optional field: in an English file, "Data" is seldom a date.
func (c *chooser) mayFillGap(column int, r rank) bool {
	test := c.field.Shows
	if test == nil {
		test = c.field.Fits
	}
	return c.isBorneOut(column, r) && (!c.field.Optional || test != nil && c.sample.Mostly(column, test))
}

// isMostlyBlank reports whether a field that every row needs would make most of them bad.
func (c *chooser) isMostlyBlank(choices [][]int) bool {
	return !c.field.Optional && !c.field.IsDistance && len(c.sample.Values(choices[0][0]))*2 < len(c.sample.Rows)
}

// mistake explains why a header that names the field was passed over, or returns nil.
func (c *chooser) mistake(line int) error {
	for column, h := range c.headings {
		if c.field.Mistaken == nil || c.words.rank(h) == 0 {
			continue
		}
		if what := c.field.Mistaken(c.sample, column); what != "" {
			return &input.Error{
				Line:  line,
				Cause: fmt.Sprintf("no column for %s: %s holds %s", c.field.Name, label(c.sample.Header, column), what),
				Hint:  fmt.Sprintf("give a constant with --set %[1]s=NAME, or name a column with --map %[1]s=HEADER", c.field.Name),
			}
		}
	}
	return nil
}
