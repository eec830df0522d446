// Package check compares a database with what it should be, and rebuilds what
// can be rebuilt. It owns no table.
package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/logs"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/totals"
)

// Find returns what Repair can put right. Damage that it cannot is an error.
func Find(t *db.Tx) ([]string, error) {
	faults, _, err := find(t)
	return faults, err
}

// Repair is Find, after which it rebuilds the derived tables, views, indexes and triggers if any is wrong.
func Repair(t *db.Tx) ([]string, error) {
	faults, rebuildable, err := find(t)
	if err == nil && faults != nil {
		err = rebuild(t, rebuildable)
	}
	if err != nil {
		return nil, err
	}
	return faults, catalogue.CatchUp(t)
}

func derived() []db.Derived { return slices.Concat(totals.Derived(), catalogue.Derived()) }

// find also returns the objects of tally's schema that hold nothing of their own.
func find(t *db.Tx) (faults []string, rebuildable []db.Object, err error) {
	if err := t.Verify("integrity_check"); err != nil {
		return nil, nil, err
	}
	have, err := t.Schema()
	if err != nil {
		return nil, nil, err
	}
	want, err := t.FreshSchema()
	if err != nil {
		return nil, nil, err
	}
	for _, object := range want {
		if object.Type == "table" && !slices.ContainsFunc(derived(), func(d db.Derived) bool { return d.Table == object.Name }) {
			if err := checkTable(t, object.Name); err != nil {
				return nil, nil, err
			}
			continue
		}
		rebuildable = append(rebuildable, object)
		if !slices.Contains(have, object) {
			faults = append(faults, fmt.Sprintf("the %s %s is missing or changed", object.Type, object.Name))
		}
	}
	// The comparisons need the schema to be whole.
	if faults == nil {
		err = t.Scratch(func() (err error) {
			faults, err = compare(t, rebuildable)
			return err
		})
	}
	return faults, rebuildable, err
}

// checkTable checks a table that cannot be rebuilt. Any key in the five is the user's own.
func checkTable(t *db.Tx, table string) error {
	if has, err := t.Has(table); !has {
		return cmp.Or(err, t.Beyond("the table "+table+" is missing"))
	}
	if dataset.Find(table) != nil {
		return nil
	}
	dangling, err := db.One[bool](t, "SELECT EXISTS (SELECT 1 FROM pragma_foreign_key_check(?))", table)
	if dangling {
		return t.Beyond(table + " refers to a load that was deleted by hand")
	}
	return err
}

// compare hides each derived table behind an empty twin, fills those, and counts the rows that differ.
func compare(t *db.Tx, objects []db.Object) (faults []string, err error) {
	var create, drop []string
	for _, o := range objects {
		if o.Type == "table" {
			create, drop = append(create, strings.Replace(o.SQL, "TABLE", "TEMP TABLE", 1)), append(drop, "DROP TABLE temp."+o.Name)
		}
	}
	if err := t.Script(create); err != nil {
		return nil, err
	}
	if err := fill(t); err != nil {
		return nil, err
	}
	for _, d := range derived() {
		if !slices.ContainsFunc(objects, func(o db.Object) bool { return o.Name == d.Table }) {
			// The file's format is from before this table.
			continue
		}
		wrong, err := db.One[int64](t, fmt.Sprintf(
			"SELECT max((SELECT count(*) FROM (%[1]s EXCEPT %[2]s)), (SELECT count(*) FROM (%[2]s EXCEPT %[1]s)))",
			cmp.Or(d.Want, "SELECT * FROM temp."+d.Table), cmp.Or(d.Have, "SELECT * FROM main."+d.Table)))
		if err != nil {
			return nil, err
		}
		if wrong > 0 {
			faults = append(faults, fmt.Sprintf("%s differs from the five tables in %s", d.Table, problem.Plural(wrong, "row")))
		}
	}
	return faults, t.Script(drop)
}

func fill(t *db.Tx) error {
	for _, table := range dataset.All {
		if table.IsCatalogue() {
			continue
		}
		if err := logs.Recount(t, table); err != nil {
			return err
		}
	}
	return catalogue.Refill(t)
}

func rebuild(t *db.Tx, objects []db.Object) error {
	var drop, tables, rest []string
	for _, o := range slices.Backward(objects) {
		drop = append(drop, "DROP "+o.Type+" IF EXISTS "+o.Name)
	}
	for _, o := range objects {
		if o.Type == "table" {
			tables = append(tables, o.SQL)
		} else {
			rest = append(rest, o.SQL)
		}
	}
	if err := t.Script(slices.Concat(drop, tables)); err != nil {
		return err
	}
	if err := fill(t); err != nil {
		return err
	}
	return t.Script(rest)
}
