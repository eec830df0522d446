package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/internal/totals"
)

// builder writes the relations that one query reads, as CTEs to put before it.
// They name each table as main.table, since the query's own CTEs could hide it.
type builder struct {
	survey    *survey
	query     string
	selection Selection
	period    calendar.Period
	// lasting is set for SQL that is to stay right at any later time, and in the sqlite3 shell. Other SQL
	// is quicker: it may rest on temporary tables, and on which names the database has now.
	lasting bool
	// err is the first failure to find that out.
	err error

	names, ctes []string
}

// define adds a CTE, unless it is there, and returns its name. For no SQL it returns "".
func (b *builder) define(name, how, sql string) string {
	if sql == "" {
		return ""
	}
	if !slices.Contains(b.names, name) {
		b.names = append(b.names, name)
		b.ctes = append(b.ctes, name+" AS "+how+"(\n  "+strings.ReplaceAll(sql, "\n", "\n  ")+"\n)")
	}
	return name
}

// How a CTE is run.
const (
	inline = ""
	once   = "MATERIALIZED "
)

// nameParams returns the parameters that hold the chosen names' keys, as JSON. They
// are not in the SQL, so that it can be prepared once for one name after another.
func nameParams(s Selection, params map[string]db.Value) map[string]db.Value {
	for _, kind := range []string{"kiosk", "type"} {
		if names := *s.names(kind); names != nil {
			keys := make([]string, len(names))
			for i, name := range names {
				keys[i] = cell.Key(name)
			}
			params["tally_"+kind+"s"] = db.Str(db.JSON(keys))
		}
	}
	return params
}

// chosen returns the relation of the spellings selected of a kind, or "" if all are.
func (b *builder) chosen(kind string) string {
	if names := b.selection.names(kind); names == nil || *names == nil {
		return ""
	}
	return b.define("tally_chosen_"+kind+"s", once, b.survey.naming.Chosen(kind, ":tally_"+kind+"s"))
}

// changed returns the relation of the spellings of a kind that may not count as themselves, or "".
func (b *builder) changed(kind string) string {
	if !b.lasting {
		plain, err := b.survey.isPlain(kind)
		b.fail(err)
		if plain {
			return ""
		}
	}
	return b.define("tally_changed_"+kind+"s", once, b.survey.naming.Changed(kind))
}

func (b *builder) fail(err error) { b.err = cmp.Or(b.err, err) }

// filled returns a query of tally's own after the CTEs that have been defined for it, with no parameter left.
func (b *builder) filled(query string) string {
	return fill(sqltext.With(query, b.ctes), nameParams(b.selection, map[string]db.Value{}))
}

// gather stores the result of such a query in a temporary table for a slice, and returns its name.
func (b *builder) gather(slice totals.Slice, query string) string {
	table, err := slice.Gather(b.survey.tx, b.filled(query))
	b.fail(err)
	return table
}

// scan passes on the rows of such a query.
func (b *builder) scan(query string, use func(db.Row)) error {
	if b.err != nil {
		return b.err
	}
	return b.survey.tx.Scan(b.filled(query), nil, func(r db.Row) bool {
		use(r)
		return true
	})
}

// slice returns a log's selected rows, less those that are excluded.
func (b *builder) slice(log *dataset.Table, by ...dataset.Part) totals.Slice {
	slice := totals.Slice{Log: log, Format: b.survey.tx.Format, By: by, Period: b.period}
	for part, text := range log.Texts {
		kind := text.RuleKind()
		slice.Only[part] = b.chosen(kind)
		if slice.Only[part] == "" {
			slice.Without[part] = b.define("tally_excluded_"+kind+"s", once, b.survey.naming.Excluded(kind))
		}
	}
	return slice
}

// shared returns a temporary table that has a log's period summed for one name after another,
// or "" if the selection is not one of many, or the totals will do.
func (b *builder) shared(log *dataset.Table) string {
	part, ok := choosable(log)
	if !ok || b.lasting || !b.selection.OneOfMany || !b.period.IsSet() {
		return ""
	}
	all := totals.Slice{Log: log, Format: b.survey.tx.Format, By: []dataset.Part{part, 1 - part}, Period: b.period}
	if part == dataset.FirstText && all.HasTotal() {
		return ""
	}
	return b.gather(all, all.SQL())
}

// summed returns a log's selected rows, summed by those texts that the query may read, and how to run that.
func (b *builder) summed(log *dataset.Table, sums string) (how, sql string) {
	var by []dataset.Part
	for part, text := range log.Texts {
		if !text.IsFree && sqltext.MayRead(b.query, text.Name) {
			by = append(by, dataset.Part(part))
		}
	}
	slice := b.slice(log, by...)
	slice.From, slice.NoRows = b.shared(log), true
	// Merged into the query, a respelled name could not be joined by an index.
	how = once
	if len(by) == 1 && !b.lasting && !log.Texts[1].IsFree && sqltext.Calls(b.query, "sum") {
		// The query sums again, so the first pass is left out where that adds no sorting.
		apart := slice
		apart.By = []dataset.Part{dataset.FirstText, dataset.SecondText}
		switch {
		case by[0] == dataset.FirstText && apart.IsInOrder() && b.changed(log.Texts[0].RuleKind()) == "":
			slice, how = apart, inline
		case b.selection.OneOfMany && slice.Only[1-by[0]] != "":
			// One name has few spellings.
			slice = apart
		}
	}
	return how, b.named(slice, "tally_"+log.Name, by, sums)
}

// named defines a slice as a CTE, and selects from it some texts, each in its one spelling, and some sums.
func (b *builder) named(slice totals.Slice, cte string, texts []dataset.Part, sums string) string {
	var columns []string
	for _, part := range texts {
		column, kind := slice.Log.Texts[part].Name, slice.Log.Texts[part].RuleKind()
		if changed := b.changed(kind); changed != "" {
			// Without a type, SQLite would not index the column for a join.
			column = fmt.Sprintf("CAST(iif(%[1]s IN %s, %s, %[1]s) AS TEXT) AS %[1]s", column, changed, b.survey.naming.CountsAs(kind, column))
		}
		columns = append(columns, column)
	}
	return "SELECT " + strings.Join(append(columns, sums), ", ") + "\nFROM " + b.define(cte, inline, slice.SQL())
}

// listed returns each selected name of a kind once, with the key that it sorts by.
func (b *builder) listed(kind string) string {
	sql := b.survey.naming.Listed(kind, b.changed(kind))
	if names := b.selection.names(kind); names == nil || *names == nil {
		return sql
	}
	return "SELECT * FROM (" + sql + ")\nWHERE key IN (SELECT value FROM json_each(:tally_" + kind + "s))"
}

func (b *builder) flavors() string {
	if !b.period.IsSet() || !slices.Contains(b.names, "selected_sales") {
		return b.listed("flavor")
	}
	return "SELECT * FROM (" + b.listed("flavor") + ")\n-- A period without a sale has no ranking.\nWHERE EXISTS (SELECT 1 FROM selected_sales)"
}
