package db

import (
	"fmt"

	"github.com/pressly/goose/v3"

	"github.com/tally/tally/migrations"
	"github.com/tally/tally/store/internal/problem"
)

// Latest is the format that a write leaves: the number of the last migration.
const Latest = 9

// applicationID marks the file's header as tally's.
const applicationID = 1952541817

// header is what the file says of itself.
type header struct{ Application, Format, Objects int }

func readHeader(t *Tx) (header, error) {
	return One[header](t, `
		SELECT application_id AS application, user_version AS format, (SELECT count(*) FROM sqlite_schema) AS objects
		FROM pragma_application_id, pragma_user_version`)
}

// readFormat sets t.Format, which is 0 for an empty file. It refuses another
// program's database, and a later tally's.
func (t *Tx) readFormat() error {
	h, err := readHeader(t)
	if err != nil || h == (header{}) {
		t.Format = 0
		return err
	}
	if h.Application == 0 && h.Format == 0 {
		h, err = restoredHeader(t)
	}
	switch {
	case err != nil:
		return err
	case h.Application != applicationID || h.Format < 1:
		return problem.Fail(nil, problem.Problem{File: t.path, Cause: "not a tally database", Hint: "name another file with --db"})
	case h.Format > Latest:
		return problem.Fail(nil, problem.Problem{
			File:  t.path,
			Cause: fmt.Sprintf("written by a newer tally: its format is version %d, and this tally knows up to %d", h.Format, Latest),
			Hint:  "upgrade tally",
		})
	}
	t.Format = h.Format
	return nil
}

// restoredHeader returns the header that the shell's .dump and .clone leave out, if the schema is tally's.
func restoredHeader(t *Tx) (header, error) {
	ours, err := One[bool](t, "SELECT count(DISTINCT name) = 2 FROM sqlite_schema WHERE name IN ('goose_db_version', 'tally_sales_change')")
	if !ours {
		return header{}, err
	}
	format, err := One[int](t, "SELECT coalesce(max(version_id), 0) FROM goose_db_version")
	return header{Application: applicationID, Format: format}, err
}

// upgrade brings the file to the latest format. It runs inside the write's own
// transaction, so two processes cannot both apply a migration, and a kill
// leaves the earlier format whole.
func (d *DB) upgrade(t *Tx) error {
	if err := t.readFormat(); err != nil {
		return err
	}
	if from := t.Format; from < Latest {
		err := t.migrate(Latest)
		if err == nil && from > 0 {
			err = d.fill(t, from)
		}
		if err != nil {
			return err
		}
	}
	h, err := readHeader(t)
	if err != nil || h.Application == applicationID {
		return err
	}
	return t.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, Latest))
}

func (t *Tx) migrate(format int) error {
	if t.InMemory() && format == Latest {
		// This database will never be upgraded, so it can skip goose's bookkeeping. The annotations are comments.
		t.Format = format
		return t.Exec(migrationText())
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, t.conn.DB.DB, migrations.FS,
		goose.WithIsolateDDL(true), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	_, err = provider.UpTo(t.ctx, int64(format))
	t.Format = format
	return err
}
