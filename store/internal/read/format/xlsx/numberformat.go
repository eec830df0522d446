package xlsx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// numberFormat is a workbook's format code, such as 0.0" km";[Red]-0.0, taken apart.
type numberFormat struct {
	// sections are for positive numbers, negative ones and zero, in that order, unless they have conditions.
	sections []section
	// isMoment is set if the number is a date or a time.
	isMoment bool
	// isElapsed is set if it is a length of time, as in [h]:mm.
	isElapsed bool
}

// maxFormatted is the first number with more than significantDigits before its point. Rounding would change them.
const maxFormatted = 1e15

// asName returns a stored number as the sheet shows it, but without padding or the grouping of digits,
// which depends on the user's locale.
func (f *numberFormat) asName(stored string) string {
	n, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return stored
	}
	// Plain digits stay as they are, since a long id would not survive as a float.
	if strings.Trim(stored, "0123456789") != "" {
		stored = generalText(n)
	}
	s := f.sectionFor(n)
	if s.isIrregular || n < 0 || n >= maxFormatted {
		return stored
	}
	if slices.Contains(s.placeRuns, general) {
		return s.show(stored)
	}
	return cmp.Or(s.show(s.rounded(n)), stored)
}

// asDistance returns a stored number, unrounded, with the unit that the sheet shows beside it, if any.
// So 7512 in the format 0.0,"km" is 7.512 km.
func (f *numberFormat) asDistance(stored string) string {
	n, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return stored
	}
	candidates := []section{f.sectionFor(n)}
	// Sections for signs share one unit. Those with conditions often do not.
	if !slices.ContainsFunc(f.sections, section.hasCondition) {
		candidates = append(candidates, f.sections...)
	}
	for _, s := range candidates {
		unit := s.unit()
		if unit == "" {
			continue
		}
		if s.thousands > 0 {
			return generalText(s.scaled(n)) + " " + unit
		}
		return stored + " " + unit
	}
	return stored
}

// sectionFor returns the section that shows a number, or an empty one if none does.
func (f *numberFormat) sectionFor(n float64) section {
	for i, s := range f.sections {
		if f.applies(i, n) {
			return s
		}
	}
	return section{}
}

// applies reports whether section i shows a number that no section before it does.
func (f *numberFormat) applies(i int, n float64) bool {
	switch {
	case f.sections[i].hasCondition():
		return f.sections[i].meetsCondition(n)
	case i == len(f.sections)-1:
		return true
	case i > 0:
		return n < 0
	case len(f.sections) == numberSections: // Zero has a section of its own.
		return n > 0
	}
	return n >= 0
}
