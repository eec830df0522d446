// Package migrations holds the schema of a tally database: the goose migrations that build it, and schema.sql, which
// is generated from them and shows the result. Start with schema.sql.
//
// Every statement must be readable by sqlite3 3.40: one newer construct anywhere in the schema makes the whole file
// unreadable to that shell.
package migrations

import (
	"embed"
	"io/fs"
)

// FS holds the migrations, without schema.sql. Each sets PRAGMA user_version to its own number.
//
//go:embed [0-9]*.sql
var FS embed.FS

// Texts returns the migrations in order. To SQLite, goose's annotations are comments.
func Texts() (texts []string) {
	// Reading what is embedded cannot fail.
	names, _ := fs.Glob(FS, "*.sql")
	for _, name := range names {
		text, _ := FS.ReadFile(name)
		texts = append(texts, string(text))
	}
	return texts
}
