package reload

import (
	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/tables"
)

// This file counts once the workouts and visits that separate exports have in common. Each export then has a claim on
// the row, which says how its file had it. The row has the values of the export that changed it last, and stays
// while any export claims it.

// sharing is the other exports that may have some of the file's rows.
type sharing struct {
	*decision
	exports exports
	// taken holds the shared rows that the file's export has a claim on already. Such a row is read once for each of
	// its claims, and must not be paired twice.
	taken map[rowID]bool
}

type rowID struct {
	load int32
	id   int64
}

func idOf(r *match.Row) rowID { return rowID{load: r.Load, id: r.ID} }

func isShared(r *match.Row) bool { return r.Is(match.Shared) }

func isClaimed(r *match.Row) bool { return r.Is(match.Claimed) }

func (d *decision) newSharing(near exports) (*sharing, error) {
	s := &sharing{decision: d, taken: map[rowID]bool{}}
	for _, e := range near {
		// A runner does one thing at a time, however little else two exports have in common.
		isOtherDiary := d.Table == tables.Diary && e.relation == otherExport
		if e.relation == sharesRows || isOtherDiary {
			s.exports = append(s.exports, e)
		}
	}
	if !s.exports.rows().Any(isShared) {
		return s, nil
	}
	for _, id := range d.plan.Exports {
		for r, err := range d.rowsOfExport(id, d.judged.Widened(1)) {
			if err != nil {
				return nil, err
			}
			if r.Is(match.Shared) {
				s.taken[idOf(r)] = true
			}
		}
	}
	return s, nil
}

// share pairs those of some rows whose fate is open with the other exports'.
func (s *sharing) share(given match.List) {
	for _, e := range s.exports.that(sharesRows) {
		p := s.pairing(s.criteria(), given, e.rows.Where(s.isFree), s.shareRow)
		if s.Table == tables.Diary {
			p.Among(p.Stored.On(0), match.Values|match.Identifiers)
			continue
		}
		p.By(match.Values | match.Identifiers)
		p.By(sameLine)
		if s.Mode != api.Merge {
			// Two tables of views have one row for a page and day, whatever figure each gives it.
			p.Among(p.Stored.Where(func(r *match.Row) bool { return r.Identifiers == 0 }), match.What)
		}
	}
	if s.Table == tables.Diary && s.exports != nil {
		s.shareWorkouts(given)
	}
}

func (s *sharing) shareWorkouts(given match.List) {
	given = s.byPerson(given)
	stored := s.byPerson(s.exports.rows()).Where(s.isFree)
	if s.Mode == api.Append {
		// The user says that these are more workouts. Only a start can show otherwise.
		isTimed := func(r *match.Row) bool { return !isUntimed(r) }
		given, stored = given.Where(isTimed), stored.Where(isTimed)
	}
	p := s.pairing(s.criteria(), given, stored, s.shareRow)
	isDatedAndUnshared := func(r *match.Row) bool { return r.Day != 0 && !r.Is(match.Shared) }
	p.Among(p.Stored.Where(isDatedAndUnshared), match.Values|match.Identifiers)
	s.pairWorkouts(p, p.Stored)
}

func (s *sharing) isFree(r *match.Row) bool { return !r.Is(match.Shared) || !s.taken[idOf(r)] }

// shareRow pairs one of the file's rows with a stored one of another export, and claims that.
func (s *sharing) shareRow(given, stored *match.Row) {
	if stored.Is(match.Shared) {
		s.taken[idOf(stored)] = true
	}
	s.noteDistances(given, stored)
	s.plan.SharedWith = max(s.plan.SharedWith, int64(stored.StatedBy))
	s.plan.claim(given, stored)

	isFromTable := stored.Is(match.SharedWithTable) || !s.versionOf[stored.StatedBy].IsTrack
	yieldsToTable := s.File.IsTrack && isFromTable
	// Only a row that is new in the file may correct the stored one, and never if that was edited by hand.
	isNews := given.ID >= s.From && s.Replaces == nil && !stored.Is(match.Edited)
	s.plan.update(given, stored, given.Corrects(stored) && isNews && !yieldsToTable)
}
