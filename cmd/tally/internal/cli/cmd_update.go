package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/show/dashboard"
	"github.com/tally/tally/store"
)

type updateOptions struct {
	projectOptions
	answerOptions
	Only   string `flag:"only" help:"read just this «file» of the sources"`
	DryRun bool   `flag:"dry-run" help:"say what would change, and change nothing"`
}

func newUpdate(a *app) *cobra.Command {
	o := &updateOptions{}
	return a.command(o, &cobra.Command{
		Use:   "update [SOURCE...]",
		Short: "Load what is new in the sources of tally.toml, and write its outputs",
		Long: `Load the files of each source in tally.toml that are new or have changed, and then
write its outputs. A bad file is named and not stored. The other files are, the
outputs are written, and the status is 3.

--refresh, --merge, --append and --replace answer the questions of this one run,
and with --only those of one file.`,
		Example: `  tally update -q --config shop/tally.toml
  tally update tills --dry-run
  tally update --refresh --only tills/Park/week.csv`,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			p, err := o.readProject(a)
			if err != nil {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return p.sourceNames(), cobra.ShellCompDirectiveNoFileComp
		},
	})
}

// run goes on after a file or an output has failed. The first such failure decides the status.
func (o *updateOptions) run(a *app, cmd *cobra.Command, names []string) error {
	ctx := cmd.Context()
	once, err := modeOf(cmd.Flags())
	if err != nil {
		return err
	}
	p, err := o.readProject(a)
	if err != nil {
		return err
	}
	if p.text == nil {
		return p.missing()
	}
	var outputs []*output
	for _, table := range p.outputs {
		out, err := newOutput(a, table, p.folder)
		if err != nil {
			return p.located(err, table, "report")
		}
		outputs = append(outputs, out)
	}
	own, err := readOwnFiles(ctx, a.store(), p, outputs)
	if err != nil {
		return err
	}
	updates, err := o.plan(a, p, names, own.matcher(a.DB))
	if err != nil {
		return err
	}
	a.word = asKeys
	var refusal error
	for _, u := range updates {
		if err := u.run(ctx, once, o.DryRun); err != nil {
			return err
		}
		if u.refused > 0 {
			refusal = printed{store.ErrBadInput}
		}
	}
	if o.DryRun {
		return refusal
	}
	// Files are claimed before they are written, in case of a kill. Those of a
	// split output are known only afterwards, so they are claimed then.
	if err := own.claim(ctx); err != nil {
		return err
	}
	unwritten, err := writeOutputs(ctx, a, p, outputs)
	return cmp.Or(err, own.claim(ctx), refusal, unwritten)
}

// plan finds the files of the named sources, or of all if there are no names.
func (o *updateOptions) plan(a *app, p *project, names []string, isOwn func(path string) bool) (updates []*sourceUpdate, err error) {
	named := map[*source]bool{}
	for _, name := range names {
		if p.source(name) == nil {
			return nil, usage(fmt.Sprintf("%s has no source named %q", p.path, name), "its sources are "+strings.Join(p.sourceNames(), ", "))
		}
		named[p.source(name)] = true
	}
	only := existing([]string{o.Only})
	for _, s := range p.sources {
		if len(names) > 0 && !named[s] {
			continue
		}
		u := &sourceUpdate{app: a, project: p, source: s}
		u.files, u.unread = s.find(isOwn)
		if o.Only != "" {
			i := slices.IndexFunc(u.files, func(file store.Source) bool { return leadsTo(file.Name, only...) })
			if i < 0 {
				continue
			}
			u.only, u.unread = u.files[i].Name, nil
		}
		updates = append(updates, u)
	}
	if o.Only != "" && updates == nil {
		return nil, badFlag("only", "names "+absolute(o.Only)+", which is no file of the sources", "give its path from the current folder")
	}
	return updates, nil
}

// writeOutputs writes each output that it can, and prints why the others failed. unwritten is the first such failure.
func writeOutputs(ctx context.Context, a *app, p *project, outputs []*output) (unwritten, err error) {
	var sources []dashboard.SourceStatus
	// How the sources stand takes a pass over their rows.
	if slices.ContainsFunc(outputs, func(o *output) bool { return o.dashboard != nil }) {
		standings, err := a.standings(ctx, p.watches(age{}))
		if err != nil {
			return nil, err
		}
		for _, s := range p.sources {
			own := slices.DeleteFunc(slices.Clone(standings), func(standing store.Standing) bool { return standing.Source != s.Name })
			sources = append(sources, dashboard.SourceStatus{Table: s.Table, Standings: own})
		}
	}
	for _, o := range outputs {
		switch failure := o.write(ctx, a, sources); {
		case failure == nil:
			err = cmp.Or(err, a.say("wrote "+o.File))
		case ctx.Err() != nil:
			return nil, failure
		default:
			a.complain(problemsOf(failure)...)
			a.complain(store.Problem{File: p.path, Line: o.toml.Line, Cause: o.File + " was not written"})
			unwritten = cmp.Or[error](unwritten, printed{failure})
		}
	}
	return unwritten, err
}
