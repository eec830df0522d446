package load

import (
	"fmt"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/problem"
)

// This file words what is wrong with a file in itself.

// named returns some problems, each with the file's name in it.
func (f *file) named(problems ...problem.Problem) (named []problem.Problem) {
	for _, p := range problems {
		p.File = f.name
		named = append(named, p)
	}
	return named
}

// warn adds warnings to a file's result.
func warn(result *api.Loaded, warnings ...problem.Problem) {
	for _, w := range warnings {
		w.File = result.File
		result.Warnings = append(result.Warnings, w)
	}
}

// refusal is the error for a file that cannot be loaded as it is.
func (f *file) refusal(problems ...problem.Problem) error {
	return &problem.Error{Err: problem.ErrBadInput, Problems: f.named(problems...)}
}

// objections returns what stands in the way of loading a file that could be read.
func (f *file) objections() (objections []problem.Problem) {
	if f.options.Mode == api.Refresh && !f.canBeRefreshed() {
		objections = f.named(problem.Problem{
			Flag:  problem.Flag{Name: api.Refresh.Flag()},
			Cause: "goes by days, and the file has " + problem.Plural(f.version.Undated, "undated row"),
			Remedies: []problem.Remedy{
				problem.WithFlag("to put it in place of the last file from its path, give", api.Replace.Flag(), ""),
				problem.WithFlag("to give it a day, add", "set", "date=YYYY-MM-DD"),
			},
		})
	}
	if !f.Refused {
		return objections
	}
	remedies := f.BadRemedies
	if f.options.Rejects == nil && f.Rejects != nil {
		remedies = append(remedies, problem.WithFlag("to save the bad rows, add", "rejects", "FILE"))
	}
	return append(objections, f.badRows("nothing was stored", remedies)...)
}

func (f *file) canBeRefreshed() bool { return f.version.Undated == 0 || f.table.IsCatalogue() }

// badRows lists the first bad rows, and then sums them up.
func (f *file) badRows(outcome string, remedies []problem.Remedy) []problem.Problem {
	summary := problem.Plural(f.BadCount, "bad row")
	if more := f.BadCount - int64(len(f.Bad)); more > 0 {
		summary += fmt.Sprintf(", %d more than are listed", more)
	}
	return append(f.named(f.Bad...), f.named(problem.Problem{Cause: summary + "; " + outcome, Remedies: remedies})...)
}

// badRowWarnings warns of the file's bad rows, except the first few, of which an earlier load has already warned.
func (f *file) badRowWarnings(alreadyWarned int64) []problem.Problem {
	if f.BadCount <= alreadyWarned {
		return nil
	}
	return f.badRows("skipped", nil)[min(alreadyWarned, int64(len(f.Bad))):]
}

// cutLines warns of half lines at the file's ends, unless they were there in the version that it has grown from.
func (f *file) cutLines(grown *reload.Version) (warnings []problem.Problem) {
	if f.CutStart != 0 && grown == nil {
		warnings = append(warnings, problem.Problem{
			Line: f.CutStart, Cause: "passed over the first line, which is only the end of one",
		})
	}
	isUnchanged := grown != nil && f.digests.are(grown)
	if f.CutEnd != 0 && !isUnchanged {
		warnings = append(warnings, problem.Problem{
			Line: f.CutEnd, Cause: "the last line is unfinished, and is left for the next load",
			Hint: "if the file is complete, end it with a line break",
		})
	}
	return warnings
}

// lineWarnings warns of bad rows and half lines. alreadyWarned counts the bad rows of the export's last load. Those are
// left out if the file has grown from a version.
func (f *file) lineWarnings(grown *reload.Version, alreadyWarned int64) []problem.Problem {
	switch {
	case grown == nil:
		alreadyWarned = 0
	case f.digests.are(grown):
		alreadyWarned = f.BadCount
	}
	return append(f.badRowWarnings(alreadyWarned), f.cutLines(grown)...)
}
