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

// readArchive reads the file that a zip archive gives, and names it in all that is said of it.
func readArchive(s *Spool, archive *input.File, target *tables.Table, options Options) (*File, error) {
	lacking := func(member *input.File) int { return countLacking(member, target, options) }
	in, err := archive.Pick(options.Columns.Sheet, lacking)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	// --sheet names either the member, or a sheet within it.
	if in.IsNamed(options.Columns.Sheet) {
		options.Columns.Sheet = ""
	}
	options.MayGrow = false
	f, err := readFile(s, in, target, options)
	if unfound, ok := errors.AsType[*columns.Unfound](err); ok {
		unfound.Cause = zip.MemberCause(in.Member, unfound.Cause)
		return nil, unfound
	}
	if err != nil {
		return nil, zip.InMember(in.Member, err)
	}
	nameMember(f.Bad, in.Member)
	nameMember(f.Notes, in.Member)
	if f.Outline != nil {
		f.Outline.Sheet = strings.Trim(in.Member+"/"+f.Outline.Sheet, "/")
	}
	return f, nil
}

func nameMember(problems []problem.Problem, member string) {
	for i := range problems {
		problems[i].Cause = zip.MemberCause(member, problems[i].Cause)
	}
}
