package report

import (
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/problem"
)

// warnOfEmptyTables returns a warning for each table that a report's relations need and that is empty. It fails with
// ErrNoData if all are.
func warnOfEmptyTables(t *db.Tx, p *plan) (warnings []problem.Problem, err error) {
	var tables []string
	for _, log := range p.logs {
		tables = append(tables, log.Name)
	}
	for _, r := range p.relations {
		if r.catalogue != "" {
			tables = append(tables, r.catalogue)
		}
	}
	for _, table := range tables {
		isFilled, err := hasRows(t, table)
		if err != nil {
			return nil, err
		}
		if !isFilled {
			warnings = append(warnings, nothingIn(t, table))
		}
	}
	if len(tables) > 0 && len(warnings) == len(tables) {
		return nil, problem.Fail(problem.ErrNoData, warnings[0])
	}
	return warnings, nil
}

func hasRows(t *db.Tx, table string) (bool, error) {
	// A database in memory may have only a log's totals. Nobody can edit it, so those are never behind.
	if log := totals.Find(table); log != nil && t.InMemory() {
		rows, err := log.Count(t)
		return rows > 0, err
	}
	return db.One[bool](t, "SELECT EXISTS (SELECT 1 FROM main."+table+")")
}

// nothingIn says that a table is empty, and how to fill it. A database in memory is that of `tally run`.
func nothingIn(t *db.Tx, table string) problem.Problem {
	if !t.InMemory() {
		return problem.Problem{
			Cause: "nothing is loaded in " + table,
			Hint:  "load a file with `tally load " + table + " FILE`",
		}
	}
	if isCatalogue := totals.Find(table) == nil; isCatalogue {
		return problem.Problem{
			Cause:    "no " + table + " were given",
			Remedies: []problem.Remedy{problem.WithFlag("name their file with", table, "FILE")},
		}
	}
	return problem.Problem{
		Cause: "the input holds no rows for " + table,
		Hint:  "name a file that has some, or pipe one in",
	}
}
