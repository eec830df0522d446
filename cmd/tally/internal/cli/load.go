package cli

import (
	"context"
	"errors"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/safefile"
	"github.com/tally/tally/store"
)

// With the usual percentage of 100, the garbage of a large load would be a third of its peak. With 40 alone, a load of
// many small files would spend a quarter of its time collecting a heap of a few megabytes. So the collector is also
// given some ballast, which it counts as in use. Nothing touches that, so it takes no real memory.
const (
	loadGCPercent    = 40
	loadBallastBytes = 20 << 20
)

// tuneGCForLoad sets the garbage collector for a load, and returns what sets it back.
func tuneGCForLoad() (restore func()) {
	ballast := make([]byte, loadBallastBytes)
	usualPercent := debug.SetGCPercent(loadGCPercent)
	return func() {
		debug.SetGCPercent(usualPercent)
		runtime.KeepAlive(ballast)
	}
}

// resolveLoad checks the flags of a load against all the files that its command reads, and sets its mode.
func resolveLoad(a *app, load *option.Load, files []string) error {
	first := slices.Index(files, standardStream)
	if first >= 0 && slices.Contains(files[first+1:], standardStream) {
		return option.Usage("standard input can be read only once", "")
	}
	if err := load.ResolveMode(); err != nil {
		return err
	}
	return refuseOverwrite(a, "rejects", load.RejectsFile, files)
}

// loadJob is the loading of some FILE arguments into a table.
type loadJob struct {
	table string
	files []string
	flags option.Load
	// givesReasons has a dry run say why it would decide as it does.
	givesReasons bool
	// namesOwners gives a file that names no kiosk or runner its own name as one.
	namesOwners bool
}

// run stores the files and prints their warnings or, in a dry run, shows what it would store. If the bad rows cannot
// be saved afterwards, it returns both the results and that error.
func (j loadJob) run(ctx context.Context, a *app, database *store.Store) (results []store.Loaded, err error) {
	inputs, err := inputsOf(a, j.files)
	if err != nil {
		return nil, err
	}
	if j.namesOwners {
		nameOwners(inputs)
	}
	err = sparingLoaded(ctx, a, "rejects", []string{j.flags.RejectsFile}, func() (err error) {
		if j.flags.DryRun {
			return j.try(ctx, a, database, inputs)
		}
		results, err = j.load(ctx, a, database, inputs)
		return err
	})
	return results, err
}

func (j loadJob) load(
	ctx context.Context, a *app, database *store.Store, inputs []store.Source,
) ([]store.Loaded, error) {
	var results []store.Loaded
	bar := newProgress(a.env, a.printer.Quiet)
	err := withLoadOptions(ctx, j.flags, bar, func(options store.LoadOptions) (err error) {
		results, err = database.Load(ctx, j.table, inputs, options)
		return err
	})
	for _, result := range results {
		a.printer.warn(result.Warnings...)
	}
	return results, err
}

// try shows as much as was understood of some inputs, even if their load would fail.
func (j loadJob) try(ctx context.Context, a *app, database *store.Store, inputs []store.Source) error {
	var trial store.Trial
	bar := newProgress(a.env, a.printer.Quiet)
	tryErr := withLoadOptions(ctx, j.flags, bar, func(options store.LoadOptions) (err error) {
		trial, err = database.Try(ctx, j.table, inputs, options)
		return err
	})
	if err := printTrial(a, j.table, trial, j.givesReasons); err != nil {
		return err
	}
	return tryErr
}

// withLoadOptions calls load with options that show its progress, and that save the bad rows if --rejects asks for
// them. If load fails for another reason than bad input, the old file of rejects stays.
func withLoadOptions(ctx context.Context, flags option.Load, bar *progress, load func(store.LoadOptions) error) error {
	defer bar.clear()
	restoreGC := tuneGCForLoad()
	defer restoreGC()

	options := flags.LoadOptions
	options.Progress = bar.update
	if flags.RejectsFile == "" {
		return load(options)
	}
	rejects := safefile.New(ctx, flags.RejectsFile)
	defer rejects.Discard()
	options.Rejects = rejects
	loadErr := load(options)
	if loadErr != nil && !errors.Is(loadErr, store.ErrBadInput) {
		return loadErr
	}
	if err := rejects.Commit(); err != nil {
		return err
	}
	return loadErr
}
