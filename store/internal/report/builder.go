package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/internal/totals"
)

// builder writes the relations that one query reads, as CTEs to put before it.
// They name each table as main.table, since the query's own CTEs could hide it.
type builder struct {
	query     string
	selection Selection
	naming    *catalogue.Naming
	// pairs is the relation of every title's bigrams.
	pairs string

	names, ctes []string
	params      map[string]db.Value
}

// define adds a CTE, unless it is there, and returns its name.
func (b *builder) define(name, how, sql string) string {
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

// array gives a list to a parameter, as JSON, and returns that parameter.
func (b *builder) array(name string, items []string, normal func(string) string) string {
	normalised := make([]string, len(items))
	for i, item := range items {
		normalised[i] = normal(item)
	}
	b.params["tally_"+name] = db.Str(db.JSON(normalised))
	return ":tally_" + name
}

// chosen returns the relation of the spellings selected of a kind, or "" if all are.
func (b *builder) chosen(kind string) string {
	names := b.selection.names(kind)
	if names == nil || *names == nil {
		return ""
	}
	return b.define("tally_chosen_"+kind+"s", once, b.naming.Chosen(kind, b.array(kind+"s", *names, cell.Key)))
}

// changed returns the relation of the spellings of a kind that count as another.
func (b *builder) changed(kind string) string {
	return b.define("tally_changed_"+kind+"s", once, b.naming.Changed(kind))
}

// summed returns a log's selected rows, summed by those texts that the query may read.
func (b *builder) summed(log *dataset.Table, sums string) string {
	slice := totals.Slice{Log: log, Period: b.selection.period()}
	var columns []string
	for part, text := range log.Texts {
		slice.Only[part] = b.chosen(text.Kind)
		if text.IsFree || !sqltext.MayRead(b.query, text.Name) {
			continue
		}
		slice.By = append(slice.By, dataset.Part(part))
		if text.Kind == "" {
			columns = append(columns, text.Name)
			continue
		}
		// Without a type, SQLite would not index the column for a join.
		columns = append(columns, fmt.Sprintf("CAST(iif(%[1]s IN %s, %s, %[1]s) AS TEXT) AS %[1]s", text.Name, b.changed(text.Kind), b.naming.CountsAs(text.Kind, text.Name)))
	}
	return "SELECT " + strings.Join(append(columns, sums), ", ") + "\nFROM " + b.define("tally_"+log.Name, inline, slice.SQL())
}

// listed returns each name of a kind once, with the key that it sorts by.
func (b *builder) listed(kind string) string {
	return b.naming.Listed(kind, b.changed(kind))
}

func (b *builder) flavors() string {
	if !b.selection.period().IsSet() || !slices.Contains(b.names, "selected_sales") {
		return b.listed("flavor")
	}
	return "-- A period without a sale has no ranking.\n" + b.listed("flavor") + "\n  AND EXISTS (SELECT 1 FROM selected_sales)"
}

func (b *builder) bigrams() string {
	from, views := b.pairs+" AS pairs", "pairs.views"
	if b.selection.period().IsSet() {
		slice := totals.Slice{Log: dataset.Visits, By: []dataset.Part{dataset.FirstText}, Period: b.selection.period()}
		from, views = b.define("tally_visited", inline, slice.SQL())+" AS visited\nCROSS JOIN "+from+" USING (page_code)", "visited.views"
	}
	sql := fmt.Sprintf("SELECT first, second, times * %[1]s AS count\nFROM %s\nWHERE %[1]s > 0", views, from)
	if len(b.selection.Ignore) == 0 {
		return sql
	}
	words := b.array("ignore", b.selection.Ignore, func(word string) string { return cell.Word(cell.Tidy(word)) })
	return sql + fmt.Sprintf(" AND first NOT IN %[1]s AND second NOT IN %[1]s", b.define("tally_ignored", once, "SELECT value FROM json_each("+words+")"))
}
