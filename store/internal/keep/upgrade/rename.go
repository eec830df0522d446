package upgrade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/migrations"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
)

// makeRoom renames whatever of the user's has a name that a later format will use. It warns of that, and of what reads
// a table that the latest format lacks.
func makeRoom(t *db.Tx, old layout, later []layout) error {
	latest := later[len(later)-1]
	for _, c := range latest.columns {
		isAdded := old.hasName(c.Table) && !slices.Contains(old.columns, c)
		if !isAdded {
			continue
		}
		if err := renameColumn(t, c); err != nil {
			return err
		}
	}
	objects, err := t.Schema()
	if err != nil {
		return err
	}
	dropped := droppedNames(old, latest)
	for _, o := range slices.DeleteFunc(objects, old.holds) {
		if read := sqltext.Reads(o.SQL, dropped); read != nil {
			lacked := strings.Join(read, " and ")
			t.Warn(
				fmt.Sprintf("your %s %s reads %s, which this format lacks", o.Type, o.Name, lacked),
				"it is kept as it is; rewrite it over the five tables or the views, or drop it")
		}
		if !isInTheWay(o, later) {
			continue
		}
		if err := renameObject(t, o); err != nil {
			return err
		}
	}
	return nil
}

// droppedNames returns the names that an old format has and the latest lacks.
func droppedNames(old, latest layout) (names []string) {
	for _, o := range old.objects {
		if !latest.hasName(o.Name) {
			names = append(names, o.Name)
		}
	}
	return names
}

// isInTheWay reports whether an object of the user's must give up its name to one of a later format.
func isInTheWay(o db.Object, later []layout) bool {
	if migrations.Find(strings.ToLower(o.Name)).IsRelation() {
		// A table or view takes the relation's place, and a trigger can stand beside it.
		return o.Type == "index"
	}
	return slices.ContainsFunc(later, func(l layout) bool { return l.hasName(o.Name) })
}

// freeName adds _own to a name until it is none of those that are taken, which are in lower case.
func freeName(name string, taken []string) string {
	for slices.Contains(taken, strings.ToLower(name)) {
		name += "_own"
	}
	return name
}

// renameColumn renames the user's column that has the name of a new one, if there is one.
func renameColumn(t *db.Tx, c column) error {
	name, err := db.One[string](t, `
		SELECT name FROM pragma_table_xinfo(?) WHERE name = ? COLLATE NOCASE`, c.Table, c.Name)
	if err != nil || name == "" {
		return err
	}
	taken, err := db.All[string](t, "SELECT lower(name) FROM pragma_table_xinfo(?)", c.Table)
	if err != nil {
		return err
	}
	newName := freeName(name, taken)
	t.Warn(fmt.Sprintf("your column %s.%s is now %s, since tally has one of that name", c.Table, name, newName), "")
	rename := fmt.Sprintf("ALTER TABLE %s RENAME COLUMN %s TO %s", c.Table, sqltext.Name(name), sqltext.Name(newName))
	if err := t.Exec(rename); err != nil {
		return err
	}
	return renameInTakenRows(t, c.Table, name, newName)
}

// renameInTakenRows renames a column in the rows that formats 6 to 8 kept, as JSON, for unload to put back.
func renameInTakenRows(t *db.Tx, table, name, newName string) error {
	hasTakenRows, err := t.Has("load_taken")
	if err != nil || !hasTakenRows {
		return err
	}
	return t.Exec(`
		UPDATE load_taken SET columns = json_set(json_remove(columns, ?1), ?2, columns -> ?1)
		WHERE load_id IN (SELECT id FROM loads WHERE table_name = ?3) AND json_type(columns, ?1) IS NOT NULL`,
		"$."+name, "$."+newName, table)
}

// renameObject renames a table, view, index or trigger, also in what refers to it.
func renameObject(t *db.Tx, o db.Object) error {
	taken, err := db.All[string](t, "SELECT lower(name) FROM sqlite_schema")
	if err != nil {
		return err
	}
	newName := freeName(o.Name, taken)
	t.Warn(fmt.Sprintf("your %s %s is now %s, since tally has one of that name", o.Type, o.Name, newName), "")
	if o.Type == "table" {
		return t.Exec(fmt.Sprintf("ALTER TABLE %s RENAME TO %s", sqltext.Name(o.Name), sqltext.Name(newName)))
	}
	// SQLite renames only tables, so the rest are made again.
	objects, err := t.Schema()
	if err != nil {
		return err
	}
	var drops, creates []string
	for _, other := range objects {
		sql := sqltext.Rename(other.SQL, o.Name, newName)
		if sql != other.SQL && other.Type != "table" {
			drops = append(drops, other.Drop())
			creates = append(creates, sql)
		}
	}
	return t.Script(append(drops, creates...))
}
