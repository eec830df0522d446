package read

import (
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/record"
)

// findWithDefaults is columns.Find with --default. A field that has a column takes its default in the blanks, and one
// that has none takes it in every row.
func findWithDefaults(
	in *input.File, shape columns.Shape, flags columns.Options, defaults map[string]string,
) (*columns.Table, error) {
	table, err := columns.Find(in, shape, flags)
	if record.IsFault(err) && len(defaults) > 0 {
		for _, field := range slices.Sorted(maps.Keys(defaults)) {
			if lacksColumn(in, shape, flags, field) {
				flags.Set = withDefault(flags.Set, field, defaults[field])
			}
		}
		table, err = columns.Find(in, shape, flags)
	}
	if table == nil || err != nil {
		return nil, err
	}
	for field, value := range defaults {
		if origin := table.Origin(field); origin.Columns != nil {
			origin.Default = []byte(value)
		}
	}
	return table, nil
}

// lacksColumn reports whether neither a flag nor a header gives a field.
func lacksColumn(in *input.File, shape columns.Shape, flags columns.Options, field string) bool {
	if flags.Map[field] != "" {
		return false
	}
	before, errBefore := columns.Lacks(in, shape, flags)
	flags.Set = withDefault(flags.Set, field, "")
	after, errAfter := columns.Lacks(in, shape, flags)
	return errBefore == nil && errAfter == nil && after < before
}
