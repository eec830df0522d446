package cli

import (
	"cmp"
	"context"
	"errors"
	"runtime/debug"
	"slices"

	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/safefile"
	"github.com/tally/tally/store"
)

// answerOptions are the answers to a question about rows that were loaded before.
type answerOptions struct {
	Refresh bool `flag:"refresh" help:"in doubt, take a file as a new version, from which rows may vanish"`
	Merge   bool `flag:"merge" help:"in doubt, take a file as a new version, and take no row back"`
	Append  bool `flag:"append" help:"in doubt, take a file as another source, whose rows all count"`
	Replace bool `flag:"replace" help:"put a file in place of the last one from its path"`
}

// modeOf returns the mode that some flags ask for.
func modeOf(flags *pflag.FlagSet) (chosen store.Mode, err error) {
	for _, mode := range []store.Mode{store.Merge, store.Refresh, store.Append, store.Replace, store.Again} {
		if on, _ := flags.GetBool(mode.Flag()); !on {
			continue
		}
		if chosen != store.Recognise {
			return chosen, badFlag(mode.Flag(), "is a second answer to one question", "", way(chosen.Flag(), "", "is the first; give only one"))
		}
		chosen = mode
	}
	return chosen, nil
}

// loadOptions are the flags of load, which run and the sources of tally.toml share.
type loadOptions struct {
	store.LoadOptions
	answerOptions
	Again       bool   `flag:"again" help:"add every row, even if it was loaded before"`
	RejectsFile string `flag:"rejects" help:"save any bad rows to this «file», under their header"`
	DryRun      bool   `flag:"dry-run" help:"show how each file is understood and what it would change, and store nothing"`
}

// resolve checks the flags against the files that the command reads.
func (o *loadOptions) resolve(a *app, flags *pflag.FlagSet, files []string) (err error) {
	if first := slices.Index(files, "-"); first >= 0 && slices.Contains(files[first+1:], "-") {
		return usage("standard input can be read only once", "")
	}
	o.Mode, err = modeOf(flags)
	return cmp.Or(err, a.refuseOverwrite("rejects", o.RejectsFile, files...))
}

// load stores files and prints their warnings or, in a dry run, shows what it would store.
func (o *loadOptions) load(ctx context.Context, a *app, s *store.Store, table string, files []string) (results []store.Loaded, err error) {
	inputs, err := a.inputs(files)
	if err != nil {
		return nil, err
	}
	var trial store.Trial
	err = o.read(ctx, a.newProgress(), func(options store.LoadOptions) (err error) {
		if o.DryRun {
			trial, err = s.Try(ctx, table, inputs, options)
		} else {
			results, err = s.Load(ctx, table, inputs, options)
		}
		return err
	})
	for _, r := range results {
		a.warn(r.Warnings...)
	}
	return results, cmp.Or(a.printTrial(table, trial), err)
}

// read calls use with options that show progress, and that save the bad rows if --rejects
// asks for them. If use fails for another reason than bad input, the old file of rejects stays.
func (o *loadOptions) read(ctx context.Context, bar *progress, use func(store.LoadOptions) error) error {
	defer bar.clear()
	// With the usual 100, the garbage of a large load would be a third of its peak.
	defer debug.SetGCPercent(debug.SetGCPercent(40))
	options := o.LoadOptions
	options.Progress = bar.update
	if o.RejectsFile == "" {
		return use(options)
	}
	rejects := safefile.New(ctx, o.RejectsFile)
	defer rejects.Discard()
	options.Rejects = rejects
	err := use(options)
	if err == nil || errors.Is(err, store.ErrBadInput) {
		err = cmp.Or(rejects.Commit(), err)
	}
	return err
}
