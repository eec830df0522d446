package columns

import (
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
)

// Options are what the user said about a file's columns.
type Options struct {
	// Map gives a field's column as HEADER, #3 or A+B. Set gives its constant.
	Map, Set map[string]string
	Where    []Condition
	// Refunds picks the rows whose amounts are to be negative, and Fill names the columns whose blanks repeat the cell above.
	Refunds  []Condition
	Fill     []string
	NoHeader bool
	Sheet    string
	// Unit is the unit given for all distances, or 0.
	Unit cell.Unit
}

// Condition keeps the rows whose cell in a column is, or is not, a value.
type Condition struct {
	Column, Value string
	Negated       bool
	// Holds is set if the cell need only hold the value.
	Holds bool
}

// matcher tries rows as the header.
type matcher struct {
	Shape
	Options
	vocabularies []vocabulary
}

func newMatcher(shape Shape, options Options) *matcher {
	m := &matcher{Shape: shape, Options: options}
	for _, f := range shape.Fields {
		m.vocabularies = append(m.vocabularies, f.vocabulary())
	}
	return m
}

// match is how well one row serves as the header.
type match struct {
	line   int
	header []string
	// choices holds, by field, the equally good ways to fill it: each the
	// columns to join.
	choices [][][]int
	guessed []bool // by field: its choices are Weak headers
	named   int    // fields that a cell of the row names
	missing int    // fields that need a column and have none
}

func (m *matcher) match(r *input.Record) *match {
	found := &match{line: r.Line, choices: make([][][]int, len(m.Fields)), guessed: make([]bool, len(m.Fields))}
	headings := make([]heading, len(r.Cells))
	for i, c := range r.Cells {
		text := ""
		if !m.NoHeader {
			text = cell.Tidy(string(cell.Trim(c)))
		}
		found.header, headings[i] = append(found.header, text), parseHeading(text)
	}
	for i, f := range m.Fields {
		if spec, ok := m.Map[f.Name]; ok {
			found.choices[i] = joined(found.header, spec)
			for _, column := range slices.Concat(found.choices[i]...) {
				headings[column] = heading{}
			}
		}
	}
	for i, f := range m.Fields {
		if _, isSet := m.Set[f.Name]; isSet {
			continue
		}
		spec, isMapped := m.Map[f.Name]
		if !isMapped {
			found.choices[i], found.guessed[i] = best(m.vocabularies[i], headings)
		}
		if len(found.choices[i]) == 0 && (isMapped || !f.Optional) {
			found.missing++
		} else if len(found.choices[i]) > 0 && !isPositional(spec) {
			found.named++
		}
	}
	return found
}

func best(v vocabulary, headings []heading) (choices [][]int, guessed bool) {
	top := rank(1)
	for column, h := range headings {
		if r := v.rank(h); r > top {
			top, choices = r, [][]int{{column}}
		} else if r == top {
			choices = append(choices, []int{column})
		}
	}
	return choices, choices != nil && top <= weak
}

// needsNames reports whether the header must name a field for the load to work.
func (m *matcher) needsNames() bool {
	return slices.ContainsFunc(m.Fields, func(f Field) bool {
		_, isSet := m.Set[f.Name]
		spec, isMapped := m.Map[f.Name]
		return !isSet && !isPositional(spec) && (isMapped || !f.Optional)
	})
}

func position(spec string) (column int, ok bool) {
	digits, ok := strings.CutPrefix(strings.TrimSpace(spec), "#")
	n, isNumber := cell.Digits([]byte(digits))
	return int(n) - 1, ok && isNumber
}

func isPositional(spec string) bool {
	return !slices.ContainsFunc(strings.Split(spec, "+"), func(part string) bool {
		_, ok := position(part)
		return !ok
	})
}

// lookUp returns the columns that HEADER or #3 may mean.
func lookUp(header []string, spec string) (choices [][]int) {
	if column, ok := position(spec); ok {
		if column < 0 || column >= len(header) {
			return nil
		}
		return [][]int{{column}}
	}
	for _, normal := range []func(string) string{cell.Tidy, cell.Key} {
		want := normal(spec)
		for column, text := range header {
			if text != "" && normal(text) == want {
				choices = append(choices, []int{column})
			}
		}
		if choices != nil {
			break
		}
	}
	return choices
}

// joined is lookUp that also knows A+B.
func joined(header []string, spec string) [][]int {
	if choices := lookUp(header, spec); choices != nil {
		return choices
	}
	var columns []int
	for part := range strings.SplitSeq(spec, "+") {
		choices := lookUp(header, part)
		if len(choices) != 1 {
			return choices
		}
		columns = append(columns, choices[0][0])
	}
	return [][]int{columns}
}
