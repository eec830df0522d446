package read

import (
	"errors"
	"strings"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/format/zip"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// readArchive chooses one table from a zip archive, or else its tracks, and reads that.
func readArchive(s *Spool, archive *input.File, target *tables.Table, options Options) (*File, error) {
	lacking := func(member *input.File) int { return countLacking(member, target, options) }
	in, err := archive.Pick(options.Columns.Sheet, lacking)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	return readMember(s, in, target, options)
}

// readMember reads one file of an archive, and names it in each warning and error.
func readMember(s *Spool, in *input.File, target *tables.Table, options Options) (*File, error) {
	// --sheet names either the member, or a sheet within it.
	if in.IsNamed(options.Columns.Sheet) {
		options.Columns.Sheet = ""
	}
	options.MayGrow = false
	f, err := readFile(s, in, target, options)
	if err != nil {
		return nil, inMember(in.Member, err)
	}
	nameMember(f, in.Member)
	if f.Outline != nil {
		f.Outline.Sheet = strings.Trim(in.Member+"/"+f.Outline.Sheet, "/")
	}
	return f, nil
}

// nameMember puts the name of a member or a sheet before each of a file's bad rows and notes.
func nameMember(f *File, member string) {
	for _, problems := range [][]problem.Problem{f.Bad, f.Notes} {
		for i := range problems {
			problems[i].Cause = zip.MemberCause(member, problems[i].Cause)
		}
	}
}

// inMember is zip.InMember, but keeps the proposal of a table that lacks some columns.
func inMember(member string, err error) error {
	unfound, ok := errors.AsType[*columns.Unfound](err)
	if !ok {
		return zip.InMember(member, err)
	}
	refusal := *unfound.Problem
	refusal.Cause = zip.MemberCause(member, refusal.Cause)
	named := *unfound
	named.Problem = &refusal
	named.IsOfSheet = true
	return &named
}
