package store

import (
	"context"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/load"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/tables"
)

// These types are defined in package api. For their fields, see for example go doc ./store/api LoadOptions.
type (
	// Source is something to load: a file or a stream.
	Source = api.Source
	// LoadOptions say how to read files. The zero value reads whatever a file makes plain.
	// go doc ./store/api LoadOptions shows the fields.
	LoadOptions = api.LoadOptions
	// Mode answers the question that a file may raise about rows which were loaded before.
	Mode = api.Mode
	// Loaded says what became of one file.
	Loaded = api.Loaded
	// Unloaded says what Unload took back.
	Unloaded = api.Unloaded
	// NeededError is the kind of error for loads that cannot be undone while later ones stand.
	NeededError = api.NeededError
	// Preview is a file as Load would understand it.
	Preview = api.Preview
	// Trial is what a Load would do.
	Trial = api.Trial
)

// The modes of a load. Each but Recognise is the flag of its name.
const (
	Recognise = api.Recognise
	Refresh   = api.Refresh
	Merge     = api.Merge
	Append    = api.Append
	Replace   = api.Replace
	Again     = api.Again
)

// Tables lists the tables that Load takes.
func Tables() []string { return tables.Names() }

// InputFormats lists the formats that Load reads.
func InputFormats() []string { return read.Formats() }

// CheckOptions fails with ErrBadOption if options do not fit a table, or what a file adds to them.
func CheckOptions(table string, o LoadOptions, file Source) error { return load.Check(table, o, file) }

// Load adds files to a table. It stores all of them or nothing, and creates the database if need be.
func (s *Store) Load(ctx context.Context, table string, sources []Source, o LoadOptions) ([]Loaded, error) {
	return load.Load(ctx, s.db, table, sources, o, s.purpose)
}

// Try does all that Load does, and then undoes it. With an error, it returns what was found before.
func (s *Store) Try(ctx context.Context, table string, sources []Source, o LoadOptions) (Trial, error) {
	return load.Try(ctx, s.db, table, sources, o)
}

// DryRun reads a whole file as Load does, and touches no database. If the
// file has bad rows, it returns both the Preview and the error.
func DryRun(ctx context.Context, table string, source Source, o LoadOptions) (*Preview, error) {
	return load.DryRun(ctx, table, source, o)
}

// Unload undoes one load: its rows and the flavors that only it named go, and the rows, titles and
// query that it changed or took back return. It fails with a *NeededError while a later load rests on it.
func (s *Store) Unload(ctx context.Context, id int64) (Unloaded, error) {
	undone, err := s.UnloadAll(ctx, []int64{id}, nil)
	if err != nil {
		return Unloaded{}, err
	}
	return undone[0], nil
}

// UnloadAll is Unload for the loads with some ids, and every load of some files, which may have gone. It undoes all of
// them or none, and returns them newest first. It fails with ErrBadOption if an id or a file has no load.
func (s *Store) UnloadAll(ctx context.Context, ids []int64, files []string) ([]Unloaded, error) {
	return load.Unload(ctx, s.db, ids, files)
}
