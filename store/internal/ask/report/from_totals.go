package report

import (
	"slices"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/totals"
)

// fromTotals defines relations as tally itself reads them: each is a temporary table, filled from the totals. A
// definition holds only until the same relation is defined again for the same side.
type fromTotals struct {
	resolver *names.Resolver
	sums     *summer
	tables   *tempTables
	copies   *db.SortedCopies
	bigrams  *bigramCounter
}

func (f fromTotals) define(r relation, s selection, side side) (string, error) {
	purpose := "tally_" + r.name + "_" + string(side)
	switch r.shape {
	case sumsOfLog:
		return f.defineSums(purpose, r, r.narrowing(s))
	case listOfNames:
		return f.defineList(purpose, r.kinds[0], s)
	case wordPairs:
		return f.bigrams.define(purpose, s)
	}
	rows, err := f.defineRows(r, s)
	if err != nil {
		return "", err
	}
	return s.rollups.applyTo(rows, r, f.defineCategories)
}

// defineRows returns the query of a log's selected rows, for which no total can stand.
func (f fromTotals) defineRows(r relation, s selection) (string, error) {
	byName, err := overRows{f.resolver}.nameConditions(r, s)
	if err != nil {
		return "", err
	}
	selected := append(byName, dateConditions(s)...)
	stretch, err := f.resolver.Totals.StretchOf(r.log, s.period())
	if err != nil {
		return "", err
	}
	all := "SELECT * FROM main." + r.name
	if column := columnOfGroups(r.log, s); column != "" {
		table, err := f.copies.For(db.Search{Rows: all, Column: column}, stretch.Share)
		if err != nil || table != "" {
			return "SELECT * FROM " + table + where(selected) + " ORDER BY id", err
		}
	}
	return all + where(append(selected, stretch.Condition)), nil
}

// columnOfGroups returns the column of a log in which a selection may differ from many others, or "".
func columnOfGroups(log *totals.Log, s selection) string {
	if place := slices.Index(log.Kinds, s.siblings.kind); place >= 0 {
		return log.Columns[place]
	}
	if s.period().IsSet() {
		return "date"
	}
	return ""
}

// defineCategories returns a table of the name and the category of each name of a kind.
func (f fromTotals) defineCategories(kind string) (string, error) {
	categories, err := f.resolver.Categories(kind)
	if err != nil {
		return "", err
	}
	layout := tempLayout{
		purpose: "tally_categories_" + kind,
		columns: []string{"name TEXT PRIMARY KEY", "category TEXT"},
		isKeyed: true,
	}
	return f.tables.fillList(layout, listSource{categories: categories}, func() (cells []db.Value) {
		for category, members := range categories.Split(nil) {
			for _, name := range members {
				cells = append(cells, db.Str(name), db.Str(category))
			}
		}
		return cells
	})
}

// materialization keeps SQLite from copying what is a table already.
func (fromTotals) materialization() string { return "NOT MATERIALIZED " }

func (f fromTotals) defineSums(purpose string, r relation, s selection) (string, error) {
	q := totals.Query{Log: r.log}
	layout := tempLayout{purpose: purpose}
	for _, c := range r.columns {
		q.By |= c.by
		q.Through = max(q.Through, c.through)
		layout.columns = append(layout.columns, c.declaration())
	}
	sums, err := f.sums.ask(question{Query: q, asksFor: r.asksFor}, s)
	if err != nil {
		return "", err
	}
	cells := make([]db.Value, 0, len(sums)*len(r.columns))
	var total totals.Total
	for i := range sums {
		total = sums[i]
		s.rollups.rename(&total, r.log)
		for _, c := range r.columns {
			cells = append(cells, c.value(&total))
		}
	}
	table, err := f.tables.fill(layout, cells)
	return "SELECT * FROM " + table, err
}

func (f fromTotals) defineList(purpose, kind string, s selection) (string, error) {
	spellings, err := f.resolver.Spellings(kind)
	if err != nil {
		return "", err
	}
	layout := tempLayout{purpose: purpose, columns: []string{kind + " TEXT PRIMARY KEY", "key TEXT"}, isKeyed: true}
	source := listSource{chosen: idOf(s.names(kind)), categories: s.rollups[kind]}
	table, err := f.tables.fillList(layout, source, func() []db.Value {
		listed := spellings.Listed(s.names(kind))
		if source.categories != nil {
			listed = source.categories.RollUp(listed)
		}
		cells := make([]db.Value, 0, len(listed)*len(layout.columns))
		for _, name := range listed {
			cells = append(cells, db.Str(name.Text), db.Str(name.Key))
		}
		return cells
	})
	return "SELECT * FROM " + table, err
}
