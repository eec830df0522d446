package load

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/problem"
)

// This file makes a file of each sheet that a pattern chose. It gets the flags that would have chosen it alone, so it
// loads again as it would then, whichever pattern is given next time.

// splitIntoSheets sets the sheets of a file that has just been read.
func (f *file) splitIntoSheets() {
	var sheets []*file
	all := map[string]bool{}
	for _, chosen := range f.Sheets {
		sheet := *f
		sheet.File = chosen
		sheet.sheet = chosen.Sheet
		sheet.allSheets = all
		all[cell.Key(chosen.Sheet)] = true
		sheet.options.Sheet = chosen.Sheet
		sheet.options.Set = slices.Concat(f.options.Set, chosen.Named)
		sheet.parsed = f.parsed.ForSheet(chosen.Sheet, chosen.Named)
		sheets = append(sheets, &sheet)
	}
	f.sheets = sheets
}

// eachSheet returns the file's sheets or, if it was not split, the file itself.
func (f *file) eachSheet() []*file {
	if f.sheets == nil {
		return []*file{f}
	}
	return f.sheets
}

// nameSheetIn puts the sheet's name into an error, if the file is one of several sheets.
func (f *file) nameSheetIn(err error) {
	if refusal, ok := errors.AsType[*problem.Error](err); ok && f.sheet != "" {
		refusal.Problems[0].Cause = fmt.Sprintf("the sheet %q: %s", f.sheet, refusal.Problems[0].Cause)
	}
}
