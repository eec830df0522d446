package store

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/tally/tally/queries"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
)

// The built-in reports.
const (
	TopFlavors   = "top-flavors"
	AboveAverage = "above-average"
	TopBigram    = "top-bigram"
)

// builtIn holds each report's log, and how many rows it has unless told.
var builtIn = map[string]struct {
	log *dataset.Table
	top int
}{
	TopFlavors:   {dataset.Sales, 3},
	AboveAverage: {dataset.Diary, 0},
	TopBigram:    {dataset.Visits, 1},
}

// Selection narrows a built-in report. A field that it has no use for is ignored.
type Selection struct {
	// Names are kiosks for TopFlavors, and types for AboveAverage. With none, the
	// query of the last counted file applies, unless All is set.
	Names []string
	All   bool
	// Top is the length of a ranking: 0 for its usual length, negative for all of it.
	Top int
	// Ignore leaves out the bigrams that hold one of these words.
	Ignore []string
	// Since and Until are inclusive dates, as YYYY-MM-DD. Either may be empty.
	Since, Until string
}

// Report is a built-in report, ready for Query.
type Report struct {
	Statement
	// Names are the kiosks or types that count, as they were loaded. It is nil if all do.
	Names []string
	// Stored is set if Names is the query of a counted file.
	Stored   bool
	Warnings []Problem
}

// Report prepares a built-in report. It fails with ErrNoData if its tables are empty.
func (r *Reader) Report(name string, s Selection) (*Report, error) {
	report, err := prepareReport(r.ready(), name, s)
	return report, r.trusted(err)
}

func prepareReport(t tx, name string, s Selection) (*Report, error) {
	spec, ok := builtIn[name]
	query, err := queries.FS.ReadFile(name + ".sql")
	if !ok || err != nil {
		return nil, badOption(fmt.Sprintf("no report is named %q", name), "")
	}
	r := &Report{Statement: Statement{SQL: string(query), Params: map[string]Value{
		"top": integer(int64(cmp.Or(s.Top, spec.top))),
	}}}
	if err := r.requireRows(t, spec.log); err != nil {
		return nil, err
	}
	if err := r.selectPeriod(t, spec.log, s); err != nil {
		return nil, err
	}
	if spec.log.Counted.Query == "" {
		r.Params["ignore"] = arrayOf(s.Ignore, func(word string) string { return cell.Word(cell.Tidy(word)) })
		r.setUp, err = bigramsShadow(t)
		return r, err
	}
	if err := r.selectNames(t, spec.log, s); err != nil {
		return nil, err
	}
	r.setUp, err = namesShadow(t)
	return r, err
}

func arrayOf(items []string, normal func(string) string) Value {
	if items == nil {
		return Value{}
	}
	normalised := make([]string, len(items))
	for i, item := range items {
		normalised[i] = normal(item)
	}
	return text(jsonArray(normalised))
}

var inRun = map[*dataset.Table]string{dataset.Pages: ", or give `tally run` --pages FILE"}

func (r *Report) requireRows(t tx, log *dataset.Table) error {
	sets := []*dataset.Table{log}
	if log.Counted.Catalogue != nil {
		sets = append(sets, log.Counted.Catalogue)
	}
	for _, set := range sets {
		if filled, err := one[bool](t, "SELECT EXISTS (SELECT 1 FROM "+set.Name+")"); err != nil {
			return err
		} else if !filled {
			r.Warnings = append(r.Warnings, Problem{
				Cause: "nothing is loaded in " + set.Name,
				Hint:  "load a file with `tally load " + set.Name + " FILE`" + inRun[set],
			})
		}
	}
	if len(r.Warnings) == len(sets) {
		return failure(ErrNoData, r.Warnings[0])
	}
	return nil
}

func (r *Report) selectPeriod(t tx, log *dataset.Table, s Selection) error {
	if r.Params["since"], r.Params["until"] = (Value{}), (Value{}); s.Since+s.Until == "" {
		return nil
	}
	for _, date := range []string{s.Since, s.Until} {
		if date != "" && cell.ISODay([]byte(date)) == 0 {
			return badOption(fmt.Sprintf("%q is not a date", date), "write it as YYYY-MM-DD")
		}
	}
	r.Params["since"] = text(cmp.Or(s.Since, "0000-01-01"))
	r.Params["until"] = text(cmp.Or(s.Until, "9999-12-31"))
	undated, err := one[int64](t, "SELECT coalesce(sum(undated), 0) FROM row_blocks WHERE table_name = ?", log.Name)
	if undated > 0 {
		r.Warnings = append(r.Warnings, Problem{Cause: fmt.Sprintf("the period leaves out %s of %s", counted(undated, "undated row"), log.Name)})
	}
	return err
}

// storedQuery returns the query in effect for a table, as JSON, or "".
func storedQuery(t tx, log *dataset.Table) (string, error) {
	return one[string](t, "SELECT query FROM loads WHERE table_name = ? AND query IS NOT NULL ORDER BY id DESC LIMIT 1", log.Name)
}

func (r *Report) selectNames(t tx, log *dataset.Table, s Selection) (err error) {
	kind := log.Counted.Query
	switch {
	case len(s.Names) > 0:
		var warnings []Problem
		r.Names, warnings, err = loadedSpellings(t, kind, s.Names)
		r.Warnings = append(r.Warnings, warnings...)
	case !s.All:
		var query string
		if query, err = storedQuery(t, log); query != "" {
			r.Stored, err = true, json.Unmarshal([]byte(query), &r.Names)
		}
	}
	r.Names = slices.Compact(r.Names)
	r.Params[kind+"s"] = arrayOf(r.Names, cell.Key)
	return err
}

func counted(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
