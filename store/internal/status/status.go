// Package status says how each source stands: whose rows it has brought, up to
// what day, and which of its files were refused. It owns no table, and only reads.
package status

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/logs"
	"github.com/tally/tally/store/internal/problem"
)

// Watch is what is expected of a source. store.Watch documents it.
type Watch struct {
	Source, Table, Folder string
	Expects               bool
	Days                  int
	Retired               []string
}

// Standing is how one name of a source stands. store.Standing documents it.
type Standing struct {
	Source, Name    string
	Rows            int64
	LastDate, State string
	Failures        []string
}

// The states.
const (
	OK     = "ok"
	Stale  = "stale"
	Failed = "failed"
	Empty  = "empty"
)

// Of returns the standings of some sources on a day.
func Of(t *db.Tx, watches []Watch, today string) (all []Standing, err error) {
	naming, err := catalogue.ReadNaming(t)
	if err != nil {
		return nil, err
	}
	var current []string
	for _, w := range watches {
		current = append(current, cell.Key(w.Source))
	}
	for _, w := range watches {
		s := &source{Watch: w, tx: t, table: dataset.Find(w.Table), naming: naming, byKey: map[string]*Standing{}}
		if s.table == nil {
			return nil, problem.BadOption(w.Table+" is not a table", "")
		}
		if err := s.read(current); err != nil {
			return nil, err
		}
		standings, err := s.judge(today)
		if err != nil {
			return nil, err
		}
		all = append(all, standings...)
	}
	return all, nil
}

// source gathers the standings of one source.
type source struct {
	Watch
	tx     *db.Tx
	table  *dataset.Table
	naming *catalogue.Naming
	// byKey holds a standing for each name that counts, and under "" one for no name.
	byKey map[string]*Standing
	// loaded is the day of its last load. It stands in for the last date of rows that have none.
	loaded string
}

func (s *source) read(current []string) error {
	if s.Source == "" {
		return s.addRows(nil, logs.IDs{})
	}
	stamps, err := ledger.Stamps(s.tx, cell.Key(s.Source))
	if err != nil {
		return err
	}
	loads, err := ledger.OfSource(s.tx, s.table, cell.Key(s.Source), current, stamps)
	if err != nil {
		return err
	}
	s.loaded, err = ledger.LastLoadedOf(s.tx, loads)
	if err != nil {
		return err
	}
	if err := s.addFiles(stamps); err != nil || s.table.IsCatalogue() || loads == nil {
		return err
	}
	first, last, err := ledger.RowIDs(s.tx, loads)
	if err != nil {
		return err
	}
	return s.addRows(loads, logs.IDs{First: first, Last: last})
}

// standings returns the standing that each of some spellings counts for, or nil for one that is excluded.
func (s *source) standings(spellings []string) ([]*Standing, error) {
	resolved, err := s.naming.Resolve(s.tx, s.table.Texts[0].Kind, spellings)
	standings := make([]*Standing, len(resolved))
	for i, name := range resolved {
		key := cell.Key(name.Name)
		if s.byKey[key] == nil && !name.Excluded {
			s.byKey[key] = &Standing{Source: cmp.Or(s.Source, s.Table), Name: name.Name}
		}
		standings[i] = s.byKey[key]
	}
	return standings, err
}

func (s *source) addRows(loads []int64, ids logs.IDs) error {
	tallies, err := logs.TallyByWho(s.tx, s.table, loads, ids)
	if err != nil {
		return err
	}
	spellings := slices.Sorted(maps.Keys(tallies))
	standings, err := s.standings(spellings)
	for i, standing := range standings {
		if standing != nil {
			standing.Rows, standing.LastDate = standing.Rows+tallies[spellings[i]].Rows, max(standing.LastDate, tallies[spellings[i]].LastDate)
		}
	}
	return err
}

// addFiles notes the refused files that are still there, and counts a catalogue's entries.
func (s *source) addFiles(stamps map[string]ledger.Stamp) error {
	for _, file := range slices.Sorted(maps.Keys(stamps)) {
		stamp, path := stamps[file], filepath.FromSlash(file)
		if stamp.Failure == "" && !s.table.IsCatalogue() {
			continue
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(s.Folder, path)
		}
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && stamp.Failure != "" {
			continue
		}
		standings, err := s.standings([]string{stamp.Who})
		if err == nil && standings[0] == nil {
			standings, err = s.standings([]string{""})
		}
		if err != nil {
			return err
		}
		if stamp.Failure == "" {
			standings[0].Rows += stamp.Records
		} else {
			standings[0].Failures = append(standings[0].Failures, file+": "+stamp.Failure)
		}
	}
	return nil
}

// judge gives each standing its state, and returns them in order.
func (s *source) judge(today string) (standings []Standing, err error) {
	if len(s.byKey) == 0 && s.Source != "" {
		return []Standing{{Source: s.Source, State: Empty}}, nil
	}
	retired, err := s.naming.Resolve(s.tx, s.table.Texts[0].Kind, s.Retired)
	for _, key := range slices.Sorted(maps.Keys(s.byKey)) {
		standing := *s.byKey[key]
		last := cmp.Or(standing.LastDate, s.loaded)
		isRetired := slices.ContainsFunc(retired, func(name catalogue.Resolved) bool { return cell.Key(name.Name) == key })
		switch {
		case standing.Failures != nil:
			standing.State = Failed
		case standing.Rows == 0:
			standing.State = Empty
		case s.Expects && last != "" && last < calendar.Add(today, -s.Days) && !isRetired:
			standing.State = Stale
		default:
			standing.State = OK
		}
		standings = append(standings, standing)
	}
	return standings, err
}
