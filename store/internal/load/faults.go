package load

import (
	"fmt"

	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/problem"
)

// This file words what is wrong with a file in itself.

func (f *file) problems(faults ...input.Error) (list []problem.Problem) {
	for _, fault := range faults {
		list = append(list, problem.Problem{File: f.name, Line: fault.Line, Cause: fault.Cause, Hint: fault.Hint, Flag: fault.Flag, Ways: fault.Ways})
	}
	return list
}

// badRows lists the first bad rows, and then sums them up.
func (f *file) badRows(outcome, hint string) []problem.Problem {
	summary := problem.Plural(f.BadCount, "bad row")
	if more := f.BadCount - int64(len(f.Bad)); more > 0 {
		summary += fmt.Sprintf(", %d more than are listed", more)
	}
	return append(f.problems(f.Bad...), problem.Problem{File: f.name, Cause: summary + "; " + outcome, Hint: hint})
}

// badRowWarnings warns of the file's bad rows, but not of the first few, which an earlier load has named.
func (f *file) badRowWarnings(named int64) []problem.Problem {
	if f.BadCount <= named {
		return nil
	}
	return f.badRows("skipped", "")[min(named, int64(len(f.Bad))):]
}

// cutLines warns of half lines at the file's ends, unless they were there when it was last loaded.
func (f *file) cutLines(plan *overlap.Plan) (warnings []problem.Problem) {
	if f.CutStart != 0 && plan.Held == 0 {
		warnings = append(warnings, problem.Problem{Line: f.CutStart, Cause: "passed over the first line, which is only the end of one"})
	}
	if f.CutEnd != 0 && (plan.Earlier == nil || plan.Earlier.Bytes != f.digest) {
		warnings = append(warnings, problem.Problem{
			Line: f.CutEnd, Cause: "the last line is unfinished, and is left for the next load", Hint: "if the file is complete, end it with a line break",
		})
	}
	return warnings
}

// lineWarnings warns of the bad rows and half lines that a plan's earlier load has not warned of.
func (f *file) lineWarnings(plan *overlap.Plan) []problem.Problem {
	var named int64
	if plan.Earlier != nil && plan.Held >= min(plan.Earlier.Records, f.Count) {
		named = plan.Earlier.BadRows
	}
	return append(f.badRowWarnings(named), f.cutLines(plan)...)
}

func (f *file) canBeRefreshed() bool { return f.whyNotRefresh() == nil }

// whyNotRefresh returns what stands in the way of refreshing the file, or nil.
func (f *file) whyNotRefresh() []problem.Problem {
	switch {
	case f.IsAccessLog:
		return f.problems(input.Error{
			Cause: "--refresh does not take an access log, whose days go on in other files",
			Hint:  "load it with no flag: a log that has grown or been rotated is recognised",
		})
	case f.Undated > 0:
		return f.problems(input.Error{
			Cause: "--refresh goes by days, and the file has " + problem.Plural(f.Undated, "undated row"),
			Hint:  "--replace swaps the last load of this path for this file; --set date=YYYY-MM-DD gives a file its day",
		})
	}
	return nil
}

// failure is the error for a file that could not be opened or read.
func failure(name string, err error) error {
	return problem.Fail(err, problem.Problem{File: name, Cause: err.Error()})
}
