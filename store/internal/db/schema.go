package db

import (
	"cmp"
	"context"

	"github.com/tally/tally/store/internal/sqltext"
)

// Object is a table, index, view or trigger.
type Object struct {
	// Type is in lower case.
	Type, Name string
	// Table is the table or view that an index or trigger belongs to. For a table or view it is Name.
	Table string
	// SQL is the statement that makes it.
	SQL string
}

// Drop returns the statement that drops the object, if it is there.
func (o Object) Drop() string { return "DROP " + o.Type + " IF EXISTS main." + sqltext.Name(o.Name) }

const objectsQuery = `SELECT type, name, tbl_name AS "table", sql FROM main.sqlite_schema WHERE sql IS NOT NULL`

// Schema returns the file's objects, in the order of their making.
func (t *Tx) Schema() ([]Object, error) { return All[Object](t, objectsQuery+" ORDER BY rowid") }

// Find returns the table, view or index that has a name in any case, or the zero Object. Those three share their
// names, and triggers have their own.
func (t *Tx) Find(name string) (Object, error) {
	return One[Object](t, objectsQuery+" AND type <> 'trigger' AND name = ? COLLATE NOCASE", name)
}

// Has reports whether the file has a table or view of a name.
func (t *Tx) Has(name string) (bool, error) {
	o, err := t.Find(name)
	return o.Type == "table" || o.Type == "view", err
}

// Stamp returns a number that tells what has become of the schema since an earlier one. Creating something leaves it
// as it is, an ALTER or a VACUUM adds one, and a DROP adds two or more. A copy that was restored from a dump has quite
// another.
func (t *Tx) Stamp() (int64, error) {
	return One[int64](t, `
		SELECT application_id + schema_version - (SELECT count(sql) FROM main.sqlite_schema)
		FROM pragma_application_id, pragma_schema_version`)
}

// WithScratch calls use with a database in memory that has no schema, and lasts only as long as the call.
func WithScratch(use func(*Tx) error) error {
	t := &Tx{ctx: context.Background(), conn: connectToMemory()}
	defer t.close()
	return use(t)
}

// Verify runs quick_check or integrity_check. A row that breaks a CHECK is no damage to the file, so those are not
// tested.
func (t *Tx) Verify(pragma string) error {
	return t.WithoutChecks(func() error {
		fault, err := One[string](t, "PRAGMA "+pragma+"(1)")
		if err != nil || fault == "ok" {
			return err
		}
		return t.BeyondRepair("the database is damaged: " + fault)
	})
}

// WithoutChecks calls do with every CHECK constraint turned off.
func (t *Tx) WithoutChecks(do func() error) error {
	return t.withPragma("ignore_check_constraints", do)
}

// Altering calls do, in which ALTER TABLE neither tests every row nor refuses to work beside a view that is broken.
func (t *Tx) Altering(do func() error) error {
	return t.withPragma("writable_schema", func() error { return t.WithoutChecks(do) })
}

// withPragma calls do with a pragma turned on.
func (t *Tx) withPragma(pragma string, do func() error) error {
	if err := t.Exec("PRAGMA " + pragma + " = 1"); err != nil {
		return err
	}
	failure := do()
	return cmp.Or(failure, t.Exec("PRAGMA "+pragma+" = 0"))
}

// Redefine gives a table another CREATE statement, and touches no row. The statement must have the same columns and
// keys, and the transaction must change the schema in some other way too, or other connections will not notice.
func (t *Tx) Redefine(table, sql string) error {
	err := t.withPragma("writable_schema", func() error {
		return t.Exec("UPDATE main.sqlite_schema SET sql = ? WHERE type = 'table' AND name = ?", sql, table)
	})
	if err != nil {
		return err
	}
	// This has SQLite read the schema again, so a statement that it cannot read fails before anything is committed.
	useTable := "SELECT 1 FROM main." + sqltext.Name(table) + " LIMIT 0"
	return t.Script([]string{"PRAGMA writable_schema = RESET", useTable})
}
