package read

import (
	"cmp"
	"maps"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/fields"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/till"
	"github.com/tally/tally/store/internal/read/web"
	"github.com/tally/tally/store/internal/tables"
)

// reading is a table that is being read, with what the passes so far have shown.
type reading struct {
	Options
	spool  *Spool
	format input.Format
	target *tables.Table
	table  *columns.Table
	// mark is the decimal mark that a flag or the first rows give, for a column that proves none.
	mark cell.Reading

	known till.Known
	// hasTimes is set once some time of day has proved not to be midnight.
	hasTimes bool
	// misfit is the cell that showed the durations to be in an unknown unit.
	misfit cell.Example
}

// readTable reads a file with columns.
func readTable(s *Spool, in *input.File, target *tables.Table, options Options) (*File, error) {
	table, err := findTable(in, target, options)
	if table == nil || err != nil {
		return &File{Rows: &checked.Rows{Fields: target.Fields}}, err
	}
	g := &reading{Options: options, spool: s, format: in.Format, target: target, table: table, mark: cmp.Or(options.Decimal, table.DecimalMark())}
	g.hasTimes = table.HasTimes(table.Origin("date")) || table.Origin("time").IsGiven()
	for {
		p, err := newPass(g)
		if err != nil {
			return nil, err
		}
		if err := p.run(); err != nil {
			return nil, err
		}
		switch again, err := p.learn(); {
		case err != nil:
			return nil, err
		case !again:
			return p.file, p.finish()
		}
	}
}

func findTable(in *input.File, target *tables.Table, options Options) (*columns.Table, error) {
	flags, err := columnFlags(in, target, options)
	if err != nil {
		return nil, err
	}
	table, err := columns.Find(in, fields.Shape(target, options.Own), flags)
	return table, whyNoTable(in, target, options, err)
}

// columnFlags returns the user's flags about columns, with those that a log or --across implies.
func columnFlags(in *input.File, target *tables.Table, options Options) (flags columns.Options, err error) {
	flags = options.Columns
	if target == tables.Visits {
		flags, err = web.MapLog(in, flags)
	}
	if options.Across != "" {
		flags.Range, flags.Map, flags.Set = "scoops", with(flags.Map, "scoops", options.Across), with(flags.Set, "flavor", "")
	}
	return flags, err
}

// with returns a copy of a map that has one more entry.
func with(entries map[string]string, key, value string) map[string]string {
	more := map[string]string{key: value}
	maps.Copy(more, entries)
	return more
}
