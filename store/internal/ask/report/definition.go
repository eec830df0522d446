package report

import (
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tally/tally/queries"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/problem"
)

// Definition is a report's file: one query, under "-- key: value" comments that say how to show it.
type Definition struct {
	// Name is the file's, without .sql. It is empty for a query that has no file.
	Name string
	// SQL is the query, without those comments.
	SQL string

	// Title heads the report, and Help describes it in a list. Empty is said when it has no rows.
	Title, Help, Empty string
	// Format is the output format, unless one is asked for.
	Format string
	// Subject names the columns that say what a row is about, and OneLine puts them all on one line.
	Subject []string
	OneLine bool
	// Figure names the column that is drawn as bars, and Line one with a value to hold them against.
	Figure, Caption   string
	Line, LineCaption string
	// Top is the value of :top unless one is given: -1 for all rows, or 0 if the file has none.
	Top int
	// CountedQuery is set if the query of the last counted file applies.
	CountedQuery bool
}

// Parse reads a report's file. Its other comments stay in the SQL, and so does
// one with a value that its key cannot take: it may be prose.
func Parse(name, text string) Definition {
	d := Definition{Name: name, Title: name}
	text = strings.TrimPrefix(text, "\ufeff")
	for line := range strings.Lines(text) {
		comment, isComment := strings.CutPrefix(strings.TrimSpace(line), "--")
		if !isComment && comment != "" {
			break
		}
		text = text[len(line):]
		key, value, _ := strings.Cut(comment, ":")
		if !d.set(strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)) {
			d.SQL += line
		}
	}
	d.SQL += text
	return d
}

func (d *Definition) set(key, value string) bool {
	texts := map[string]*string{
		"title": &d.Title, "help": &d.Help, "empty": &d.Empty, "format": &d.Format,
		"figure": &d.Figure, "caption": &d.Caption, "line": &d.Line, "line-caption": &d.LineCaption,
	}
	switches := map[string]*bool{"one-line": &d.OneLine, "counted-query": &d.CountedQuery}
	top, err := strconv.Atoi(value)
	switch {
	case value == "":
		return false
	case texts[key] != nil:
		*texts[key] = value
	case switches[key] != nil && (value == "yes" || value == "no"):
		*switches[key] = value == "yes"
	case key == "subject":
		d.Subject = strings.Split(value, ",")
		for i, column := range d.Subject {
			d.Subject[i] = strings.TrimSpace(column)
		}
	case key == "top" && value == "all":
		d.Top = -1
	case key == "top" && err == nil && top > 0:
		d.Top = top
	default:
		return false
	}
	return true
}

// BuiltIn returns the reports in queries/, by name.
func BuiltIn() []Definition {
	all := slices.Clone(builtIn())
	for i := range all {
		all[i].Subject = slices.Clone(all[i].Subject)
	}
	return all
}

var builtIn = sync.OnceValue(func() (all []Definition) {
	files, _ := fs.Glob(queries.FS, "*.sql")
	for _, file := range files {
		text, _ := queries.FS.ReadFile(file)
		all = append(all, Parse(strings.TrimSuffix(file, ".sql"), string(text)))
	}
	return all
})

// Find returns a built-in report.
func Find(name string) (Definition, error) {
	var names []string
	for _, d := range BuiltIn() {
		if d.Name == name {
			return d, nil
		}
		names = append(names, d.Name)
	}
	return Definition{}, problem.BadOption(fmt.Sprintf("no report is named %q", name), "the built-in reports are "+strings.Join(names, ", "))
}

func (d Definition) isBuiltIn() bool {
	return slices.ContainsFunc(builtIn(), func(ours Definition) bool { return ours.Name == d.Name && ours.SQL == d.SQL })
}

// ReadsRelations reports whether the query reads a selected_ relation or a clean_ view that it does not define itself.
func (d Definition) ReadsRelations() bool { return len(relationsIn(d.SQL)) > 0 }

// Tables returns the log that the report sums, and its catalogue if that has
// one. Both are empty unless the report reads exactly one log.
func (d Definition) Tables() (log, catalogue string) {
	logs := logsOf(relationsIn(d.SQL))
	if len(logs) != 1 {
		return "", ""
	}
	return logs[0].Name, map[*totals.Log]string{totals.Sales: "flavors", totals.Visits: "pages"}[logs[0]]
}
