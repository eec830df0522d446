package report

import (
	"strings"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/problem"
)

// Statement is one SQL statement that only reads, with a value for each :name in it.
type Statement struct {
	SQL    string
	Params map[string]db.Value
	// Prepared is the report that it was made from, if any. The caller may have changed SQL and Params since.
	Prepared *Prepared
}

// Needs returns the names of the statement's parameters.
func (s Statement) Needs() []string { return sqltext.Parameters(s.SQL) }

// Script returns the statement with its parameters filled in, for the sqlite3 shell.
func (s Statement) Script() (string, error) {
	if s.Prepared.isGrouped() {
		return s.Prepared.scriptOfGroups()
	}
	sql, err := s.checkedSQL()
	return fillIn(sql, s.Params) + ";\n", err
}

// checkedSQL returns the SQL without its semicolon. It fails unless that is one statement that has all its values.
func (s Statement) checkedSQL() (string, error) {
	sql, hasMore := sqltext.First(strings.TrimPrefix(s.SQL, byteOrderMark))
	// SQLite stops reading at a NUL, and would pass over the rest in silence.
	if hasMore || strings.ContainsRune(sql, 0) {
		return "", problem.Fail(nil, problem.Problem{
			Cause: "the SQL holds more than one statement",
			Hint:  "a report is one SELECT; join several with UNION ALL",
		})
	}
	if sql == "" {
		return "", problem.BadOption("the SQL holds no statement", "")
	}
	for _, name := range sqltext.Parameters(sql) {
		if _, ok := s.Params[name]; !ok {
			return "", problem.Fail(problem.ErrBadOption, problem.Problem{
				Cause:    "the SQL needs a value for :" + name,
				Remedies: []problem.Remedy{problem.WithFlag("give it with", "param", name+"=VALUE")},
			})
		}
	}
	return sql, nil
}

// fillIn puts literals in place of the parameters that have a value.
func fillIn(sql string, params map[string]db.Value) string {
	return sqltext.Fill(sql, func(name string) string {
		if value, ok := params[name]; ok {
			return db.Literal(value)
		}
		return ":" + name
	})
}
