package report

import (
	"strings"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/sqltext"
)

// Statement is one SQL statement that only reads, with a value for each :name in it.
type Statement struct {
	SQL    string
	Params map[string]db.Value
	// Grouping, if set, runs a report for each of its groups instead.
	Grouping Grouping
}

// Grouping is a report with --by. It lasts as long as the transaction that it was prepared in, but for its script.
type Grouping interface {
	run() (*db.Result, error)
	script() (string, error)
}

// Needs returns the names of the statement's parameters.
func (s Statement) Needs() []string { return sqltext.Parameters(s.SQL) }

// Script returns the statement with its parameters filled in, for the sqlite3 shell.
func (s Statement) Script() (string, error) {
	if s.Grouping != nil {
		return s.Grouping.script()
	}
	sql, err := s.single()
	return s.fill(sql) + ";\n", err
}

// fill puts literals in place of the parameters that have a value.
func (s Statement) fill(sql string) string {
	return sqltext.Fill(sql, func(name string) string {
		if value, ok := s.Params[name]; ok {
			return db.Literal(value)
		}
		return ":" + name
	})
}

// single returns the SQL without its semicolon, if it is one statement that has all its values.
func (s Statement) single() (string, error) {
	sql, more := sqltext.First(strings.TrimPrefix(s.SQL, "\ufeff"))
	if more || strings.ContainsRune(sql, 0) {
		return "", problem.Fail(nil, problem.Problem{Cause: "the SQL holds more than one statement", Hint: "a report is one SELECT; join several with UNION ALL"})
	}
	if sql == "" {
		return "", problem.BadOption("the SQL holds no statement", "")
	}
	for _, name := range sqltext.Parameters(sql) {
		if _, ok := s.Params[name]; !ok {
			return "", problem.BadOption("the SQL needs a value for :"+name, "give it with --param "+name+"=VALUE")
		}
	}
	return sql, nil
}

// Run runs a statement.
func Run(t *db.Tx, s Statement) (*db.Result, error) {
	if s.Grouping != nil {
		return s.Grouping.run()
	}
	sql, err := s.single()
	if err != nil {
		return nil, err
	}
	return t.Query(sql, s.Params)
}
