package read

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/fields"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// This file has what an archive, a track and a log in its own layout need beyond a table's reading.

// readArchive reads the file that a zip archive gives, and names it in all that is said of it.
func readArchive(s *Spool, archive *input.File, target *tables.Table, options Options) (*File, error) {
	in, err := archive.Pick(options.Columns.Sheet, func(member *input.File) int { return lacks(member, target, options) })
	if err != nil {
		return nil, err
	}
	defer in.Close()
	if in.IsNamed(options.Columns.Sheet) {
		options.Columns.Sheet = ""
	}
	options.MayGrow = false
	f, err := readFile(s, in, target, options)
	if err != nil {
		return nil, input.InMember(in.Member, err)
	}
	for _, faults := range [][]input.Error{f.Bad, f.Notes} {
		for i := range faults {
			faults[i].Cause = input.MemberCause(in.Member, faults[i].Cause)
		}
	}
	if f.Outline != nil {
		f.Outline.Sheet = strings.Trim(in.Member+"/"+f.Outline.Sheet, "/")
	}
	return f, nil
}

// lacks counts the fields that a file has no column for. One that cannot be read lacks them all.
func lacks(in *input.File, target *tables.Table, options Options) int {
	flags, flagsErr := columnFlags(in, target, options)
	fields, err := columns.Lacks(in, fields.Shape(target, options.Own), flags)
	if errors.Join(flagsErr, err) != nil {
		return len(target.Fields)
	}
	return fields
}

// whyNoTable returns a better refusal than err, which finding the table gave, if the file's format has one.
func whyNoTable(in *input.File, target *tables.Table, options Options, err error) error {
	switch {
	case !input.IsFault(err) || len(options.Columns.Map) > 0:
		return err
	case in.IsTrack():
		return cmp.Or(checkTrack(in, target, options), err)
	case target == tables.Visits && options.Input.LogFormat == nil && lacks(in, target, options) > 0:
		return cmp.Or(in.RefuseUnknownLog(), err)
	}
	return err
}

// checkTrack asks for what a track does not say.
func checkTrack(in *input.File, target *tables.Table, options Options) error {
	if target != tables.Diary {
		return &input.Error{Cause: "this is a watch's track, which belongs in diary, not in " + target.Name}
	}
	views, err := in.Views()
	if err != nil {
		return err
	}
	names, _, err := views[0].OpenNamed()
	var unsaid []string
	way := problem.Remedy{Before: "add"}
	for _, need := range []struct{ field, what, example string }{{"runner", "whose it is", "NAME"}, {"type", "its sport", "Run"}} {
		if _, isSet := options.Columns.Set[need.field]; !isSet && !slices.Contains(names, need.field) {
			unsaid = append(unsaid, need.what)
			way.Flags = append(way.Flags, problem.Flag{Name: "set", Value: need.field + "=" + need.example})
			way.After += "/{" + need.field + "}"
		}
	}
	if err != nil || unsaid == nil {
		return err
	}
	way.After = "or let folders say so, as in 'watches" + way.After + "/**'"
	return &input.Error{Cause: "the track does not say " + strings.Join(unsaid, ", or "), Remedies: []problem.Remedy{way}}
}
