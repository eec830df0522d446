package columns

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
)

// expected says what kind of table the shape needs.
func (s Shape) expected() string {
	var names []string
	for _, f := range s.Fields {
		if !f.Optional {
			names = append(names, f.Name)
		}
	}
	return fmt.Sprintf("expected one table with a row per %s and a column for %s", s.Row, listed(names, "and"))
}

func listed(items []string, conjunction string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// label names a column for a message, as --map would take it.
func label(header []string, column int) string {
	text := "#" + strconv.Itoa(column+1)
	if column < len(header) && header[column] != "" {
		text += " " + cell.Quote([]byte(header[column]))
	}
	return text
}

func listColumns(header []string) string {
	const most = 100
	var labels []string
	for column := range min(len(header), most) {
		labels = append(labels, label(header, column))
	}
	if len(header) > most {
		labels = append(labels, fmt.Sprintf("and %d more", len(header)-most))
	}
	return "the columns are " + strings.Join(labels, ", ")
}

func (m *matcher) noHeader(c candidate) error {
	var missing []string
	first := ""
	for i, f := range m.Fields {
		if len(c.choices[i]) > 0 || !m.needsColumn(f) {
			continue
		}
		first = cmp.Or(first, f.Name)
		if m.isMapped(f) {
			missing = append(missing, fmt.Sprintf("%s (%q)", f.Name, m.Map[f.Name]))
		} else {
			missing = append(missing, f.Name)
		}
	}
	hint := fmt.Sprintf("name a column with --map %[1]s=HEADER or --map '%[1]s=#3', or give a constant with --set %[1]s=VALUE", first)
	if c.named == 0 && !m.NoHeader && !c.view.Named {
		hint += "\nif the file has no header, add --no-header"
	}
	where := ""
	if c.view.Sheet != "" {
		where = fmt.Sprintf(" on the sheet %q", c.view.Sheet)
	}
	return &input.Error{
		Line:  c.line,
		Cause: fmt.Sprintf("no column for %s%s: %s", listed(missing, "or"), where, m.expected()),
		Hint:  listColumns(c.header) + "\n" + hint,
	}
}

// severalColumns suggests the first choice. flag is a format for its number.
func severalColumns(found *match, what, flag string, choices [][]int) error {
	var labels []string
	for _, column := range slices.Concat(choices...) {
		labels = append(labels, label(found.header, column))
	}
	return &input.Error{
		Line:  found.line,
		Cause: fmt.Sprintf("%s could be column %s", what, listed(labels, "or")),
		Hint:  listColumns(found.header) + "\nchoose by number, as in " + fmt.Sprintf(flag, choices[0][0]+1),
	}
}

func severalSheets(found []candidate) error {
	var names []string
	for _, c := range found {
		names = append(names, strconv.Quote(c.view.Sheet))
	}
	return &input.Error{
		Cause: "the sheets " + listed(names, "and") + " each hold such a table",
		Hint:  "load them one at a time, with --sheet NAME",
	}
}

func noSuchSheet(name string, views []input.View) error {
	var names []string
	for _, view := range views {
		names = append(names, strconv.Quote(view.Sheet))
	}
	return &input.Error{Cause: fmt.Sprintf("no sheet is named %q", name), Hint: "--sheet takes " + listed(names, "or")}
}

func (m *matcher) stacked(line int, what string) error {
	return &input.Error{
		Line:  line,
		Cause: what + ": " + m.expected(),
		Hint:  "save each table as a file of its own",
	}
}
