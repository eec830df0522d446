package cli

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/dashboard"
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

// run goes on after a file or an output has failed. The first such failure decides the status.
func (o *updateOptions) run(ctx context.Context, a *app, names []string) error {
	if o.refresh && o.replace {
		return usage("only one of --refresh and --replace can be given", "")
	}
	p, err := a.readProject(o.config)
	if err != nil {
		return err
	}
	if !p.exists {
		return p.missing()
	}
	sources, err := p.named(names)
	if err != nil {
		return err
	}
	if err := p.resolveOutputs(a); err != nil {
		return err
	}
	claimed, err := readClaims(ctx, a.store(), p)
	if err != nil {
		return err
	}
	if err := protectInputs(ctx, p, claimed); err != nil {
		return err
	}

	var refusal error
	isOwn := claimed.ownFiles(a)
	for _, s := range sources {
		u := sourceUpdate{app: a, project: p, source: s, dryRun: o.dryRun, once: o.mode()}
		allGood, err := u.run(ctx, isOwn)
		if err != nil {
			return err
		}
		if !allGood {
			refusal = printed{store.ErrBadInput}
		}
	}
	if o.dryRun {
		return refusal
	}

	// Files are claimed before they are written, in case of a kill. Those of a
	// split output are known only afterwards, so they are claimed then.
	if err := claimed.claimTargets(ctx, a.store()); err != nil {
		return err
	}
	unwritten := writeOutputs(ctx, a, p)
	if unwritten != nil && !isPrinted(unwritten) {
		return unwritten
	}
	if err := claimed.claimTargets(ctx, a.store()); err != nil {
		return err
	}
	return cmp.Or(refusal, unwritten)
}

// mode returns the mode that the flags ask for on this one run.
func (o *updateOptions) mode() store.Mode {
	switch {
	case o.refresh:
		return store.Refresh
	case o.replace:
		return store.Replace
	}
	return store.Recognise
}

// writeOutputs writes each output that it can. It prints why the others failed, and returns the first such error.
func writeOutputs(ctx context.Context, a *app, p *project) (failure error) {
	sources, err := dashboardSources(ctx, a, p)
	if err != nil {
		return err
	}
	for _, o := range p.outputs {
		err := o.write(ctx, a, sources)
		switch {
		case err == nil:
			if err := a.say("wrote " + o.path); err != nil {
				return err
			}
		case ctx.Err() != nil:
			return err
		default:
			a.complain(problemsAsKeys(o.keys, problemsOf(err))...)
			a.complain(store.Problem{File: p.path, Line: o.toml.Line, Cause: o.file + " was not written"})
			failure = cmp.Or[error](failure, printed{err})
		}
	}
	return failure
}

// dashboardSources returns how each source stands. That takes a pass over the
// rows, so it returns nothing unless an output is a dashboard.
func dashboardSources(ctx context.Context, a *app, p *project) (sources []dashboard.Source, err error) {
	if !slices.ContainsFunc(p.outputs, func(o *output) bool { return o.dashboard != nil }) {
		return nil, nil
	}
	standings, err := a.standings(ctx, p.watches(age{}))
	if err != nil {
		return nil, err
	}
	bySource := map[string][]store.Standing{}
	for _, standing := range standings {
		bySource[standing.Source] = append(bySource[standing.Source], standing)
	}
	for _, s := range p.sources {
		sources = append(sources, dashboard.Source{Table: s.table, Standings: bySource[s.name]})
	}
	return sources, nil
}
