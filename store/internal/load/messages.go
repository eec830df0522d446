package load

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/problem"
)

// This file words what overlap has found about a file. Each hint is safe to follow as printed.

func describe(p *overlap.Print) string {
	if p.Path == "" || p.Sighting {
		return fmt.Sprintf("load %d", p.Load)
	}
	return fmt.Sprintf("load %d (%s)", p.Load, p.Path)
}

// refusal words a finding that stops a command, whose own loads start at firstLoad.
func refusal(f *file, note overlap.Note, firstLoad int64) error {
	// A load of this command is about to be rolled back, so its id must not be shown.
	stands, earlier := note.Other.Load < firstLoad, describe(note.Other)
	if !stands {
		earlier = cmp.Or(note.Other.Path, "standard input")
	}
	p, ways := problem.Problem{File: f.name}, waysToCorrect(f, note, stands)
	switch note.Finding {
	case overlap.Repeats:
		p.Cause = "shares rows with " + earlier + ", but is not that file grown"
		ways = append(ways, "--merge adds only the rows that are new, if none has changed")
	case overlap.Mended:
		p.Cause = "holds the rows of " + earlier + ", with bad rows mended"
		ways = append(ways, "--merge adds only the rows that no earlier load holds")
	case overlap.Reread:
		p.Cause = "was loaded as " + earlier + ", and now reads differently"
	case overlap.ChangedCopies:
		p.Cause = "holds changed copies of rows in " + earlier + ", which --merge would count twice"
	}
	if f.alone {
		ways = append(ways, "--again adds every row, if they only look the same")
	}
	p.Hint = strings.Join(ways, "\n")
	return problem.Fail(problem.ErrBadInput, p)
}

// waysToCorrect returns the hints for putting a file in the place of a load, which stands unless it is of the same command.
func waysToCorrect(f *file, note overlap.Note, stands bool) (ways []string) {
	other := note.Other
	if f.canBeRefreshed() && note.Finding != overlap.Reread {
		ways = append(ways, "--refresh takes this file as the latest word on its days")
		// To replace a load with a later window would lose its earlier days.
		if !stands || f.Span.First > other.Span.First {
			return ways
		}
	}
	switch {
	case !stands:
		return append(ways, "name only the one of the two files that is right")
	case f.path != "" && f.path == other.Path:
		return append(ways, "--replace swaps the last load of this path for this file")
	}
	return append(ways, fmt.Sprintf("--replace goes by path, so to swap that load for this file, first `tally unload %d`", other.Load))
}

// warning words a finding that let a file load, with a result.
func warning(f *file, note overlap.Note, r *Result) problem.Problem {
	other, rows := describe(note.Other), problem.Plural(note.Rows, "row")
	switch note.Finding {
	case overlap.MayBeNew:
		hint := "equal rows may be chance; if these are new, load this file by itself, as another --source"
		if f.alone {
			hint = "equal rows may be chance; if these are new, load them with --again, or give each till or watch a --source NAME"
		}
		return problem.Problem{Cause: fmt.Sprintf("left out %s that %s also began with", rows, other), Hint: hint}
	case overlap.Misread:
		hint := "--replace brings the reading of today"
		if f.path != note.Other.Path || f.path == "" {
			hint = fmt.Sprintf("for the reading of today, `tally unload %d` and load it again", note.Other.Load)
		}
		return problem.Problem{Cause: "an earlier tally read this file differently as " + other + ", whose rows stand", Hint: hint}
	case overlap.Outdated:
		return problem.Problem{
			Cause: fmt.Sprintf("differs in %s from %s, which ends on a later day and so stands", rows, other),
			Hint:  fmt.Sprintf("if this file is the right one, `tally unload %d` and load it again", note.Other.Load),
		}
	case overlap.Renamed:
		return problem.Problem{
			Cause: fmt.Sprintf("added %s, though they have the times of %s under other names", rows, other),
			Hint:  fmt.Sprintf("if only a name was corrected, `tally unload %d` removes the old rows", note.Other.Load),
		}
	case overlap.Lacks:
		return problem.Problem{
			Cause: fmt.Sprintf("lacks %s that its days have from %s or earlier, and --merge takes nothing back", rows, other),
			Hint:  "if they were voided or filtered out, --refresh in place of --merge removes them",
		}
	case overlap.TakesBackMost:
		return problem.Problem{
			Cause: fmt.Sprintf("took back %d of the %s that its days held", r.TakenBack, rows),
			Hint:  fmt.Sprintf("if the file is incomplete or another source's, `tally unload %d` puts them back", r.ID),
		}
	}
	// The finding is MayRepeat.
	way := "--merge, or --refresh with one --source NAME for both, adds only what is new"
	if f.mode == Merge {
		way = "--refresh in place of --merge takes a file's changes"
	}
	return problem.Problem{
		Cause: fmt.Sprintf("added %s, though some have the same values as in %s", rows, other),
		Hint:  fmt.Sprintf("if they are the same rows, `tally unload %d`; %s\nif they are another till's or watch's, give each a --source NAME", r.ID, way),
	}
}
