package ledger

import (
	"slices"
	"sort"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/match"
)

// This file finds the loads that stand in the way of undoing others.

// Need says that a later load rests on an earlier one, which cannot be undone without it.
type Need struct {
	Earlier, Later int64
	Reason         Reason
}

// Reason is how one load rests on another.
type Reason int

// The reasons.
const (
	// IsLaterVersion is for a version of the same export.
	IsLaterVersion Reason = iota
	// SharesRows is for another export that has a claim on a row of the earlier load.
	SharesRows
	// ChangedRows is for another export that has changed or taken back such a row.
	ChangedRows
)

// loadedVersion is what is needed here of a version that made a load.
type loadedVersion struct {
	Load   int64 `db:"load_id"`
	Export int64
	match.Span
}

// Needs returns a Need for each other load that rests on some, directly or through others, the oldest first. A load
// rests on the earlier versions of its days, and on any load that brought, changed or claimed a row before it did.
func Needs(t *db.Tx, loads []int64) (needs []Need, err error) {
	oldest := slices.Min(loads)
	versions, err := db.All[loadedVersion](t, `
		SELECT load_id, export, first, last, undated FROM tally_versions WHERE load_id >= ? ORDER BY load_id`, oldest)
	if err != nil {
		return nil, err
	}
	isAsked := map[int64]bool{}
	for _, load := range loads {
		isAsked[load] = true
	}
	if !slices.ContainsFunc(versions, func(v loadedVersion) bool { return !isAsked[v.Load] }) {
		return nil, nil
	}
	byRows, err := needsByRows(t, oldest)
	if err != nil {
		return nil, err
	}

	going := goingLoads{exportOf: map[int64]int64{}, days: map[int64]*loadedDays{}}
	for _, v := range versions {
		if isAsked[v.Load] {
			going.add(v)
		} else if need, isFound := going.neededBy(v, byRows[v.Load]); isFound {
			needs = append(needs, need)
			going.add(v)
		}
	}
	return needs, nil
}

// needsByRows returns, for each load after one, the loads that last touched its rows before it did.
func needsByRows(t *db.Tx, oldest int64) (map[int64][]Need, error) {
	all, err := db.All[Need](t, `
		WITH touches (from_load, row_id, load_id, reason) AS (
		  SELECT from_load, row_id, load_id, ?3 FROM tally_undo WHERE load_id >= ?1
		  UNION ALL
		  SELECT from_load, row_id, added_by, ?2 FROM tally_claims WHERE added_by >= ?1
		  UNION ALL
		  SELECT from_load, row_id, ended_by, ?2 FROM tally_claims WHERE ended_by >= ?1
		)
		SELECT DISTINCT lag(load_id, 1, from_load) OVER by_row AS earlier, load_id AS later, reason
		FROM touches
		WINDOW by_row AS (PARTITION BY from_load, row_id ORDER BY load_id, reason)
		ORDER BY reason, earlier`, oldest, SharesRows, ChangedRows)
	needs := map[int64][]Need{}
	for _, need := range all {
		needs[need.Later] = append(needs[need.Later], need)
	}
	return needs, err
}

// goingLoads are the loads that are to be undone, as far as they have been found.
type goingLoads struct {
	exportOf map[int64]int64
	// days has the days that they cover in each export.
	days map[int64]*loadedDays
}

func (g goingLoads) add(v loadedVersion) {
	g.exportOf[v.Load] = v.Export
	if g.days[v.Export] == nil {
		g.days[v.Export] = &loadedDays{}
	}
	g.days[v.Export].add(v)
}

// neededBy returns how a later version rests on one of the loads, if it does. byRows is what needsByRows has for that
// version.
func (g goingLoads) neededBy(v loadedVersion, byRows []Need) (need Need, isFound bool) {
	if days := g.days[v.Export]; days != nil {
		if earlier := days.loadMeeting(v.Span); earlier != 0 {
			return Need{Earlier: earlier, Later: v.Load, Reason: IsLaterVersion}, true
		}
	}
	for _, need := range byRows {
		export, isGoing := g.exportOf[need.Earlier]
		if !isGoing {
			continue
		}
		if export == v.Export {
			need.Reason = IsLaterVersion
		}
		return need, true
	}
	return Need{}, false
}

// loadedDays is the days that some versions of an export cover.
type loadedDays struct {
	// runs are in order, and have no day in common. Each has the last load that added to it.
	runs []loadedVersion
	// undatedLoad is the last that had undated rows, or 0.
	undatedLoad int64
}

// meeting returns the range of the runs that have a day of a span.
func (d *loadedDays) meeting(span match.Span) (from, to int) {
	days := span.WholeDays()
	from = sort.Search(len(d.runs), func(i int) bool { return d.runs[i].Last >= days.First })
	to = sort.Search(len(d.runs), func(i int) bool { return d.runs[i].First > days.Last })
	return from, to
}

func (d *loadedDays) add(v loadedVersion) {
	if v.Undated > 0 {
		d.undatedLoad = v.Load
	}
	from, to := d.meeting(v.Span)
	for _, run := range d.runs[from:to] {
		v.Span = v.Joined(run.Span)
	}
	d.runs = slices.Replace(d.runs, from, to, v)
}

// loadMeeting returns a load that has a day of a span, or undated rows if that has. It returns 0 if there is none.
func (d *loadedDays) loadMeeting(span match.Span) int64 {
	if from, to := d.meeting(span); from < to {
		return d.runs[from].Load
	}
	if span.Undated > 0 {
		return d.undatedLoad
	}
	return 0
}
