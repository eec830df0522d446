package migrations

import (
	"database/sql"
	"flag"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	_ "modernc.org/sqlite"
)

var update = flag.Bool("update", false, "rewrite schema.sql")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// databaseAfter returns a database in memory on which some scripts have run.
func databaseAfter(t *testing.T, scripts ...string) *sql.DB {
	db, err := sql.Open("sqlite", ":memory:")
	must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	db.SetMaxOpenConns(1)
	for _, script := range scripts {
		_, err := db.Exec(script)
		must(t, err)
	}
	return db
}

// objectsOf returns a database's objects in the order of their making, but with each index behind its table.
func objectsOf(t *testing.T, db *sql.DB) (all []Object) {
	rows, err := db.Query(`
		SELECT type, name, sql
		FROM sqlite_schema AS object
		WHERE sql NOT NULL AND name NOT GLOB 'sqlite_*'
		ORDER BY iif(type = 'index', (SELECT rowid FROM sqlite_schema WHERE name = object.tbl_name), rowid), rowid`)
	must(t, err)
	defer rows.Close()
	for rows.Next() {
		var o Object
		must(t, rows.Scan(&o.Type, &o.Name, &o.SQL))
		all = append(all, o)
	}
	must(t, rows.Err())
	return all
}

// The sections of schema.sql.
const (
	fiveTables    = "The five tables. They are the truth, and you may edit them."
	publicViews   = "The views to query."
	publicTables  = "The loads and the rules for names. Change these only with tally."
	privateTables = "tally's own tables: what files are known by, what unload puts back, and a cache of totals."
	privateViews  = "tally's own views, which those above are made from."
	triggers      = "The triggers, which note edits that are made by hand."
)

var sections = []string{fiveTables, publicViews, publicTables, privateTables, privateViews, triggers}

// sectionOf returns the section of a table, view or trigger.
func sectionOf(o Object) string {
	isPrivate := strings.HasPrefix(o.Name, "tally_")
	switch {
	case o.Type == "trigger":
		return triggers
	case o.Type == "view" && isPrivate:
		return privateViews
	case o.Type == "view":
		return publicViews
	case isPrivate:
		return privateTables
	case slices.Contains([]string{"flavors", "sales", "diary", "pages", "visits"}, o.Name):
		return fiveTables
	}
	return publicTables
}

func schemaText(all []Object) string {
	bySection := map[string]string{}
	var section string
	for _, o := range all {
		// An index stays with the table before it.
		if o.Type != "index" {
			section = sectionOf(o)
		}
		bySection[section] += o.SQL + statementEnd
	}
	text := "-- The schema of a tally database. It is generated from the migrations by `go generate ./...`.\n\n"
	rule := strings.Repeat("-", 120) + "\n"
	for _, section := range sections {
		text += rule + "-- " + section + "\n" + rule + "\n" + bySection[section]
	}
	return strings.TrimSuffix(text, "\n")
}

func TestSchemaIsCurrent(t *testing.T) {
	want := schemaText(objectsOf(t, databaseAfter(t, Texts()...)))
	if *update {
		must(t, os.WriteFile("schema.sql", []byte(want), 0o666))
		return
	}
	if Schema != want {
		t.Error("schema.sql is stale: run go generate ./...")
	}
}

func TestSchemaMakesWhatTheMigrationsMake(t *testing.T) {
	want := objectsOf(t, databaseAfter(t, Texts()...))
	inAnyOrder := cmpopts.SortSlices(func(a, b Object) bool { return a.Name < b.Name })
	for what, got := range map[string][]Object{
		"running schema.sql": objectsOf(t, databaseAfter(t, Schema)),
		"Objects":            Objects(),
	} {
		if diff := cmp.Diff(want, got, inAnyOrder); diff != "" {
			t.Errorf("%s (-want +got):\n%s", what, diff)
		}
	}
}

// A database in memory is made from schema.sql, and would lack such rows.
func TestMigrationsPutNoRowInANewDatabase(t *testing.T) {
	db := databaseAfter(t, Texts()...)
	for _, o := range Objects() {
		if o.Type != "table" {
			continue
		}
		var rows int
		must(t, db.QueryRow("SELECT count(*) FROM "+o.Name).Scan(&rows))
		if rows > 0 {
			t.Errorf("%s has %d rows", o.Name, rows)
		}
	}
}

func TestGooseIsNotGivenTheSchema(t *testing.T) {
	if _, err := fs.Stat(FS, "schema.sql"); err == nil {
		t.Error("FS holds schema.sql")
	}
}
