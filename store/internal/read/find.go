package read

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/fields"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/read/web"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// findTable returns the table in a file, or nil if the file is blank.
func findTable(in *input.File, target *tables.Table, options Options) (*columns.Table, error) {
	if in.Format == input.WordPress && target != tables.Pages {
		return nil, &problem.Problem{Cause: "this is WordPress's export, which belongs in pages, not in " + target.Name}
	}
	flags, err := columnFlags(in, target, options)
	if err != nil {
		return nil, err
	}
	table, err := findWithDefaults(in, target, flags, options)
	if table != nil && options.Across != "" {
		table, err = settleAcross(in, target, table, options)
	}
	// Whoever maps a column has looked at the file, and wants to hear about columns.
	if record.IsFault(err) && len(options.Columns.Map) == 0 {
		return nil, cmp.Or(refuseByFormat(in, target, options), err)
	}
	return table, err
}

// columnFlags returns the user's flags about columns, with those that an access log or --across implies.
func columnFlags(in *input.File, target *tables.Table, options Options) (columns.Options, error) {
	flags := options.Columns
	if options.Across != "" {
		// This is how the columns are first looked for. settleAcross then sees whether their headers are dates.
		return acrossFlags(target, options, nameOf(target, tables.What)), nil
	}
	if target == tables.Visits {
		return web.MapLog(in, flags)
	}
	return flags, nil
}

// countLacking is columns.Lacks for one of the five tables, with the file's preset and the user's flags. A file that
// cannot be read lacks every field.
func countLacking(in *input.File, target *tables.Table, options Options) int {
	lacksAll := input.FitsByWords + len(target.Fields)
	options, _, err := withPreset(in, target, options)
	if err != nil {
		return lacksAll
	}
	flags, err := columnFlags(in, target, options)
	if err != nil {
		return lacksAll
	}
	flags.Set = joined(options.forLackingColumns(target), flags.Set)
	lacking, err := columns.Lacks(in, fields.Shape(target, options.Own), flags)
	if err != nil {
		return lacksAll
	}
	return lacking
}

// refuseByFormat returns why no table was found in a file, if its format gives a better reason than its columns do.
func refuseByFormat(in *input.File, target *tables.Table, options Options) error {
	if in.IsTrack() {
		return refuseTrack(in, target, options.Columns.Set)
	}
	if target == tables.Visits && options.Input.LogFormat == nil && countLacking(in, target, options) > 0 {
		return in.RefuseUnknownLog()
	}
	return nil
}

// unsaidByTracks lists the fields that a workout needs and a track may lack.
var unsaidByTracks = []struct{ field, inWords, example string }{
	{field: "runner", inWords: "whose it is", example: "NAME"},
	{field: "type", inWords: "its sport", example: "Run"},
}

// refuseTrack asks for what neither a track nor --set says. It returns nil if there is nothing.
func refuseTrack(in *input.File, target *tables.Table, set map[string]string) error {
	if target != tables.Diary {
		return &problem.Problem{Cause: "this is a watch's track, which belongs in diary, not in " + target.Name}
	}
	views, err := in.Views()
	if err != nil {
		return err
	}
	said, _, err := views[0].OpenNamed()
	if err != nil {
		return err
	}
	var unsaid []string
	var flags []problem.Flag
	pattern := "watches"
	for _, need := range unsaidByTracks {
		if _, isSet := set[need.field]; isSet || slices.Contains(said, need.field) {
			continue
		}
		unsaid = append(unsaid, need.inWords)
		flags = append(flags, problem.Flag{Name: "set", Value: need.field + "=" + need.example})
		pattern += "/{" + need.field + "}"
	}
	if len(unsaid) == 0 {
		return nil
	}
	remedy := problem.Remedy{Before: "add", Flags: flags, After: "or let folders say so, as in '" + pattern + "/**'"}
	return &problem.Problem{
		Cause:    "the track does not say " + strings.Join(unsaid, ", or "),
		Remedies: []problem.Remedy{remedy},
	}
}
