package load

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/stage"
)

// Mode is store.Mode, which documents it.
type Mode int

// The modes of a load.
const (
	Recognise Mode = iota
	Merge
	Replace
	Again
	Refresh
)

// Options are store.LoadOptions, which documents them. The names of the fields are part of a
// stamp's digest, so to rename one has an update read every file again.
type Options struct {
	Input, Encoding, Delimiter, Sheet string
	Source                            string
	Decimal, DateOrder                string
	Map, Set, Where, Unit, Missing    []string
	Fill, Refunds                     []string
	Timezone                          string
	NoBots, NoAssets, TidyPaths       bool
	NoHeader, KeepQuery, SkipBad      bool

	Mode     Mode
	Rejects  io.Writer                            `json:"-"`
	Progress func(step string, done, total int64) `json:"-"`
}

func findTable(name string) (*dataset.Table, error) {
	if table := dataset.Find(name); table != nil {
		return table, nil
	}
	return nil, problem.BadOption(fmt.Sprintf("no table is named %q", name), "the tables are "+strings.Join(Tables(), ", "))
}

// Tables lists the five tables.
func Tables() (names []string) {
	for _, table := range dataset.All {
		names = append(names, table.Name)
	}
	return names
}

// Formats lists the formats that a file may have.
func Formats() (names []string) {
	for _, format := range input.Formats {
		names = append(names, string(format))
	}
	return names
}

// parse checks the options against a table. It fails with ErrBadOption for the first that is wrong.
func (o Options) parse(table *dataset.Table) (stage.Options, error) {
	p := stage.Options{Missing: o.Missing, SkipBad: o.SkipBad}
	p.Web = stage.Web{KeepQuery: o.KeepQuery, TidyPaths: o.TidyPaths, NoBots: o.NoBots, NoAssets: o.NoAssets}
	p.Columns.NoHeader, p.Columns.Sheet, p.Columns.Fill = o.NoHeader, o.Sheet, o.Fill
	var errs [11]error
	p.Input.Format, errs[0] = parseFormat(o.Input)
	p.Decimal, errs[1] = choose("--decimal", o.Decimal, map[string]cell.Reading{".": cell.Point, ",": cell.Comma})
	p.DateOrder, errs[2] = choose("--date-order", o.DateOrder, map[string]cell.Reading{"dmy": cell.DayFirst, "mdy": cell.MonthFirst})
	p.Input.Delimiter, errs[3] = parseDelimiter(o.Delimiter)
	p.Columns.Map, errs[4] = parseFields("--map", o.Map, table)
	p.Columns.Set, errs[5] = parseFields("--set", o.Set, table)
	p.Columns.Where, errs[6] = parseConditions("--where", o.Where)
	p.Units, errs[7] = parseUnits(o.Unit)
	p.Input.Encoding, errs[8] = parseEncoding(o.Encoding)
	p.Columns.Refunds, errs[9] = parseConditions("--refunds", o.Refunds)
	p.Zone, errs[10] = parseZone(o.Timezone)
	if err := cmp.Or(cmp.Or(errs[:]...), o.fits(table)); err != nil {
		return p, err
	}
	if err := stage.CheckFlags(table, p); err != nil {
		return p, problem.BadOption(err.Error(), "")
	}
	return p, nil
}

// fits refuses an option that a table has no use for.
func (o Options) fits(table *dataset.Table) error {
	hasPages := table.Texts[0].IsAddress
	switch {
	case len(o.Unit)+len(o.Missing) > 0 && !table.Amount.IsDistance:
		return problem.BadOption("--unit and --missing are for distances, and "+table.Name+" has none", "")
	case len(o.Refunds) > 0 && !table.Amount.Signed:
		return problem.BadOption("--refunds is for sales", "")
	case (o.TidyPaths || o.NoAssets) && !hasPages:
		return problem.BadOption("--tidy-paths and --no-assets are for pages and visits", "")
	case o.NoBots && (!hasPages || table.IsCatalogue()):
		return problem.BadOption("--no-bots is for visits", "")
	}
	return nil
}
