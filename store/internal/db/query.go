package db

import (
	"slices"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/problem"
)

// query is a user's statement, prepared.
type query struct {
	statement *statement
	sql       string
	// cursor is the one that may step the statement. It is nil once the rows have ended or been stopped.
	cursor *cursor
}

var (
	errWrites = problem.Fail(nil, problem.Problem{
		Cause: "the SQL may only read",
		Hint:  "start it with SELECT or WITH, and make changes with the sqlite3 shell",
	})
	errUnnamedParameter = problem.Fail(nil, problem.Problem{
		Cause: "the SQL has a parameter without a name",
		Hint:  "write it as :NAME",
	})
)

// Query runs one statement that may come from a user, with a value for each :name. One that would write, attach a
// file or change a setting is refused.
func (t *Tx) Query(sql string, params map[string]Value) (*api.Result, error) {
	if t.lastQuery == nil || t.lastQuery.sql != sql {
		if err := t.prepareQuery(sql); err != nil {
			return nil, t.Trusted(blameSQL(err))
		}
	}
	q := t.lastQuery
	if err := q.restart(params); err != nil {
		return nil, err
	}
	c := &cursor{tx: t, query: q, columns: q.statement.columns()}
	q.cursor = c
	// Most results fit in the first page, so their errors come before any output.
	if err := c.fetchPage(); err != nil {
		return nil, err
	}
	return &api.Result{Columns: c.columns, Rows: c.rows}, nil
}

// Columns returns the names of a query's columns, without running it.
func (t *Tx) Columns(sql string) ([]string, error) {
	if err := t.prepareQuery(sql); err != nil {
		return nil, blameSQL(err)
	}
	return t.lastQuery.statement.columns(), nil
}

// StopQuery ends the rows of the last Query, so that the tables which it reads can change.
func (t *Tx) StopQuery() {
	if t.lastQuery != nil {
		t.lastQuery.cursor = nil
		t.lastQuery.statement.reset()
	}
}

// prepareQuery makes a statement the last query, unless it could write.
func (t *Tx) prepareQuery(sql string) error {
	t.closeQuery()
	if !startsAsReading(sql) {
		return errWrites
	}
	s, err := t.prepare(sql)
	if err != nil {
		return err
	}
	if !s.onlyReads() {
		s.close()
		return errWrites
	}
	s.interruptOnCancel()
	t.lastQuery = &query{statement: s, sql: sql}
	return nil
}

func (t *Tx) closeQuery() {
	if t.lastQuery != nil {
		t.lastQuery.cursor = nil
		t.lastQuery.statement.close()
		t.lastQuery = nil
	}
}

// describingPragmas only describe the schema.
var describingPragmas = []string{
	"table_info", "table_xinfo", "table_list", "index_list", "index_info", "foreign_key_list",
}

// startsAsReading judges a statement by its first words. SQLite's own judgement is not enough: it counts ATTACH and
// COMMIT as reading, and a PRAGMA acts as soon as it is prepared.
func startsAsReading(sql string) bool {
	verb, subject := sqltext.Verb(sql)
	switch verb {
	case "select", "with", "values":
		return true
	case "pragma":
		return slices.Contains(describingPragmas, subject)
	}
	return false
}

// blameSQL keeps a mistake in a user's statement from being explained as a fault of the database.
func blameSQL(err error) error {
	if resultCode(err) == sqlite3.SQLITE_ERROR {
		return problem.Fail(err, problem.Problem{Cause: err.Error()})
	}
	return err
}

// restart readies the statement to run from its first row, with new values.
func (q *query) restart(params map[string]Value) error {
	q.statement.reset()
	q.statement.freeTexts()
	for i, name := range q.statement.parameters() {
		if name == "" || name[0] == '?' {
			return errUnnamedParameter
		}
		q.statement.bind(int32(i+1), params[name[1:]])
	}
	return nil
}
