package dashboard

import (
	"slices"
)

// addCategories adds a ranking again with the names of a kind rolled up, if they are in two categories or more.
func (r *rankings) addCategories(report string, m measure, kind, title string) error {
	if slices.Contains(r.selection.Rollup, kind) {
		return nil
	}
	if has, err := r.database.HasCategories(kind); err != nil || !has {
		return err
	}
	rolledUp := *r
	rolledUp.selection.Rollup = append(slices.Clone(r.selection.Rollup), kind)
	// Its notes are not true of the whole page.
	rolledUp.page = &Page{}
	c, err := rolledUp.read(report, m)
	if err != nil || len(c.rows) < 2 {
		return err
	}
	c.report.Title = m.withUnit(title)
	c.notes = nil
	for _, column := range []string{"top_flavor", "average", "title"} {
		c.drop(column)
	}
	c.rename(c.report.Subject[0], "category")
	r.add(c)
	return nil
}
