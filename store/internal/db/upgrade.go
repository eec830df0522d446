package db

import (
	"github.com/pressly/goose/v3"

	"github.com/tally/tally/migrations"
	"github.com/tally/tally/store/problem"
)

// createSchema gives an empty database the latest format.
func (t *Tx) createSchema() error {
	if !t.InMemory() {
		return t.Migrate()
	}
	// This database will never be upgraded, so it needs neither the history nor goose's record of that.
	if err := t.Exec(migrations.Schema); err != nil {
		return err
	}
	return t.mendHeader()
}

// Migrate runs the migrations that the file lacks. It does so inside a write's own transaction, so two processes
// cannot both apply a migration, and a kill leaves the earlier format whole.
func (t *Tx) Migrate() error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, t.conn.DB.DB, migrations.FS,
		goose.WithIsolateDDL(true), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	return t.Altering(func() error {
		_, err := provider.Up(t.ctx)
		return err
	})
}

// Warn keeps a warning about an upgrade, which DB.Warn is given once that has succeeded.
func (t *Tx) Warn(cause, hint string) {
	t.warnings = append(t.warnings, problem.Problem{File: t.path, Cause: cause, Hint: hint})
}
