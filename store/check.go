package store

import (
	"context"
	"fmt"
	"slices"
)

// schemaObject is a row of sqlite_schema.
type schemaObject struct{ Type, Name, SQL string }

// Check runs SQLite's integrity checks, and compares the schema with tally's
// and every derived table with the five. It returns what Repair can put right.
// Damage that Repair cannot is an error.
func (s *Store) Check(ctx context.Context) (faults []string, err error) {
	err = s.Read(ctx, func(r *Reader) error {
		faults, _, err = s.check(r.tx)
		return r.trusted(err)
	})
	return faults, err
}

// Repair is Check, after which it rebuilds the derived tables, views, indexes
// and triggers if anything is wrong with them. It returns what was.
func (s *Store) Repair(ctx context.Context) (faults []string, err error) {
	err = s.write(ctx, existing, func(t tx) error {
		var rebuilt []schemaObject
		if faults, rebuilt, err = s.check(t); err != nil {
			return err
		}
		if faults != nil {
			if err := rebuild(t, rebuilt); err != nil {
				return err
			}
		}
		return catchUp(t)
	})
	return faults, err
}

// check also returns the objects of tally's schema that hold nothing of their own.
func (s *Store) check(t tx) (faults []string, rebuildable []schemaObject, err error) {
	if err := s.verify(t, "integrity_check"); err != nil {
		return nil, nil, err
	}
	if table, err := one[string](t, `SELECT "table" FROM pragma_foreign_key_check LIMIT 1`); err != nil {
		return nil, nil, err
	} else if table != "" {
		return nil, nil, failure(nil, Problem{File: s.path, Cause: table + " refers to a load that was deleted by hand", Hint: restoreHint})
	}
	const schema = "SELECT type, name, sql FROM main.sqlite_schema WHERE sql IS NOT NULL ORDER BY rowid"
	have, err := all[schemaObject](t, schema)
	if err != nil {
		return nil, nil, err
	}
	var want []schemaObject
	fresh := NewInMemory()
	defer fresh.Close()
	if err := fresh.inMemory(t.ctx, func(t tx) (err error) { want, err = all[schemaObject](t, schema); return err }); err != nil {
		return nil, nil, err
	}
	tables := derivedTables()
	for _, object := range want {
		i := slices.IndexFunc(have, func(o schemaObject) bool { return o.Type == object.Type && o.Name == object.Name })
		if object.Type != "table" || slices.ContainsFunc(tables, func(d derived) bool { return d.table == object.Name }) {
			if rebuildable = append(rebuildable, object); i < 0 || have[i] != object {
				faults = append(faults, fmt.Sprintf("the %s %s is missing or changed", object.Type, object.Name))
			}
		} else if i < 0 {
			return nil, nil, failure(nil, Problem{File: s.path, Cause: "the table " + object.Name + " is missing", Hint: restoreHint})
		}
	}
	// The comparisons need the schema to be whole.
	if faults == nil {
		faults, err = compare(t, tables)
	}
	return faults, rebuildable, err
}

func compare(t tx, tables []derived) (faults []string, err error) {
	err = t.script([]string{"PRAGMA query_only = 0", "CREATE TEMP TABLE wanted_bigrams AS SELECT * FROM page_bigrams WHERE false"})
	if err == nil {
		err = storeBigrams(t, "temp.wanted_bigrams", "NOT "+isPending)
	}
	if err != nil {
		return nil, err
	}
	for _, d := range tables {
		wrong, err := one[int64](t, fmt.Sprintf(`
			WITH want AS MATERIALIZED (%s), have AS MATERIALIZED (%s)
			SELECT max((SELECT count(*) FROM (SELECT * FROM want EXCEPT SELECT * FROM have)),
			           (SELECT count(*) FROM (SELECT * FROM have EXCEPT SELECT * FROM want)))`, d.want, d.have))
		if err != nil {
			return nil, err
		} else if wrong > 0 {
			faults = append(faults, fmt.Sprintf("%s differs from the five tables in %s", d.table, counted(wrong, "row")))
		}
	}
	return faults, t.exec("DROP TABLE temp.wanted_bigrams")
}

func rebuild(t tx, objects []schemaObject) error {
	var drop, tables, fill, rest []string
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
	for _, d := range derivedTables() {
		fill = append(fill, d.fill)
	}
	return t.script(slices.Concat(drop, tables, fill, rest))
}
