package store

import (
	"iter"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/report"
)

// Statement is one SQL statement that only reads, with a value for each :name in it.
type Statement struct {
	SQL    string
	Params map[string]Value

	// origin is set for a report. One with By runs once for each group, in place of SQL.
	origin *report.Origin
}

func (s Statement) inner() report.Statement {
	return report.Statement{SQL: s.SQL, Params: s.Params, Origin: s.origin}
}

// Needs returns the names of the statement's parameters.
func (s Statement) Needs() []string { return s.inner().Needs() }

// Script returns the statement with its parameters filled in, for the sqlite3 shell.
func (s Statement) Script() (string, error) {
	script, err := s.inner().Script()
	return script, exported(err)
}

// Result is the answer to a Statement.
type Result struct {
	Columns []string
	// Rows yields each row once. It ends early if the Reader runs another query.
	Rows iter.Seq2[[]Value, error]
}

// Query runs a statement. One that would write, attach or change a setting is refused.
func (r *Reader) Query(s Statement) (*Result, error) { return result(report.Run(r.tx, s.inner())) }

func result(inner *db.Result, err error) (*Result, error) {
	if err != nil {
		return nil, exported(err)
	}
	return &Result{inner.Columns, func(yield func([]Value, error) bool) {
		for row, err := range inner.Rows {
			if !yield(row, exported(err)) {
				return
			}
		}
	}}, nil
}
