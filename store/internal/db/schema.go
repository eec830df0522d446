package db

import (
	"io/fs"
	"strings"
	"sync"

	"github.com/tally/tally/migrations"
)

// Object is a table, index, view or trigger.
type Object struct{ Type, Name, Table, SQL string }

// Schema returns the file's objects, in the order of their making.
func (t *Tx) Schema() ([]Object, error) {
	return All[Object](t, `SELECT type, name, tbl_name AS "table", sql FROM main.sqlite_schema WHERE sql IS NOT NULL ORDER BY rowid`)
}

// FreshSchema returns the objects that tally makes for the file's format.
func (t *Tx) FreshSchema() ([]Object, error) {
	fresh := &Tx{ctx: t.ctx, conn: connect("", "")}
	defer fresh.conn.close()
	if err := fresh.migrate(t.Format); err != nil {
		return nil, err
	}
	return fresh.Schema()
}

// Has reports whether the file has a table or view of a name.
func (t *Tx) Has(name string) (bool, error) {
	return One[bool](t, "SELECT EXISTS (SELECT 1 FROM main.sqlite_schema WHERE type IN ('table', 'view') AND name = ? COLLATE NOCASE)", name)
}

// IsOurs reports whether the object is just as a migration made it, and so holds nothing of the user's.
func (o Object) IsOurs() bool { return strings.Contains(migrationText(), o.SQL) }

var migrationText = sync.OnceValue(func() string {
	var all strings.Builder
	names, _ := fs.Glob(migrations.FS, "*.sql")
	for _, name := range names {
		text, _ := migrations.FS.ReadFile(name)
		all.Write(text)
	}
	return all.String()
})

// Verify runs quick_check or integrity_check. A row that breaks a CHECK is no
// damage to the file, so those are not tested.
func (t *Tx) Verify(pragma string) error {
	var fault string
	err := t.WithoutChecks(func() (err error) {
		fault, err = One[string](t, "PRAGMA "+pragma+"(1)")
		return err
	})
	if err != nil || fault == "ok" {
		return err
	}
	return t.Beyond("the database is damaged: " + fault)
}

// WithoutChecks calls do with every CHECK constraint turned off.
func (t *Tx) WithoutChecks(do func() error) error {
	if err := t.Exec("PRAGMA ignore_check_constraints = 1"); err != nil {
		return err
	}
	failure := do()
	if err := t.Exec("PRAGMA ignore_check_constraints = 0"); failure == nil {
		return err
	}
	return failure
}

// Derived is a table that follows from others. A check fills a temporary twin
// of it afresh, and compares the two.
type Derived struct {
	Table string
	// Want and Have select the rows to compare, from the twin and from the table. Empty means all of each.
	Want, Have string
}
