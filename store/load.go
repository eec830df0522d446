package store

import (
	"context"
	"io"

	"github.com/tally/tally/store/internal/load"
)

// Source is something to load: the file at Name or, if Reader is set, a stream called Name.
type Source struct {
	Name   string
	Reader io.Reader
	// Each of these that is not empty is added to LoadOptions.Set, for this file alone.
	Kiosk, Runner, Type, Date string
}

func (s Source) inner() load.Input { return load.Input(s) }

// Mode says what a load does about rows that it has seen before.
type Mode int

// The modes of a load.
const (
	// Recognise adds what is new in a known or grown file, and refuses any other overlap.
	Recognise = Mode(load.Recognise)
	// Merge adds a record only as often as the file holds it more than earlier loads did.
	Merge = Mode(load.Merge)
	// Replace first unloads the latest load of the same path, with those that it continues.
	Replace = Mode(load.Replace)
	// Again adds every row.
	Again = Mode(load.Again)
	// Refresh takes a file as the latest word on its days: its source then holds
	// just its rows on them, unless an export that ends later has them too.
	Refresh = Mode(load.Refresh)
)

// LoadOptions say how to read files. Each takes what the flag of its name
// does, and the zero value reads whatever a file makes plain.
type LoadOptions struct {
	Input, Encoding, Delimiter, Sheet string
	Decimal, DateOrder                string
	// Map and Set hold FIELD=…, Where HEADER=VALUE, with !=, ~ or !~ too, and Unit UNIT or TYPE=UNIT.
	Map, Set, Where, Unit, Missing []string
	NoHeader, KeepQuery, SkipBad   bool
	// Fill holds headers, and Refunds conditions as Where does.
	Fill, Refunds               []string
	Timezone                    string
	NoBots, NoAssets, TidyPaths bool

	// Source names the till, watch or server that the files come from.
	Source string
	Mode   Mode
	// Rejects, if set, is given the bad rows under their header, before anything is stored.
	Rejects io.Writer
	// Progress, if set, is called often, with what is being done and how far along it is.
	Progress func(step string, done, total int64)
}

func (o LoadOptions) inner() load.Options {
	return load.Options{
		Input: o.Input, Encoding: o.Encoding, Delimiter: o.Delimiter, Sheet: o.Sheet, Decimal: o.Decimal, DateOrder: o.DateOrder,
		Map: o.Map, Set: o.Set, Where: o.Where, Unit: o.Unit, Missing: o.Missing,
		NoHeader: o.NoHeader, KeepQuery: o.KeepQuery, SkipBad: o.SkipBad,
		Fill: o.Fill, Refunds: o.Refunds, Timezone: o.Timezone, NoBots: o.NoBots, NoAssets: o.NoAssets, TidyPaths: o.TidyPaths,
		Source: o.Source, Mode: load.Mode(o.Mode), Rejects: o.Rejects, Progress: o.Progress,
	}
}

// Check fails with ErrBadOption if the options do not fit a table, or what a file adds to them.
func (o LoadOptions) Check(table string, file Source) error {
	return exported(load.Check(table, o.inner(), file.inner()))
}

// Loaded says what became of one file.
type Loaded struct {
	File string
	// ID is the new load, or 0 if the file changed nothing.
	ID int64
	// Format is what the file was read as: one of InputFormats.
	Format string

	// Added counts the new rows, or a catalogue's entries. Known counts those
	// that earlier loads hold, the last of which is Earlier.
	Added, Known, Earlier int64
	// TakenBack counts the rows that Refresh removed.
	TakenBack int64
	// Bad counts the rows that SkipBad dropped, Filtered those that Where left
	// out, and Skipped a log's requests that are no visits.
	Bad, Filtered, Skipped int64
	// Voided counts the rows that the file marks as void.
	Voided int64
	// Advice suggests options that would change much, a phrase each.
	Advice []string
	// Completed is set if the file finished a line that an earlier load found cut off.
	Completed bool
	// Replaced lists the loads that Replace undid.
	Replaced []int64

	// Total counts the table's rows afterwards, and Unmatched the visits in it that match no page.
	Total, Unmatched int64
	Warnings         []Problem
}

func loaded(r load.Result) Loaded {
	return Loaded{
		r.File, r.ID, r.Format, r.Added, r.Known, r.Earlier, r.TakenBack, r.Bad, r.Filtered, r.Skipped, r.Voided, r.Advice,
		r.Completed, r.Replaced, r.Total, r.Unmatched, problems(r.Warnings),
	}
}

// Tables lists the tables that Load takes.
func Tables() []string { return load.Tables() }

// InputFormats lists the formats that Load reads.
func InputFormats() []string { return load.Formats() }

// Load adds files to a table. It stores all of them or nothing, and creates the database if need be.
func (s *Store) Load(ctx context.Context, table string, sources []Source, options LoadOptions) ([]Loaded, error) {
	results, err := load.Load(ctx, s.db, table, each(sources, Source.inner), options.inner())
	return each(results, loaded), exported(err)
}

// Unloaded says what Unload took back.
type Unloaded struct {
	Table, File string
	// Rows counts the rows removed, or the entries of a catalogue.
	Rows int64
	// Restored counts the rows put back, which the load had taken back.
	Restored int64
}

// Unload undoes one load: its rows and the flavors that only it named go, and
// the rows, titles and query that it replaced come back. It is refused while a later
// load has left rows out because of this one.
func (s *Store) Unload(ctx context.Context, id int64) (Unloaded, error) {
	u, err := load.Unload(ctx, s.db, id)
	return Unloaded(u), exported(err)
}
