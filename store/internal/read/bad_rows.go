package read

import (
	"slices"

	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// mostListed is how many bad rows a load names. More would fill the screen, and --rejects has them all.
const mostListed = 20

// badRows gathers the bad rows of one pass.
type badRows struct {
	count   int64
	listed  []problem.Problem
	rejects *rejects
	causes  *badCauses
}

// add takes a bad record. isBelowGood says whether a good one stands anywhere above it.
func (b *badRows) add(r *record.Record, cause error, isBelowGood bool) error {
	b.count++
	if len(b.listed) < mostListed {
		b.listed = append(b.listed, problem.Problem{Line: r.Line, Cause: cause.Error(), Hint: r.Hint})
	}
	b.causes.see(r, cause, isBelowGood)
	return b.rejects.add(r)
}

// areExactly reports whether the bad rows are those on the given lines, and no others. It is false if there are more
// than it has listed.
func (b *badRows) areExactly(lines map[int]bool) bool {
	if b.count != int64(len(lines)) || len(b.listed) != len(lines) {
		return false
	}
	isElsewhere := func(bad problem.Problem) bool { return !lines[bad.Line] }
	return !slices.ContainsFunc(b.listed, isElsewhere)
}

// forget drops all the bad rows, at the end of a pass.
func (b *badRows) forget() {
	b.count = 0
	b.listed = nil
}

// reportIn puts the bad rows and their remedies in a File. good counts the file's other rows.
func (b *badRows) reportIn(f *File, good int64) {
	if b.count == 0 {
		return
	}
	f.Bad = b.listed
	f.BadCount = b.count
	f.BadRemedies = b.causes.remedies(good, b.count)
	f.Rejects = b.rejects.records()
	f.RejectsHeader = b.rejects.header()
}
