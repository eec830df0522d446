// Package queries holds the built-in reports, one file each. Each also runs as it is in the sqlite3 shell, over the
// selected_ views of migrations/schema.sql. Start with top-flavors.sql.
package queries

import "embed"

// FS holds NAME.sql for each report. docs/own-reports.md says what goes in one.
//
//go:embed *.sql
var FS embed.FS
