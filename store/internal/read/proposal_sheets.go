package read

import (
	"errors"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// This file proposes to read all the sheets of a workbook, or all the files of an archive.

var everySheet = problem.Flag{Name: "sheet", Value: "*"}

func isSheetFlag(flag problem.Flag) bool { return flag.Name == "sheet" }

// proposalsFor returns the sets of flags that may mend a refusal, the likeliest first.
func proposalsFor(refusal error, target *tables.Table, options Options) (proposals [][]problem.Flag) {
	mayProposeSheets := options.Columns.Sheet == ""
	unfound, isUnfound := errors.AsType[*columns.Unfound](refusal)
	switch {
	case !isUnfound && mayProposeSheets && asksForSheet(refusal):
		return [][]problem.Flag{{everySheet}}
	case !isUnfound || unfound.Proposal == nil:
		return nil
	case !mayProposeSheets || !unfound.IsOfSheet:
		return [][]problem.Flag{unfound.Proposal}
	}
	if who := nameOf(target, tables.Who); slices.Contains(unfound.Missing, who) {
		givesWho := func(flag problem.Flag) bool { return strings.HasPrefix(flag.Value, who+"=") }
		others := slices.DeleteFunc(slices.Clone(unfound.Proposal), givesWho)
		proposals = append(proposals, append(others, problem.Flag{Name: "sheet", Value: "{" + who + "}"}))
	}
	return append(proposals, append(slices.Clone(unfound.Proposal), everySheet), unfound.Proposal)
}

// asksForSheet reports whether a file was refused because it holds several tables.
func asksForSheet(refusal error) bool {
	fault, ok := errors.AsType[*problem.Problem](refusal)
	namesSheet := func(r problem.Remedy) bool { return slices.ContainsFunc(r.Flags, isSheetFlag) }
	return ok && slices.ContainsFunc(fault.Remedies, namesSheet)
}

// belongTogether reports whether some sheets are believable as the parts of one table. They must be several, with the
// same headers. If their names are to be kiosks or runners, none may be like May or Sheet2.
func belongTogether(sheets []*File) bool {
	for _, sheet := range sheets {
		if sheet.Headers != sheets[0].Headers && !sheet.hasDatesAcross {
			return false
		}
		for _, pair := range sheet.Named {
			if _, name, _ := strings.Cut(pair, "="); notation.NamesPeriod(name) {
				return false
			}
		}
	}
	return len(sheets) > 1
}
