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
	// Origin is set if Prepare made the statement.
	Origin *Origin
}

// Origin is the report that a statement was made from. While the transaction
// of Prepare lasts, it can be run in a quicker way than its SQL, or in groups.
type Origin struct {
	plan      *plan
	selection Selection
	// sql is the statement's, unless the caller has changed that.
	sql    string
	groups []Group
}

func (o *Origin) isGrouped() bool { return o != nil && o.selection.By != "" }

// Needs returns the names of the statement's parameters.
func (s Statement) Needs() []string { return sqltext.Parameters(s.SQL) }

// Script returns the statement with its parameters filled in, for the sqlite3 shell.
func (s Statement) Script() (string, error) {
	if s.Origin.isGrouped() {
		return s.Origin.scriptOfGroups()
	}
	sql, err := s.single()
	return fill(sql, s.Params) + ";\n", err
}

// fill puts literals in place of the parameters that have a value.
func fill(sql string, params map[string]db.Value) string {
	return sqltext.Fill(sql, func(name string) string {
		if value, ok := params[name]; ok {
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
func Run(t *db.Tx, s Statement) (_ *db.Result, err error) {
	if s.Origin.isGrouped() {
		return s.Origin.runGroups()
	}
	if o := s.Origin; o != nil && o.plan.survey.tx == t && o.sql == s.SQL {
		s.SQL, err = o.plan.sql(o.selection, false)
		if err != nil {
			return nil, t.Trusted(err)
		}
	}
	sql, err := s.single()
	if err != nil {
		return nil, err
	}
	return t.Query(sql, s.Params)
}
