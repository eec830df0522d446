package load

import (
	"fmt"
	"slices"
	"time"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/problem"
)

// This file chooses the zone into which a file's times in UTC are moved: the database's, or else the machine's.

// errBadZone is the kind of error for a zone that is needed, and cannot be read.
var errBadZone = fmt.Errorf("%w: an unknown time zone", problem.ErrBadOption)

// zone is a time zone, or why there is none.
type zone struct {
	// name is empty for a zone that has none, and so cannot be recorded.
	name     string
	location *time.Location
	// err is set if the zone cannot be read. location is then UTC.
	err error
}

func badZone(p problem.Problem) *zone {
	return &zone{location: time.UTC, err: problem.Fail(errBadZone, p)}
}

// namedZone returns the zone with a name such as Europe/Berlin, or nil.
func namedZone(name string) *zone {
	location := calendar.Zone(name)
	if location == nil {
		return nil
	}
	return &zone{name: name, location: location}
}

func recordedZone(name string) *zone {
	if z := namedZone(name); z != nil {
		return z
	}
	return badZone(problem.Problem{
		Cause: fmt.Sprintf("the database's time zone is %q, which is not known", name),
		Hint:  ledger.ZoneHint,
	})
}

// localZone returns the zone for times in UTC. It looks that up on the first call, since most files have no such times.
func (r *reading) localZone() *time.Location {
	if r.zone != nil {
		return r.zone.location
	}
	var name string
	isAnswered := r.ask(func(t *db.Tx) (err error) {
		name, err = ledger.Zone(t)
		return err
	})
	if isAnswered && name != "" {
		r.zone = recordedZone(name)
	} else {
		r.zone = machineZone()
	}
	return r.zone.location
}

// needsZone reports whether the file has times that no flag has given a zone.
func (f *file) needsZone() bool { return f.TimesWereMoved && f.parsed.Zone == nil }

// noteZone records in a file that has just been read the zone that it needed, if any. It fails if that zone cannot be
// read.
func (r *reading) noteZone(f *file) error {
	if !f.needsZone() {
		return nil
	}
	f.zone = r.zone.name
	return r.zone.err
}

// followRecordedZone is called under the write lock. If another load has recorded a zone since some files were read in
// the machine's, it reads them again in that.
func (r *reading) followRecordedZone(t *db.Tx, files []*file) error {
	if !slices.ContainsFunc(files, (*file).needsZone) {
		return nil
	}
	name, err := ledger.Zone(t)
	if err != nil || name == "" || name == r.zone.name {
		return err
	}
	r.zone = recordedZone(name)
	if r.zone.err != nil {
		return r.zone.err
	}
	for _, f := range files {
		if f.needsZone() {
			r.readAgain(f)
		}
	}
	return nil
}

// recordZone gives the database the zone that a load's file was read in, unless it has one.
func recordZone(t *db.Tx, f *file) error {
	if f.zone == "" {
		return nil
	}
	return ledger.RecordZone(t, f.zone)
}
