package load

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/tables"
)

// optionsFor returns some options with a --set added for each kiosk, runner, type or date that a source gives.
func optionsFor(source api.Source, o api.LoadOptions) api.LoadOptions {
	o.Set = slices.Clone(o.Set)
	for _, set := range []struct{ field, value string }{
		{"kiosk", source.Kiosk}, {"runner", source.Runner}, {"type", source.Type}, {"date", source.Date},
	} {
		if set.value != "" {
			o.Set = append(o.Set, set.field+"="+set.value)
		}
	}
	return o
}

// Check fails with ErrBadOption if options do not fit a table, or each other, with what a source adds to them.
func Check(name string, o api.LoadOptions, source api.Source) error {
	table, err := tables.Named(name)
	if err != nil {
		return err
	}
	// Which columns the user has added to the table is not known before the database is open.
	_, err = read.ParseOptions(optionsFor(source, o), table, read.OtherFields(o, table))
	return err
}
