package columns

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/format/lazyregexp"
)

// This file words where a table's fields come from, for a load's summary and for --dry-run.

// orElse stands between the alternatives of an origin.
const orElse = ", else "

// Describe says in words where a field comes from. It returns "" for one that the file lacks.
func (t *Table) Describe(origin *Origin) string {
	if origin.Description != "" {
		return origin.Description
	}
	if len(origin.Constant) > 0 {
		return "set to " + cell.Quote(origin.Constant)
	}
	between := " + "
	if origin.AreAlternatives {
		between = orElse
	}
	described := strings.Join(t.Labels(origin.Columns), between)
	if origin.Default != nil {
		described += orElse + cell.Quote(origin.Default)
	}
	return described
}

// Outline says where a Table was found. It is small, so that a command can keep one for each of its files.
type Outline struct {
	Sheet     string
	Delimiter byte
	// HeaderLine is 0 unless the header is a record of the file.
	HeaderLine int
	// Origins has what Describe says of each field, and Reasons why it has those columns.
	Origins, Reasons []string
}

// Outline describes the table and its first fields. The argument counts those.
func (t *Table) Outline(fields int) *Outline {
	outline := &Outline{Sheet: t.View.Sheet, Delimiter: t.View.Delimiter}
	if t.HeaderRow != nil {
		outline.HeaderLine = t.HeaderRow.Line
	}
	for i := range fields {
		outline.Origins = append(outline.Origins, t.Describe(&t.Origins[i]))
		outline.Reasons = append(outline.Reasons, t.Origins[i].Why)
	}
	return outline
}

// labels matches a Label that has a header, such as #3 "Qty".
var labels = lazyregexp.New(`#\d+ "(?:[^"\\]|\\.)*"`)

// InShort returns the origin of the field at an index with Qty in place of #3 "Qty". Alternatives that have one
// header, as Strava's elapsed times do, are named once.
func (o *Outline) InShort(field int) string {
	short := labels().ReplaceAllStringFunc(o.Origins[field], func(label string) string {
		_, quoted, _ := strings.Cut(label, " ")
		header, _ := strconv.Unquote(quoted)
		return header
	})
	return strings.Join(slices.Compact(strings.Split(short, orElse)), orElse)
}
