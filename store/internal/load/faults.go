package load

import (
	"fmt"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"
)

// This file words what is wrong with a file in itself.

func (f *file) problems(faults ...input.Error) (list []problem.Problem) {
	for _, fault := range faults {
		list = append(list, problem.Problem{File: f.name, Line: fault.Line, Cause: fault.Cause, Hint: fault.Hint, Flag: fault.Flag, Remedies: fault.Remedies})
	}
	return list
}

// badRows lists the first bad rows, and then sums them up.
func (f *file) badRows(outcome string, ways []problem.Remedy) []problem.Problem {
	summary := problem.Plural(f.BadCount, "bad row")
	if more := f.BadCount - int64(len(f.Bad)); more > 0 {
		summary += fmt.Sprintf(", %d more than are listed", more)
	}
	return append(f.problems(f.Bad...), problem.Problem{File: f.name, Cause: summary + "; " + outcome, Remedies: ways})
}

// badRowWarnings warns of the file's bad rows, but not of the first few, which an earlier load has named.
func (f *file) badRowWarnings(named int64) []problem.Problem {
	if f.BadCount <= named {
		return nil
	}
	return f.badRows("skipped", nil)[min(named, int64(len(f.Bad))):]
}

// cutLines warns of half lines at the file's ends, unless they were there in the version that it has grown from.
func (f *file) cutLines(grown *reload.Version) (warnings []problem.Problem) {
	if f.CutStart != 0 && grown == nil {
		warnings = append(warnings, problem.Problem{Line: f.CutStart, Cause: "passed over the first line, which is only the end of one"})
	}
	if f.CutEnd != 0 && (grown == nil || !f.isAll(grown)) {
		warnings = append(warnings, problem.Problem{
			Line: f.CutEnd, Cause: "the last line is unfinished, and is left for the next load", Hint: "if the file is complete, end it with a line break",
		})
	}
	return warnings
}

// lineWarnings warns of bad rows and half lines. If the file has grown, its last load has named some of them.
func (f *file) lineWarnings(grown *reload.Version, named int64) []problem.Problem {
	if grown == nil {
		named = 0
	} else if f.isAll(grown) {
		named = f.BadCount
	}
	return append(f.badRowWarnings(named), f.cutLines(grown)...)
}

// whyNotRefresh returns what stands in the way of refreshing the file, or nil.
func (f *file) whyNotRefresh() []problem.Problem {
	if f.version.Undated == 0 || f.table.IsCatalogue() {
		return nil
	}
	return []problem.Problem{{
		File: f.name, Flag: problem.Flag{Name: api.Refresh.Flag()},
		Cause: "goes by days, and the file has " + problem.Plural(f.version.Undated, "undated row"),
		Remedies: []problem.Remedy{
			problem.WithFlag("to put it in place of the last file from its path, give", api.Replace.Flag(), ""),
			problem.WithFlag("to give it a day, add", "set", "date=YYYY-MM-DD"),
		},
	}}
}

// refusal is the error for a file that cannot be loaded as it is.
func (f *file) refusal(p problem.Problem) error {
	p.File = f.name
	return problem.Fail(problem.ErrBadInput, p)
}

// failure is the error for a file that could not be opened or read.
func failure(name string, err error) error {
	return problem.Fail(err, problem.Problem{File: name, Cause: err.Error()})
}
