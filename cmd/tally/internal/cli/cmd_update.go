package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/config"
	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

type updateOptions struct {
	config                   string
	dryRun, refresh, replace bool
}

func newUpdate(a *app) *cobra.Command {
	var o updateOptions
	cmd := &cobra.Command{
		Use:   "update [SOURCE...]",
		Short: "Load what is new in the sources of tally.toml, and write its outputs",
		Long: `Load the files of each source in tally.toml that are new or have changed, and then
write its outputs. A bad file is named and not stored. The other files are, the
outputs are written, and the status is 3.`,
		Example: `  tally update -q --config shop/tally.toml
  tally update tills --dry-run`,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			p, err := a.readProject(o.config)
			if err != nil {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return p.sourceNames(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), a, args) },
	}
	registerConfig(cmd, &o.config)
	cmd.Flags().BoolVar(&o.dryRun, "dry-run", false, "say what would change, and change nothing")
	cmd.Flags().BoolVar(&o.refresh, "refresh", false, "this once, refresh each changed or refused file that has dates")
	cmd.Flags().BoolVar(&o.replace, "replace", false, "this once, have each changed or refused file replace its last load")
	return cmd
}

func (o *updateOptions) run(ctx context.Context, a *app, names []string) error {
	if o.refresh && o.replace {
		return usage("only one of --refresh and --replace can be given", "")
	}
	p, err := a.readProject(o.config)
	if err != nil {
		return err
	}
	if p.text == nil {
		return p.missing()
	}
	sources, err := p.named(names)
	if err := cmp.Or(err, p.resolveOutputs(a)); err != nil {
		return err
	}
	claimed, err := a.claimed(ctx)
	if err != nil {
		return err
	}
	if err := p.protectInputs(ctx, claimed); err != nil {
		return err
	}
	// What goes wrong with one file or output is told at once, and the first decides the status.
	var failure error
	isOurs := p.isOurs(a, claimed)
	for _, s := range sources {
		refused, err := o.updateSource(ctx, a, p, s, isOurs)
		if err != nil {
			return err
		}
		if refused {
			failure = told{store.ErrBadInput}
		}
	}
	if o.dryRun {
		return failure
	}
	// A claim goes before the writing, in case of a kill, but the files for each name are known only after it.
	if err := p.claim(ctx, a, claimed); err != nil {
		return err
	}
	if err := p.writeOutputs(ctx, a); errors.As(err, new(told)) {
		failure = cmp.Or(failure, err)
	} else if err != nil {
		return err
	}
	return cmp.Or(p.claim(ctx, a, claimed), failure)
}

// updateSource loads a source's files, and reports whether any could not be.
func (o *updateOptions) updateSource(ctx context.Context, a *app, p *project, s *source, isOurs func(string) bool) (refused bool, err error) {
	files, errs := s.find(p.folder, isOurs)
	for _, err := range errs {
		a.tell("", []store.Problem{{Cause: err.Error()}})
	}
	if files == nil && errs == nil {
		warning := store.Problem{File: p.path, Line: lineOf(s.table, "files"), Cause: fmt.Sprintf("the source %q matches no file", s.name)}
		if slices.ContainsFunc(s.files, hasStrayBackslash) {
			warning.Hint = config.BackslashHint
		}
		a.warn(warning)
	}
	feed := store.Feed{Table: s.tableName, Files: files, Folder: p.folder, DryRun: o.dryRun}
	if o.refresh {
		feed.Once = store.Refresh
	} else if o.replace {
		feed.Once = store.Replace
	}
	if o.dryRun {
		s.load.rejects = ""
	}
	if s.load.rejects != "" {
		// If this fails, so does saving the first bad row, which says why.
		_ = os.MkdirAll(filepath.Dir(s.load.rejects), 0o777)
	}
	bar, changed, refusals := a.newProgress(), 0, 0
	var sayErr error
	err = s.load.withRejects(ctx, func(options store.LoadOptions) error {
		defer bar.clear()
		feed.Options, feed.Options.Progress = options, bar.update
		return a.store().Update(ctx, feed, func(r store.Loaded, refusal error) {
			bar.clear()
			if refusal != nil {
				// A folder of bad files would otherwise fill a mailbox.
				const inFull = 5
				problems := problemsOf(refusal)
				if refusals >= inFull {
					problems = []store.Problem{{File: problems[0].File, Line: problems[0].Line, Cause: problems[0].Cause}}
				}
				refusals++
				a.tell("", problemsAsKeys(s.keys, problems))
				return
			}
			a.warn(problemsAsKeys(s.keys, r.Warnings)...)
			if r.ID != 0 || r.Completed {
				changed++
				sayErr = cmp.Or(sayErr, a.say(o.summary(s, r)))
			}
		})
	})
	if changed+refusals == 0 && files != nil && err == nil {
		sayErr = a.say(fmt.Sprintf("%s: nothing new in %s", s.name, render.Plural(len(files), "file")))
	}
	return refusals > 0 || errs != nil, cmp.Or(err, sayErr)
}

func (o *updateOptions) summary(s *source, r store.Loaded) string {
	if o.dryRun {
		return r.File + ": " + forecast(s.tableName, r)
	}
	for i, phrase := range r.Advice {
		r.Advice[i] = asKeys(s.keys, phrase)
	}
	return strings.Replace(summary(s.tableName, r), ", --where left", ", where left", 1)
}

// writeOutputs writes each output that it can.
func (p *project) writeOutputs(ctx context.Context, a *app) (failure error) {
	var alerts []string
	if slices.ContainsFunc(p.outputs, func(o *output) bool { return o.dashboard != nil }) {
		standings, err := a.status(ctx, p.watches(age{}))
		if err != nil {
			return err
		}
		alerts = alertsOf(standings)
	}
	for _, o := range p.outputs {
		err := o.write(ctx, a, alerts)
		switch {
		case err == nil:
			err = a.say("wrote " + o.path)
		case ctx.Err() == nil:
			unwritten := store.Problem{File: p.path, Line: o.table.Line, Cause: o.file + " was not written"}
			a.tell("", append(problemsAsKeys(o.keys, problemsOf(err)), unwritten))
			err = told{err}
		}
		if err != nil && !errors.As(err, new(told)) {
			return err
		}
		failure = cmp.Or(failure, err)
	}
	return failure
}
