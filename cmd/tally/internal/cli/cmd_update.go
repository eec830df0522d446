package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/project"
	"github.com/tally/tally/store"
)

type updateCommand struct {
	Answers option.Answers
	Only    string `flag:"only" help:"read just this «file» of the sources"`
	DryRun  bool   `flag:"dry-run" help:"say what would change, and change nothing"`
}

func newUpdate(a *app) *cobra.Command {
	c := &updateCommand{}
	return newCommand(a, c, &cobra.Command{
		Use:   "update [SOURCE...]",
		Short: "Load what is new in the sources of tally.toml, and write its outputs",
		Long: `Load the files of each source in tally.toml that are new or have changed, and then
write its outputs. A bad file is named and not stored. The other files are, the
outputs are written, and the status is 3.

--refresh, --merge, --append and --replace answer the questions of this one run,
and with --only those of one file. --replace applies only to files that raise a
question, or to the one that --only names. That file then stands in place of its
earlier rows, which is how a deleted first row is taken out.`,
		Example: `  tally update -q --config shop/tally.toml
  tally update tills --dry-run
  tally update --refresh --only tills/Park/week.csv
  tally update --replace --only tills/Park/week.csv`,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			p, err := a.readProject()
			if err != nil {
				return nil, noFiles
			}
			return p.SourceNames(), noFiles
		},
	})
}

// run checks all of tally.toml before it changes anything. After that it goes on when a file or an output fails, and
// the first such failure decides the status.
func (c *updateCommand) run(a *app, cmd *cobra.Command, sourceNames []string) error {
	ctx := cmd.Context()
	answer, err := c.Answers.Mode()
	if err != nil {
		return err
	}
	p, err := a.readProject()
	if err != nil {
		return err
	}
	if err := p.MustExist(); err != nil {
		return err
	}
	writer := &outputWriter{app: a, project: p}
	outputs, err := p.Outputs(writer.add)
	if err != nil {
		return err
	}
	own, err := project.ReadOwnFiles(ctx, a.database(), p, outputs)
	if err != nil {
		return err
	}
	updates, err := project.PlanUpdate(p, sourceNames, c.Only, own.Matcher(a.databasePath()))
	if err != nil {
		return err
	}

	// From here on, the remedy for a problem is a key of tally.toml.
	a.printer.wordFlags = project.AsKeys
	var refusal error
	for _, load := range newSourceLoads(a, updates, answer, c.DryRun) {
		if err := load.run(ctx); err != nil {
			return err
		}
		if load.refused > 0 {
			refusal = alreadyPrinted{store.ErrBadInput}
		}
	}
	if c.DryRun {
		return refusal
	}
	if err := writer.claimAndWrite(ctx, own); err != nil {
		return err
	}
	return cmp.Or(refusal, writer.firstFailure)
}
