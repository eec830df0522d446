// Package migrations holds the schema of a tally database as goose migrations.
//
// Every statement must be readable by sqlite3 3.40: one newer construct
// anywhere in the schema makes the whole file unreadable to that shell.
package migrations

import "embed"

// FS holds the migrations. Each sets PRAGMA user_version to its own number.
//
//go:embed *.sql
var FS embed.FS
