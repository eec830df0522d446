package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/store"
)

func newCheck(a *app) *cobra.Command {
	var repair bool
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Check that the file is sound and its totals match its rows",
		Long: `Run SQLite's integrity checks, and compare every derived table with the five
that hold the data. The status is 1 if anything is wrong.`,
		Example: `  tally check -q
  tally check --repair`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			check := a.store().Check
			if repair {
				check = a.store().Repair
			}
			faults, err := check(cmd.Context())
			switch {
			case err != nil:
				return err
			case faults == nil:
				return a.say("ok: the file is sound, and its totals match its rows")
			case repair:
				return a.say("repaired: " + strings.Join(faults, "; "))
			}
			found := &store.Error{}
			for _, fault := range faults {
				found.Problems = append(found.Problems, store.Problem{Cause: fault, Hint: "`tally check --repair` rebuilds them from the five tables"})
			}
			return found
		},
	}
	cmd.Flags().BoolVar(&repair, "repair", false, "rebuild the derived tables, views and triggers if any is wrong")
	return cmd
}
