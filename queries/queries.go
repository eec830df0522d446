// Package queries holds the built-in reports, one file each.
package queries

import "embed"

// FS holds NAME.sql for each report. docs/own-reports.md says what goes in one.
//
//go:embed *.sql
var FS embed.FS
