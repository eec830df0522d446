package load

import (
	"fmt"

	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/problem"
)

// plan says which of a file's records to add.
type plan struct {
	// from is the first record that the series does not have yet.
	from int64
	// series is the series to extend, and continues its last load. Both are 0 for a new one.
	series, continues int64
	merged            bool

	// The first held records, and those in scattered, are in the database. There are known of them.
	held, known int64
	scattered   overlap.Set
	// needs lists the loads that hold them, and earlier is the chief one.
	needs   []int64
	earlier *overlap.Print
}

func (p *plan) leavesOut(position int64) bool { return position < p.held || p.scattered.Has(position) }

// decide works out a plan, and changes nothing.
func decide(history *overlap.History, f *file, file *overlap.File, merging bool, r *Result) (*plan, error) {
	v, err := history.Judge(file, merging)
	if err != nil {
		return nil, err
	}
	if err := refusal(f, v); err != nil {
		return nil, err
	}
	p := &plan{held: v.Held, known: v.Held, earlier: v.Earlier, merged: merging}
	if v.Earlier != nil {
		p.needs = []int64{v.Earlier.Load}
	}
	switch {
	case v.Continues:
		p.from, p.series, p.continues = v.Held, v.Earlier.Series, v.Earlier.Load
	case v.Finding == overlap.Known && f.path == v.Earlier.Path:
		p.continues = v.Earlier.Load
	}
	if v.Unsure && !merging {
		r.Warnings = append(r.Warnings, problem.Problem{
			File:  f.name,
			Cause: fmt.Sprintf("left out %s that %s also began with", problem.Plural(v.Held, "row"), describe(v.Earlier)),
			Hint:  "with no dates or ids, equal rows may be chance; if these are new, load them with --again",
		})
	}
	if merging && v.Finding != overlap.Known {
		return p, merge(history, file, p)
	}
	if v.Finding != overlap.New {
		return p, nil
	}
	like, err := history.Resembles(file)
	if like != nil {
		r.Warnings = append(r.Warnings, problem.Problem{
			File:  f.name,
			Cause: "added every row, though many have the same values as in " + describe(like),
			Hint:  "if they are the same rows, `tally unload` one of the two, or this one and then load it with --merge",
		})
	}
	return p, err
}

func merge(history *overlap.History, file *overlap.File, p *plan) error {
	scattered, needs, err := history.Merge(file)
	p.scattered, p.needs = scattered, append(p.needs, needs...)
	for position := p.held; position < file.Records; position++ {
		if scattered.Has(position) {
			p.known++
		}
	}
	return err
}

func describe(p *overlap.Print) string {
	if p.Path == "" {
		return fmt.Sprintf("load %d", p.Load)
	}
	return fmt.Sprintf("load %d (%s)", p.Load, p.Path)
}

// refusal returns an error if adding the file would count rows twice.
func refusal(f *file, v overlap.Verdict) error {
	p := problem.Problem{File: f.name}
	switch v.Finding {
	case overlap.Overlaps:
		p.Cause = "shares rows with " + describe(v.Earlier) + ", but is not that file grown"
		p.Hint = "--merge adds only the rows that are new; --replace swaps the last load of this path for a corrected file; --again adds every row"
	case overlap.Mended:
		p.Cause = "holds the rows of " + describe(v.Earlier) + ", with bad rows mended"
		p.Hint = "--replace loads this path afresh; --merge adds only the rows that no earlier load holds"
	case overlap.Reread:
		p.Cause = "was loaded as " + describe(v.Earlier) + ", and now reads differently"
		p.Hint = "--replace swaps the old reading for this one; --again keeps both"
		if f.path == "" || f.path != v.Earlier.Path {
			p.Hint = fmt.Sprintf("--replace goes by path, so first `tally unload %d`; --again keeps both readings", v.Earlier.Load)
		}
	default:
		return nil
	}
	return problem.Fail(problem.ErrBadInput, p)
}
