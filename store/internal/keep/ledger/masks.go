package ledger

import (
	"fmt"
	"strings"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/forgotten"
	"github.com/tally/tally/store/internal/keep/reload"
)

// This file keeps forgotten names out of the texts that the ledger stores.

// unstatedFailure is stored in place of why a file was refused, while anybody is forgotten. The real cause may quote
// any part of a name, and each update prints it anyway.
const unstatedFailure = "it was refused"

// textColumn is a column that may hold a name, and how one of its texts is masked.
type textColumn struct {
	table, name string
	mask        func(*forgotten.Masker, string) (string, error)
}

var textColumns = []textColumn{
	{"loads", "file", (*forgotten.Masker).Path},
	{"tally_versions", "path", (*forgotten.Masker).Path},
	{"tally_versions", "source", (*forgotten.Masker).Setting},
	{"tally_versions", "sheet", (*forgotten.Masker).Setting},
	{"tally_versions", "sets", maskConditions},
	{"tally_versions", "filters", maskConditions},
	{"tally_files", "source", (*forgotten.Masker).Setting},
	{"tally_files", "file", (*forgotten.Masker).Path},
	{"tally_outputs", "file", (*forgotten.Masker).Path},
}

// MaskTexts masks the forgotten names in every stored path, flag and source's name.
func MaskTexts(t *db.Tx, m *forgotten.Masker) error {
	if err := t.Exec("CREATE TEMP TABLE tally_masked (plain TEXT PRIMARY KEY, masked TEXT)"); err != nil {
		return err
	}
	for _, c := range textColumns {
		if err := c.maskAll(t, m); err != nil {
			return err
		}
	}
	if err := t.Exec("DROP TABLE temp.tally_masked"); err != nil {
		return err
	}
	return t.Exec("UPDATE tally_files SET failure = ? WHERE failure <> ''", unstatedFailure)
}

func (c textColumn) maskAll(t *db.Tx, m *forgotten.Masker) error {
	texts, err := db.All[string](t, fmt.Sprintf("SELECT DISTINCT %s FROM %s", c.name, c.table))
	if err != nil {
		return err
	}
	for _, plain := range texts {
		masked, err := c.mask(m, plain)
		if err == nil && masked != plain {
			err = t.Exec("INSERT INTO temp.tally_masked VALUES (?, ?)", plain, masked)
		}
		if err != nil {
			return err
		}
	}
	return t.Script([]string{
		fmt.Sprintf("UPDATE OR REPLACE %s SET %s = masked FROM temp.tally_masked WHERE %[2]s = plain", c.table, c.name),
		"DELETE FROM temp.tally_masked",
	})
}

// maskConditions masks a scope's Sets or Filters. Each line keeps its operator, so scopes compare as they did.
func maskConditions(m *forgotten.Masker, lines string) (masked string, err error) {
	for line := range strings.Lines(lines) {
		line = strings.TrimSuffix(line, "\n")
		valueAt := strings.IndexAny(line, "=~") + 1
		operatorAt := len(strings.TrimRight(line[:valueAt], "!=~"))
		column, err := m.Setting(line[:operatorAt])
		if err != nil {
			return "", err
		}
		value, err := m.Setting(line[valueAt:])
		if err != nil {
			return "", err
		}
		masked += column + line[operatorAt:valueAt] + value + "\n"
	}
	return masked, nil
}

// MaskVersion makes a version fit to be stored, and to be compared with those that are.
func MaskVersion(m *forgotten.Masker, v *reload.Version) (err error) {
	v.Path, err = m.Path(v.Path)
	if err != nil {
		return err
	}
	v.Source, err = m.Setting(v.Source)
	if err != nil {
		return err
	}
	v.Sheet, err = m.Setting(v.Sheet)
	if err != nil {
		return err
	}
	v.Sets, err = maskConditions(m, v.Sets)
	if err != nil {
		return err
	}
	v.Filters, err = maskConditions(m, v.Filters)
	return err
}

// MaskStamp makes a stamp fit to be stored.
func MaskStamp(m *forgotten.Masker, s *Stamp) (err error) {
	if s.Failure != "" && m.List.HasAny() {
		s.Failure = unstatedFailure
	}
	s.Source, err = m.Setting(s.Source)
	if err != nil {
		return err
	}
	s.File, err = m.Path(s.File)
	return err
}
