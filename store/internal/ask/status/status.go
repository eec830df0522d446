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
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/logs"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// Watch is what is expected of a source.
type Watch struct {
	// Source is its name. With none, the whole Table stands in for a source. Folder is as in its Feed.
	Source, Table, Folder string
	// If Expects is set, a name is stale once its last date is more than Days back, unless it is Retired.
	Expects bool
	Days    int
	Retired []string
}

// Standing is how one kiosk or runner of a source stands, or the source itself if Name is empty.
type Standing struct {
	Source, Name string
	Rows         int64
	// LastDate is never after today. State is one of those below.
	LastDate, State string
	// Refused counts the files and folders that the last update could not load.
	Refused int

	// isDated is set if any row has a date, be it in the future.
	isDated bool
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
		s := &source{Watch: w, tx: t, table: tables.Find(w.Table), naming: naming, today: today, byKey: map[string]*Standing{}}
		if s.table == nil {
			return nil, problem.BadOption(w.Table+" is not a table", "")
		}
		if err := s.read(current); err != nil {
			return nil, err
		}
		standings, err := s.judge()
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
	table  *tables.Table
	naming *catalogue.Naming
	today  string
	// byKey holds a standing for each name that counts, and under "" one for no name.
	byKey map[string]*Standing
	// loaded is the day of its last load. It stands in for the last date of rows that have none.
	loaded string
}

// read gathers the standings. current lists the names of all sources.
func (s *source) read(current []string) error {
	if s.Source == "" {
		return s.addRows(nil, logs.IDs{})
	}
	stamps, err := ledger.Stamps(s.tx, cell.Key(s.Source))
	if err != nil {
		return err
	}
	loads, err := ledger.OfSource(s.tx, s.table, cell.Key(s.Source), current)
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

// standing returns the standing of a name, which it adds if need be.
func (s *source) standing(name string) *Standing {
	key := cell.Key(name)
	if s.byKey[key] == nil {
		s.byKey[key] = &Standing{Source: cmp.Or(s.Source, s.Table), Name: name}
	}
	return s.byKey[key]
}

// resolve applies the rules for names to some kiosks or runners.
func (s *source) resolve(spellings ...string) ([]catalogue.Resolved, error) {
	return s.naming.Resolve(map[string]string{"sales": "kiosk", "diary": "runner"}[s.Table], spellings)
}

// addRows counts the rows that some loads have in a range of ids or, if loads is nil, all rows.
func (s *source) addRows(loads []int64, ids logs.IDs) error {
	tallies, err := logs.TallyByWho(s.tx, totals.Find(s.Table), loads, ids, s.today)
	if err != nil {
		return err
	}
	spellings := slices.Sorted(maps.Keys(tallies))
	names, err := s.resolve(spellings...)
	if err != nil {
		return err
	}
	for i, name := range names {
		if name.Excluded {
			continue
		}
		standing, tally := s.standing(name.Name), tallies[spellings[i]]
		standing.Rows += tally.Rows
		standing.isDated = standing.isDated || tally.IsDated
		standing.LastDate = max(standing.LastDate, tally.LastDate)
	}
	return nil
}

// addFiles notes the refused files that are still there, and counts a catalogue's entries.
func (s *source) addFiles(stamps map[string]ledger.Stamp) error {
	for _, file := range slices.Sorted(maps.Keys(stamps)) {
		stamp := stamps[file]
		switch {
		case stamp.Failure == "" && s.table.IsCatalogue():
			s.standing("").Rows += stamp.Records
		case stamp.Failure != "" && !s.isGone(file):
			standing, err := s.answerableFor(stamp)
			if err != nil {
				return err
			}
			standing.Refused++
		}
	}
	return nil
}

func (s *source) isGone(file string) bool {
	path := filepath.FromSlash(file)
	if !filepath.IsAbs(path) {
		path = filepath.Join(s.Folder, path)
	}
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// answerableFor returns the standing of a file's kiosk or runner. If the file
// has none, or an excluded one, it returns the standing with no name.
func (s *source) answerableFor(stamp ledger.Stamp) (*Standing, error) {
	if stamp.Who == "" {
		return s.standing(""), nil
	}
	names, err := s.resolve(stamp.Who)
	if err != nil {
		return nil, err
	}
	if names[0].Excluded {
		return s.standing(""), nil
	}
	return s.standing(names[0].Name), nil
}

// judge gives each standing its state, and returns them in order.
func (s *source) judge() (standings []Standing, err error) {
	if len(s.byKey) == 0 && s.Source != "" {
		return []Standing{{Source: s.Source, State: Empty}}, nil
	}
	retired, err := s.resolve(s.Retired...)
	for _, key := range slices.Sorted(maps.Keys(s.byKey)) {
		standing := *s.byKey[key]
		due := calendar.Add(s.today, -s.Days)
		isOld := standing.LastDate < due
		if !standing.isDated {
			isOld = s.loaded != "" && s.loaded < due
		}
		isRetired := slices.ContainsFunc(retired, func(name catalogue.Resolved) bool { return cell.Key(name.Name) == key })
		switch {
		case standing.Refused > 0:
			standing.State = Failed
		case standing.Rows == 0:
			standing.State = Empty
		case s.Expects && isOld && !isRetired:
			standing.State = Stale
		default:
			standing.State = OK
		}
		standings = append(standings, standing)
	}
	return standings, err
}
