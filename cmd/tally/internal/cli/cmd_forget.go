package cli

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/problem"
)

// forgettableKinds are the kinds of name that a person has.
var forgettableKinds = []string{"runner"}

type forgetCommand struct {
	Remove bool `flag:"remove" help:"let NAME and its former aliases load again"`
}

func newForget(a *app) *cobra.Command {
	return newCommand(a, &forgetCommand{}, &cobra.Command{
		Use:   "forget runner NAME",
		Short: "Erase a person from the database, for good",
		Long: `Erase a runner: the rows under NAME and its aliases, the copies that unload would
put back, the rules, and the names in stored paths and flags. The database is
then written anew, so that no old byte stays. NAME cannot be a pattern.

Only a fingerprint of each name is kept, by which later loads and updates pass
over that runner's rows and files. It cannot be undone, but --remove lets the
name load again. Your exports and backups are not changed. The next update
removes the files that it wrote for this runner alone.`,
		Example: `  tally forget runner 'Ada Lee'
  tally forget --remove runner 'Ada Lee'`,
		Args:              cobra.MatchAll(needsFirstArg("the word runner, and a NAME"), cobra.MaximumNArgs(2)),
		ValidArgsFunction: completeKindThenNames(a, forgettableKinds, 1),
	})
}

func (c *forgetCommand) run(a *app, cmd *cobra.Command, args []string) error {
	if args[0] != forgettableKinds[0] || !hasName(args) {
		const hint = "to leave out any other name, use `tally exclude`"
		return option.Usage("forget needs the word runner, and a NAME", hint)
	}
	name := args[1]
	if !c.Remove {
		return forget(cmd.Context(), a, name)
	}
	if err := a.database().RemoveForgotten(cmd.Context(), name); err != nil {
		return err
	}
	return a.printer.say(fmt.Sprintf("the runner %q may be loaded again", name))
}

// forget erases a runner. It says what was erased even if writing the database anew then fails.
func forget(ctx context.Context, a *app, name string) error {
	erased, err := a.database().ForgetRunner(ctx, name)
	if erased.Names == nil {
		return err
	}
	var quoted []string
	for _, name := range erased.Names {
		quoted = append(quoted, strconv.Quote(name))
	}
	printErr := a.printer.say(fmt.Sprintf("forgot the runner %s: erased %s", joinWithAnd(quoted), rows(erased.Rows)))
	if len(erased.Spared) > 0 {
		a.printer.warn(store.Problem{
			Cause: fmt.Sprintf("the name stays in %s, such as %s, where it may be a month, a sport or another name",
				problem.Plural(len(erased.Spared), "path"), erased.Spared[0]),
			Hint: "if it is this runner's after all, unload that file, rename it and load it again",
		})
	}
	if err != nil && ctx.Err() != nil {
		// The usual words for an interrupt say that nothing was stored.
		a.printer.complain(problemsOf(err)...)
	}
	return cmp.Or(err, printErr)
}
