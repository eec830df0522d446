package load

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/logs"
	"github.com/tally/tally/store/internal/overlap"
)

// storeLog loads a file of sales, workouts or visits: it decides on a plan, and then writes what that says.
func storeLog(s *session, f *file, r *Result) error {
	seen, err := overlap.NewFile(f.File, f.origin(), f)
	if err != nil {
		return err
	}
	seen.Flags, seen.SharesName = f.flagKind(), f.inUpdate
	plan, err := decide(s, f, seen, r)
	if err != nil {
		return err
	}
	if plan.Refusal != nil {
		return refusal(f, *plan.Refusal, s.firstLoad)
	}
	r.Added, r.Known, r.TakenBack = f.Count-plan.Known, plan.Known, int64(len(plan.TakeBack))
	if plan.Earlier != nil && plan.Known > 0 {
		r.Earlier = plan.Earlier.Load
	}
	brings, err := bringsChanges(s, f, r)
	if err != nil {
		return err
	}
	if r.Added > 0 || r.TakenBack > 0 || brings {
		err = write(s, f, seen, plan, r)
	} else if plan.Remember {
		err = ledger.AddSighting(s.tx, &seen.Print, plan.Needs)
	}
	r.warn(f.lineWarnings(plan)...)
	for _, note := range plan.Warnings {
		r.warn(warning(f, note, r))
	}
	return err
}

var overlapModes = map[Mode]overlap.Mode{Recognise: overlap.Recognise, Merge: overlap.Merge, Refresh: overlap.Refresh}

// decide returns the plan for a file, after taking back each fragment that it completes.
func decide(s *session, f *file, seen *overlap.File, r *Result) (*overlap.Plan, error) {
	if f.mode == Again {
		return &overlap.Plan{}, nil
	}
	for {
		facts, err := gather(s, seen)
		if err != nil {
			return nil, err
		}
		plan, err := overlap.Decide(facts, overlapModes[f.mode])
		if err != nil || plan.Fragment == nil {
			return plan, err
		}
		if err := removeFragment(s, plan.Fragment); err != nil {
			return nil, err
		}
		r.Completed = true
	}
}

func removeFragment(s *session, p *overlap.Print) error {
	row, err := ledger.ForgetRecord(s.tx, p)
	if err != nil {
		return err
	}
	if _, err := s.rows.Remove(p.Load, logs.IDs{First: row, Last: row}); err != nil {
		return err
	}
	return catalogue.Prune(s.tx, ledger.Besides(p.Load))
}

// bringsChanges reports whether a counted file's catalogue or query is not the one in effect.
func bringsChanges(s *session, f *file, r *Result) (changes bool, err error) {
	if f.Catalogue != nil {
		_, changes, err = stageEntries(s, f.Catalogue, r)
	}
	if f.Query == nil || changes || err != nil {
		return changes, err
	}
	query, err := ledger.Query(s.tx, s.table)
	return query == nil || !slices.Equal(query, f.Query), err
}

// write carries out a plan as a new load.
func write(s *session, f *file, seen *overlap.File, plan *overlap.Plan, r *Result) (err error) {
	entry := ledger.Entry{Path: f.path, Format: r.Format, Rows: r.Added, LeftOut: r.Known, BadRows: r.Bad, Span: f.Span, Query: f.Query}
	entry.Continues = continued(f, plan)
	r.ID, err = ledger.Add(s.tx, s.table, entry)
	if err != nil {
		return err
	}
	if f.Catalogue != nil {
		if err := catalogue.Apply(s.tx, s.table.Catalogue, r.ID); err != nil {
			return err
		}
	}
	if err := ledger.AddNeeds(s.tx, r.ID, plan.Needs); err != nil {
		return err
	}
	// Until rows are added, their range of ids is the empty one from 1 to 0.
	extras := ledger.Extras{Flags: f.flags(), FirstRow: 1, Catalogue: catalogueDigest(f.Catalogue)}
	if r.Added == 0 && r.TakenBack == 0 {
		return ledger.AddPrint(s.tx, &overlap.Print{Load: r.ID, Series: r.ID}, extras)
	}
	print := printOf(seen, plan, r.ID, f.mode)
	ids, err := addRows(s, f, seen.Hashes(print.Former), print, plan, r)
	if err != nil {
		return err
	}
	// This follows the adding, so that no new row takes the id of one that may be put back.
	if err := takeBack(s, plan.TakeBack, r); err != nil {
		return err
	}
	extras.Merged, extras.Refreshed = f.mode == Merge, f.mode == Refresh
	extras.FirstRow, extras.LastRow = ids.First, ids.Last
	return ledger.AddPrint(s.tx, print, extras)
}

// continued returns the load of a file before it grew, or 0.
func continued(f *file, plan *overlap.Plan) int64 {
	if plan.Earlier == nil {
		return 0
	}
	isSameFile := plan.Earlier.Path == f.path && (plan.Follows || plan.Held == f.Count)
	if plan.Extends || isSameFile {
		return plan.Earlier.Load
	}
	return 0
}

// printOf returns the print of a new load.
func printOf(seen *overlap.File, plan *overlap.Plan, load int64, mode Mode) *overlap.Print {
	// A series keeps to one kind of hashes.
	p := *seen.As(plan.Extends && plan.Earlier.Former)
	p.Load, p.Series, p.Family = load, load, cmp.Or(plan.Family, load)
	if plan.Extends {
		p.Series = plan.Earlier.Series
	}
	// A window that is refreshed every hour would otherwise store all its hashes every hour.
	if mode == Refresh && plan.Known > 0 {
		p.Sparse, p.OpenLine, p.OpenText = true, 0, nil
	}
	return &p
}

// takeBack removes rows, and keeps them for the day that the load is undone.
func takeBack(s *session, ids []int64, r *Result) (err error) {
	if len(ids) == 0 {
		return nil
	}
	r.TakenBack, err = s.rows.TakeBack(ids, func(rows string) error { return ledger.AddTaken(s.tx, r.ID, rows) })
	if err != nil {
		return err
	}
	from, err := ledger.TakenFrom(s.tx, r.ID)
	if err != nil {
		return err
	}
	if err := ledger.CloseLines(s.tx, from); err != nil {
		return err
	}
	return catalogue.Prune(s.tx, ledger.Besides(from...))
}
