package db

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"

	"github.com/tally/tally/migrations"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/problem"
)

// upgrade brings the file from a format to the latest. It runs inside a write's own transaction,
// so two processes cannot both apply a migration, and a kill leaves the earlier format whole.
func (t *Tx) upgrade(from int) error {
	if t.InMemory() {
		// This database will never be upgraded, so it can skip goose's bookkeeping.
		return t.Script(migrationTexts())
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, t.conn.DB.DB, migrations.FS,
		goose.WithIsolateDDL(true), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	// ALTER TABLE would otherwise refuse to work beside a view of the user's that is broken, and test every row.
	return t.with("writable_schema", func() error {
		return t.WithoutChecks(func() error {
			if err := t.makeRoom(from); err != nil {
				return err
			}
			_, err := provider.Up(t.ctx)
			return err
		})
	})
}

// makeRoom renames whatever of the user's has a name that the migrations after
// some format will use. It warns of that, and of what reads a table that they will drop.
func (t *Tx) makeRoom(from int) error {
	if from == 0 {
		return nil
	}
	formats, err := layouts()
	if err != nil {
		return err
	}
	old, later, latest := formats[from], formats[from+1:], formats[Latest]
	for _, column := range latest.columns {
		if old.has(column.Table) && !slices.Contains(old.columns, column) {
			if err := t.renameColumn(column); err != nil {
				return err
			}
		}
	}
	var dropped []string
	for _, o := range old.objects {
		if !latest.has(o.Name) {
			dropped = append(dropped, o.Name)
		}
	}
	objects, err := t.Schema()
	if err != nil {
		return err
	}
	for _, o := range objects {
		if old.has(o.Name) {
			continue
		}
		if read := sqltext.Reads(o.SQL, dropped); read != nil {
			t.warn(fmt.Sprintf("your %s %s reads %s, which this format lacks", o.Type, o.Name, strings.Join(read, " and ")),
				"it is kept as it is; rewrite it over the five tables or the views, or drop it")
		}
		if slices.ContainsFunc(later, func(l layout) bool { return l.has(o.Name) }) {
			if err := t.renameObject(o); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Tx) warn(cause, hint string) {
	t.warnings = append(t.warnings, problem.Problem{File: t.path, Cause: cause, Hint: hint})
}

// ownName returns NAME_own, or a longer name if a query for the names in use has that.
func (t *Tx) ownName(name, inUse string, args ...any) (string, error) {
	taken, err := All[string](t, inUse, args...)
	for slices.Contains(taken, strings.ToLower(name)) {
		name += "_own"
	}
	return name, err
}

// renameColumn renames the user's column that has the name of a new one, if there is one.
func (t *Tx) renameColumn(c column) error {
	name, err := One[string](t, "SELECT name FROM pragma_table_xinfo(?) WHERE name = ? COLLATE NOCASE", c.Table, c.Name)
	if name == "" {
		return err
	}
	own, err := t.ownName(name, "SELECT lower(name) FROM pragma_table_xinfo(?)", c.Table)
	if err != nil {
		return err
	}
	t.warn(fmt.Sprintf("your column %s.%s is now %s, since tally has one of that name", c.Table, name, own), "")
	if err := t.Exec(fmt.Sprintf("ALTER TABLE %s RENAME COLUMN %s TO %s", c.Table, sqltext.Name(name), sqltext.Name(own))); err != nil {
		return err
	}
	if kept, err := t.Has("load_taken"); !kept {
		return err
	}
	return t.Exec(`
		UPDATE load_taken SET columns = json_set(json_remove(columns, ?1), ?2, columns -> ?1)
		WHERE load_id IN (SELECT id FROM loads WHERE table_name = ?3) AND json_type(columns, ?1) IS NOT NULL`, "$."+name, "$."+own, c.Table)
}

// renameObject renames a table, view, index or trigger, also in what refers to it.
func (t *Tx) renameObject(o Object) error {
	own, err := t.ownName(o.Name, "SELECT lower(name) FROM sqlite_schema")
	if err != nil {
		return err
	}
	t.warn(fmt.Sprintf("your %s %s is now %s, since tally has one of that name", o.Type, o.Name, own), "")
	if o.Type == "table" {
		return t.Exec(fmt.Sprintf("ALTER TABLE %s RENAME TO %s", sqltext.Name(o.Name), sqltext.Name(own)))
	}
	// SQLite renames only tables, so the rest are made again.
	objects, err := t.Schema()
	if err != nil {
		return err
	}
	var drop, create []string
	for _, user := range objects {
		if sql := sqltext.Rename(user.SQL, o.Name, own); sql != user.SQL && user.Type != "table" {
			drop, create = append(drop, user.Drop()), append(create, sql)
		}
	}
	return t.Script(append(drop, create...))
}
