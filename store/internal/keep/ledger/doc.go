// Package ledger keeps the record of what was loaded: the loads, the versions of each export, and the files that an
// update has seen. It gives package reload the History to decide by, takes the Plan that comes back, and writes its
// changes so that they can be undone.
//
// Start with Log, in history.go. apply.go writes a plan, undo.go undoes it, and erase_rows.go erases a runner.
package ledger
