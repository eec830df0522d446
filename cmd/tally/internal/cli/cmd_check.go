package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/store"
)

type checkCommand struct {
	Repair bool `flag:"repair" help:"rebuild tally's totals, views and triggers if any is wrong"`
}

func newCheck(a *app) *cobra.Command {
	return newCommand(a, &checkCommand{}, &cobra.Command{
		Use:   "check",
		Short: "Check that the file is sound and its totals match its rows",
		Long: `Check that the file is undamaged, and that the totals which tally keeps agree
with the rows. The status is 1 if anything is wrong.`,
		Example: `  tally check -q
  tally check --repair`,
		Args: cobra.NoArgs,
	})
}

func (c *checkCommand) run(a *app, cmd *cobra.Command, _ []string) error {
	check := a.database().Check
	if c.Repair {
		check = a.database().Repair
	}
	faults, err := check(cmd.Context())
	if err != nil {
		return err
	}
	if len(faults) == 0 {
		return a.printer.say("ok: the file is sound, and its totals match its rows")
	}
	if c.Repair {
		return a.printer.say("repaired: " + strings.Join(faults, "; "))
	}
	const hint = "`tally check --repair` rebuilds them from the five tables"
	var problems []store.Problem
	for _, fault := range faults {
		problems = append(problems, store.Problem{Cause: fault, Hint: hint})
	}
	return failure(problems...)
}
