package report

import (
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
	// gathered holds, by log, a temporary table that has its period already summed.
	gathered map[*dataset.Table]string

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
	if b.selection.OneOfMany && b.survey.isPlain(kind) {
		return ""
	}
	return b.define("tally_changed_"+kind+"s", once, b.survey.naming.Changed(kind))
}

// slice returns a log's selected rows, less those that are excluded.
func (b *builder) slice(log *dataset.Table, by ...dataset.Part) totals.Slice {
	slice := totals.Slice{Log: log, Format: b.survey.tx.Format, By: by, Period: b.period, From: b.gathered[log]}
	for part, text := range log.Texts {
		kind := text.RuleKind()
		slice.Only[part] = b.chosen(kind)
		if slice.Only[part] == "" {
			slice.Without[part] = b.define("tally_excluded_"+kind+"s", once, b.survey.naming.Excluded(kind))
		}
	}
	return slice
}

// summed returns a log's selected rows, summed by those texts that the query may read.
func (b *builder) summed(log *dataset.Table, sums string) string {
	var by []dataset.Part
	for part, text := range log.Texts {
		if !text.IsFree && sqltext.MayRead(b.query, text.Name) {
			by = append(by, dataset.Part(part))
		}
	}
	return b.named(log, "tally_"+log.Name, by, sums)
}

// named sums a log by some texts, in a CTE of some name, and gives each text its one spelling.
func (b *builder) named(log *dataset.Table, cte string, by []dataset.Part, sums string) string {
	var columns []string
	for _, part := range by {
		column, kind := log.Texts[part].Name, log.Texts[part].RuleKind()
		if changed := b.changed(kind); changed != "" {
			// Without a type, SQLite would not index the column for a join.
			column = fmt.Sprintf("CAST(iif(%[1]s IN %s, %s, %[1]s) AS TEXT) AS %[1]s", column, changed, b.survey.naming.CountsAs(kind, column))
		}
		columns = append(columns, column)
	}
	slice := b.slice(log, by...)
	if b.selection.OneOfMany && len(by) == 1 && slice.Only[1-by[0]] != "" {
		// One name has few spellings, and the query sums anyway. This saves a sort for each.
		slice.By = []dataset.Part{dataset.FirstText, dataset.SecondText}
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

func (b *builder) bigrams() string {
	from, views := b.survey.pairs+" AS pairs", "pairs.views"
	switch {
	case b.period.IsSet():
		visited := b.define("tally_visited", once, b.named(dataset.Visits, "tally_page_views", []dataset.Part{dataset.FirstText}, "views"))
		from, views = visited+" AS visited\nCROSS JOIN "+from+" USING (page_code)", "visited.views"
		if b.period.Since == "" || b.period.Until == "" || b.period.Days() > 20 {
			// Most pages have been visited by then, and the pairs in their stored order need no sorting.
			from = b.survey.pairs + " AS pairs\nCROSS JOIN " + visited + " AS visited USING (page_code)"
		}
	case b.survey.naming.HasRules("page"):
		from += "\nLEFT JOIN " + b.define("tally_moved", once, b.survey.naming.MovedViews()) + " AS moved USING (page_code)"
		views = "(pairs.views + coalesce(moved.views, 0))"
	}
	sql := fmt.Sprintf("SELECT first, second, times * %[1]s AS count\nFROM %s\nWHERE %[1]s > 0", views, from)
	if ignored := b.survey.naming.Ignored(b.selection.Ignore); ignored != "" {
		sql += " AND NOT (" + ignored + ")"
	}
	return sql
}
