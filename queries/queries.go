// Package queries holds the SQL of the built-in reports, one file each.
package queries

import "embed"

// FS holds NAME.sql for each report. A comment in each lists its parameters.
//
//go:embed *.sql
var FS embed.FS
