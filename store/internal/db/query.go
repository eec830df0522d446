package db

import (
	"errors"
	"slices"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/problem"
)

// query is a user's statement, prepared.
type query struct {
	*statement
	sql string
	// reading is the cursor that may step the statement.
	reading *cursor
}

// Query runs one statement that may come from a user, with a value for each
// :name. One that would write, attach a file or change a setting is refused.
func (t *Tx) Query(sql string, params map[string]Value) (*Result, error) {
	if t.last == nil || t.last.sql != sql {
		if err := t.prepareQuery(sql); err != nil {
			return nil, t.Trusted(sqlFailure(err))
		}
	}
	q := t.last
	q.reset()
	q.release()
	for i, name := range q.parameters() {
		if name == "" || name[0] == '?' {
			return nil, problem.Fail(nil, problem.Problem{Cause: "the SQL has a parameter without a name", Hint: "write it as :NAME"})
		}
		q.bind(int32(i+1), params[name[1:]])
	}
	c := &cursor{tx: t, query: q, columns: q.columns()}
	q.reading = c
	// Most results fit in the first page, so their errors come before any output.
	return &Result{Columns: c.columns, Rows: c.all}, c.fetch()
}

// Columns returns the names of a query's columns, without running it.
func (t *Tx) Columns(sql string) ([]string, error) {
	if err := t.prepareQuery(sql); err != nil {
		return nil, sqlFailure(err)
	}
	return t.last.columns(), nil
}

// StopQuery ends the rows of the last Query, so that the tables which it reads can change.
func (t *Tx) StopQuery() {
	if t.last != nil {
		t.last.reading = nil
		t.last.reset()
	}
}

var errWrites = problem.Fail(nil, problem.Problem{
	Cause: "the SQL may only read",
	Hint:  "start it with SELECT or WITH, and make changes with the sqlite3 shell",
})

func (t *Tx) prepareQuery(sql string) error {
	t.endQuery()
	// SQLite counts ATTACH and COMMIT as reading, and a PRAGMA acts as soon as it is prepared.
	verb, subject := sqltext.Verb(sql)
	describing := []string{"table_info", "table_xinfo", "table_list", "index_list", "index_info", "foreign_key_list"}
	if !slices.Contains([]string{"select", "with", "values"}, verb) && (verb != "pragma" || !slices.Contains(describing, subject)) {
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
	t.last = &query{statement: s, sql: sql}
	return nil
}

func (t *Tx) endQuery() {
	if t.last != nil {
		t.last.reading = nil
		t.last.close()
		t.last = nil
	}
}

func sqlFailure(err error) error {
	if resultCode(err) == sqlite3.SQLITE_ERROR {
		return problem.Fail(err, problem.Problem{Cause: err.Error()})
	}
	return err
}

// cursor reads a result a page at a time, so that a page can be vouched for before any of it is shown.
type cursor struct {
	tx      *Tx
	query   *query
	columns []string
	page    [][]Value
}

func (c *cursor) fetch() error {
	c.page = nil
	for size := 0; size < 1<<20; {
		more, err := c.query.step()
		if !more {
			c.query.reading = nil
			return c.tx.Trusted(sqlFailure(err))
		}
		row := make([]Value, len(c.columns))
		for i := range row {
			row[i] = Row{c.query.statement}.Value(int32(i))
			size += 40 + len(row[i].Text)
		}
		c.page = append(c.page, row)
	}
	return c.tx.Trusted(c.tx.ctx.Err())
}

func (c *cursor) all(yield func([]Value, error) bool) {
	for {
		page := c.page
		c.page = nil
		for _, row := range page {
			if !yield(row, nil) {
				return
			}
		}
		if c.query.reading != c {
			return
		}
		if err := c.fetch(); err != nil {
			yield(nil, Final(err))
			return
		}
	}
}

// Final returns an error that does not make Read start again, for when output has begun.
func Final(err error) error {
	if errors.Is(err, errTryAgain) {
		return problem.Fail(nil, problem.Problem{Cause: errTryAgain.Error(), Hint: "run the command again"})
	}
	return err
}
