package db

import (
	"fmt"

	"github.com/tally/tally/store/problem"
)

// Latest is the format that tally reads and writes: the number of the last migration.
const Latest = 10

// applicationID marks the file's header as tally's.
const applicationID = 1952541817

// header is what the file says of itself. It is zero for an empty file.
type header struct {
	Application, Format int
	// Objects counts the tables, indexes, views and triggers.
	Objects int
}

func (t *Tx) header() (header, error) {
	return One[header](t, `
		SELECT application_id AS application, user_version AS format, (SELECT count(*) FROM sqlite_schema) AS objects
		FROM pragma_application_id, pragma_user_version`)
}

// Format returns the file's format, which is 0 for an empty file. It refuses another program's database, and a later
// tally's.
func (t *Tx) Format() (int, error) {
	h, err := t.header()
	if err != nil || h == (header{}) {
		return 0, err
	}
	if h.Application == 0 && h.Format == 0 {
		h, err = t.restoredHeader()
		if err != nil {
			return 0, err
		}
	}
	if h.Application != applicationID || h.Format < 1 {
		return 0, problem.Fail(nil, problem.Problem{File: t.path, Cause: "not a tally database", Remedies: otherFile})
	}
	if h.Format > Latest {
		const cause = "written by a newer tally: its format is version %d, and this tally knows up to %d"
		return 0, problem.Fail(nil, problem.Problem{
			File:  t.path,
			Cause: fmt.Sprintf(cause, h.Format, Latest),
			Hint:  "upgrade tally",
		})
	}
	return h.Format, nil
}

var otherFile = []problem.Remedy{problem.WithFlag("name another database with", "db", "FILE")}

// restoredHeader returns the header that the shell's .dump and .clone leave out, if the schema is tally's.
func (t *Tx) restoredHeader() (header, error) {
	// Every format has one of the two names.
	isTallys, err := One[bool](t, `
		SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'goose_db_version')
		   AND EXISTS (SELECT 1 FROM sqlite_schema WHERE name IN ('tally_cache', 'tally_sales_change'))`)
	if err != nil || !isTallys {
		return header{}, err
	}
	format, err := One[int](t, "SELECT coalesce(max(version_id), 0) FROM goose_db_version")
	return header{Application: applicationID, Format: format}, err
}

// mendHeader gives the header of the latest format to a database that has none, such as one restored from a dump.
func (t *Tx) mendHeader() error {
	h, err := t.header()
	if err != nil || h.Application == applicationID {
		return err
	}
	return t.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, Latest))
}
