package db

import (
	"context"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/tally/tally/migrations"
	"github.com/tally/tally/store/internal/sqltext"
)

// Object is a table, index, view or trigger.
type Object struct{ Type, Name, Table, SQL string }

// Drop returns the statement that drops the object, if it is there.
func (o Object) Drop() string { return "DROP " + o.Type + " IF EXISTS main." + sqltext.Name(o.Name) }

// Schema returns the file's objects, in the order of their making.
func (t *Tx) Schema() ([]Object, error) {
	return All[Object](t, `SELECT type, name, tbl_name AS "table", sql FROM main.sqlite_schema WHERE sql IS NOT NULL ORDER BY rowid`)
}

// FreshSchema returns the objects that the migrations make, in the order of their making.
func FreshSchema() ([]Object, error) {
	formats, err := layouts()
	if err != nil {
		return nil, err
	}
	return formats[Latest].objects, nil
}

// Has reports whether the file has a table or view of a name.
func (t *Tx) Has(name string) (bool, error) {
	return One[bool](t, "SELECT EXISTS (SELECT 1 FROM main.sqlite_schema WHERE type IN ('table', 'view') AND name = ? COLLATE NOCASE)", name)
}

// Stamp returns a number that tells what has become of the schema since an earlier one. Creating
// something leaves it as it is, an ALTER or a VACUUM adds one, and a DROP adds two or more.
// A copy that was restored from a dump has quite another.
func (t *Tx) Stamp() (int64, error) {
	return One[int64](t, `
		SELECT application_id + schema_version - (SELECT count(sql) FROM main.sqlite_schema)
		FROM pragma_application_id, pragma_schema_version`)
}

// layout is what a new database of some format holds.
type layout struct {
	objects []Object
	columns []column
}

type column struct{ Table, Name string }

func (l layout) has(name string) bool {
	return slices.ContainsFunc(l.objects, func(o Object) bool { return strings.EqualFold(o.Name, name) })
}

// layouts returns the layout of each format, by its number.
var layouts = sync.OnceValues(func() ([]layout, error) {
	t := &Tx{ctx: context.Background(), conn: connectToMemory()}
	defer t.conn.close()
	formats := []layout{{}}
	for _, migration := range migrationTexts() {
		if err := t.Exec(migration); err != nil {
			return nil, err
		}
		objects, err := t.Schema()
		if err != nil {
			return nil, err
		}
		columns, err := All[column](t, `SELECT s.name AS "table", c.name FROM sqlite_schema AS s, pragma_table_info(s.name) AS c WHERE s.type = 'table'`)
		if err != nil {
			return nil, err
		}
		formats = append(formats, layout{objects, columns})
	}
	return formats, nil
})

// migrationTexts returns the migrations in order. To SQLite, goose's annotations are comments.
func migrationTexts() (texts []string) {
	names, _ := fs.Glob(migrations.FS, "*.sql")
	for _, name := range names {
		text, _ := migrations.FS.ReadFile(name)
		texts = append(texts, string(text))
	}
	return texts
}

// Verify runs quick_check or integrity_check. A row that breaks a CHECK is no
// damage to the file, so those are not tested.
func (t *Tx) Verify(pragma string) error {
	return t.WithoutChecks(func() error {
		fault, err := One[string](t, "PRAGMA "+pragma+"(1)")
		if err != nil || fault == "ok" {
			return err
		}
		return t.Beyond("the database is damaged: " + fault)
	})
}

// WithoutChecks calls do with every CHECK constraint turned off.
func (t *Tx) WithoutChecks(do func() error) error { return t.with("ignore_check_constraints", do) }

// with calls do with a pragma turned on.
func (t *Tx) with(pragma string, do func() error) error {
	if err := t.Exec("PRAGMA " + pragma + " = 1"); err != nil {
		return err
	}
	failure := do()
	if err := t.Exec("PRAGMA " + pragma + " = 0"); failure == nil {
		return err
	}
	return failure
}
