package read

import (
	"errors"
	"maps"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/fields"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/tables"
)

// findWithDefaults is columns.Find with --default. A field that has a column takes its default in the blanks, and one
// that has none takes it in every row.
func findWithDefaults(in *input.File, target *tables.Table, flags columns.Options, o Options) (*columns.Table, error) {
	shape := fields.Shape(target, o.Own)
	table, err := columns.Find(in, shape, flags)
	if unfound, ok := errors.AsType[*columns.Unfound](err); ok {
		constants := o.forLackingColumns(target)
		wasSet := len(flags.Set)
		for _, field := range unfound.Missing {
			if value, isGiven := constants[field]; isGiven && flags.Map[field] == "" {
				flags.Set = withDefault(flags.Set, field, value)
			}
		}
		if len(flags.Set) > wasSet {
			table, err = columns.Find(in, shape, flags)
		}
	}
	if table == nil || err != nil {
		return nil, err
	}
	for field, value := range o.Default {
		if origin := table.Origin(field); origin.Columns != nil {
			origin.Default = []byte(value)
		}
	}
	return table, nil
}

// forLackingColumns returns the value that a field takes if it has no column, by the field's name. Those are the values
// of --default, and the Owner.
func (o *Options) forLackingColumns(target *tables.Table) map[string]string {
	if who := nameOf(target, tables.Who); who != "" && o.Owner != "" {
		return withDefault(o.Default, who, o.Owner)
	}
	return o.Default
}

// tookOwner reports whether a table's kiosk or runner is the Owner, for want of any other.
func (o *Options) tookOwner(table *columns.Table, target *tables.Table) bool {
	who := nameOf(target, tables.Who)
	_, isSet := o.Columns.Set[who]
	return o.Owner != "" && !isSet && string(table.Origin(who).Constant) == o.Owner
}

// nameOf returns the name of a table's field that has a role, or "".
func nameOf(table *tables.Table, role tables.Role) string {
	if i := tables.IndexOf(table.Fields, role); i >= 0 {
		return table.Fields[i].Name
	}
	return ""
}

// withDefault returns a copy of a map, with a value for a key unless it has one.
func withDefault(entries map[string]string, key, value string) map[string]string {
	return joined(map[string]string{key: value}, entries)
}

// joined returns the entries of two maps. Those of the second win.
func joined(first, second map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, first)
	maps.Copy(all, second)
	return all
}
