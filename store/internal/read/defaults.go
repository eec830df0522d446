package read

import (
	"errors"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
)

// findWithDefaults is columns.Find with --default. A field that has a column takes its default in the blanks, and one
// that has none takes it in every row.
func findWithDefaults(
	in *input.File, shape columns.Shape, flags columns.Options, defaults map[string]string,
) (*columns.Table, error) {
	table, err := columns.Find(in, shape, flags)
	if unfound, ok := errors.AsType[*columns.Unfound](err); ok && len(defaults) > 0 {
		for _, field := range unfound.Missing {
			if value, hasDefault := defaults[field]; hasDefault && flags.Map[field] == "" {
				flags.Set = withDefault(flags.Set, field, value)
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
