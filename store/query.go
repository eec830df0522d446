package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/tally/tally/store/internal/sqltext"
)

// Statement is one SQL statement that only reads, with a value for each :name in it.
type Statement struct {
	SQL    string
	Params map[string]Value

	// setUp stands before the statement in Script.
	setUp []string
}

// Needs returns the names of the statement's parameters.
func (s Statement) Needs() []string { return sqltext.Parameters(s.SQL) }

// Script returns the statement with its parameters filled in, for the sqlite3 shell.
func (s Statement) Script() (string, error) {
	query, _, err := s.bind()
	query = sqltext.Fill(query, func(name string) string { return s.Params[name].literal() })
	return strings.Join(append(slices.Clone(s.setUp), query), ";\n") + ";\n", err
}

func (s Statement) bind() (query string, args []any, err error) {
	query, more := sqltext.First(strings.TrimPrefix(s.SQL, "\ufeff"))
	if more || strings.ContainsRune(query, 0) {
		return "", nil, failure(nil, Problem{Cause: "the SQL holds more than one statement", Hint: "a report is one SELECT; join several with UNION ALL"})
	} else if query == "" {
		return "", nil, badOption("the SQL holds no statement", "")
	}
	for _, name := range sqltext.Parameters(query) {
		value, ok := s.Params[name]
		if !ok {
			return "", nil, badOption("the SQL needs a value for :"+name, "give it with --param "+name+"=VALUE")
		}
		args = append(args, sql.Named(name, value.argument()))
	}
	return query, args, nil
}

// Result is the answer to a Statement.
type Result struct {
	Columns []string
	// Rows yields each row once. It ends early if the Reader is used again.
	Rows iter.Seq2[[]Value, error]
}

// Query runs a statement. One that would write, attach or change a setting is refused.
func (r *Reader) Query(s Statement) (*Result, error) {
	query, args, err := s.bind()
	if err != nil {
		return nil, err
	}
	if err := r.shadow(s.setUp); err != nil {
		return nil, r.trusted(err)
	}
	if err := r.authorize(onlyReads); err != nil {
		return nil, err
	}
	rows, err := r.conn.QueryContext(r.ctx, query, args...) //nolint:rowserrcheck // fetch does
	if err != nil {
		return nil, errors.Join(r.trusted(sqlFailure(err)), r.authorize(nil))
	}
	c := &cursor{reader: r, rows: rows}
	r.open = c
	if c.columns, err = rows.Columns(); err == nil {
		// Most results fit in the first page, so their errors come before any output.
		err = c.fetch()
	}
	return &Result{c.columns, c.all}, err
}

type cursor struct {
	reader  *Reader
	rows    *sql.Rows // nil after the last page
	columns []string
	page    [][]Value
}

func (c *cursor) fetch() error {
	scanned, pointers := make([]any, len(c.columns)), make([]any, len(c.columns))
	for i := range scanned {
		pointers[i] = &scanned[i]
	}
	c.page = nil
	for size := 0; size < 1<<20; {
		if !c.rows.Next() {
			err := c.rows.Err()
			return errors.Join(c.reader.trusted(sqlFailure(err)), c.close())
		}
		if err := c.rows.Scan(pointers...); err != nil {
			return err
		}
		row := make([]Value, len(scanned))
		for i, v := range scanned {
			row[i] = valueOf(v)
			size += 40 + len(row[i].Text)
		}
		c.page = append(c.page, row)
	}
	return c.reader.trusted(nil)
}

func (c *cursor) close() error {
	if c == nil || c.rows == nil {
		return nil
	}
	err := c.rows.Close()
	c.rows = nil
	return errors.Join(err, c.reader.authorize(nil))
}

func (c *cursor) all(yield func([]Value, error) bool) {
	defer func() { _ = c.close() }()
	for {
		for _, row := range c.page {
			if !yield(row, nil) {
				return
			}
		}
		if c.page = nil; c.rows == nil {
			return
		}
		if err := c.fetch(); errors.Is(err, errTryAgain) {
			yield(nil, failure(nil, Problem{Cause: errTryAgain.Error(), Hint: "run the command again"}))
			return
		} else if err != nil {
			yield(nil, err)
			return
		}
	}
}

func sqlFailure(err error) error {
	switch resultCode(err) {
	case sqlite3.SQLITE_AUTH, sqlite3.SQLITE_READONLY:
		return failure(err, Problem{Cause: "the SQL may only read", Hint: "make changes with the sqlite3 shell"})
	case sqlite3.SQLITE_ERROR:
		return failure(err, Problem{Cause: strings.TrimSuffix(strings.TrimPrefix(err.Error(), "SQL logic error: "), " (1)")})
	}
	return err
}

func (r *Reader) authorize(policy sqlite.AuthorizerFn) error {
	conn, err := r.conn.Conn(context.WithoutCancel(r.ctx))
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(raw any) error {
		registerer, ok := raw.(sqlite.AuthorizerRegisterer)
		if !ok {
			return fmt.Errorf("the driver's %T has no authorizer", raw)
		}
		return registerer.RegisterAuthorizer(policy)
	})
}

// onlyReads is needed besides query_only, which lets ATTACH and VACUUM INTO write files.
func onlyReads(action sqlite.AuthorizerActionCode, subject, _, _, _ string) sqlite.AuthorizerReturnCode {
	describing := []string{"table_info", "table_xinfo", "table_list", "index_list", "index_info", "foreign_key_list"}
	switch action {
	case sqlite.AuthSelect, sqlite.AuthRead, sqlite.AuthFunction, sqlite.AuthRecursive:
		return sqlite.AuthorizerOK
	case sqlite.AuthPragma:
		if slices.Contains(describing, strings.ToLower(subject)) {
			return sqlite.AuthorizerOK
		}
	}
	return sqlite.AuthorizerDeny
}
