// Package db opens, locks and upgrades the SQLite file, and runs SQL on it in transactions. It takes a path, and
// gives a Tx to a function of the caller's. It is the only code that calls SQLite.
//
// Start with DB.Read in read.go and DB.Write in write.go. Within either, SQL runs in one of three ways:
//
//   - Tx.Exec, One and All, in tx.go, go through database/sql. They suit a few rows.
//   - Tx.Bulk, in bulk.go, and Tx.Scan, in scan.go, write and read many rows, through SQLite's C interface.
//   - Tx.Query, in query.go, runs SQL that a user may have written, and lets it only read.
//
// A user who may not write the file is served by readonly.go.
package db
