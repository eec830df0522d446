package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/store"
)

type checkOptions struct {
	Repair bool `flag:"repair" help:"rebuild the derived tables, views and triggers if any is wrong"`
}

func newCheck(a *app) *cobra.Command {
	return a.command(&checkOptions{}, &cobra.Command{
		Use:   "check",
		Short: "Check that the file is sound and its totals match its rows",
		Long: `Run SQLite's integrity checks, and compare every derived table with the five
that hold the data. The status is 1 if anything is wrong.`,
		Example: `  tally check -q
  tally check --repair`,
		Args: cobra.NoArgs,
	})
}

func (o *checkOptions) run(a *app, cmd *cobra.Command, _ []string) error {
	check := a.store().Check
	if o.Repair {
		check = a.store().Repair
	}
	faults, err := check(cmd.Context())
	switch {
	case err != nil:
		return err
	case faults == nil:
		return a.say("ok: the file is sound, and its totals match its rows")
	case o.Repair:
		return a.say("repaired: " + strings.Join(faults, "; "))
	}
	var problems []store.Problem
	for _, fault := range faults {
		problems = append(problems, store.Problem{Cause: fault, Hint: "`tally check --repair` rebuilds them from the five tables"})
	}
	return fail(nil, problems...)
}
