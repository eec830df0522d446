package cli

import (
	"github.com/spf13/cobra"

	"github.com/tally/tally/store"
)

func newLoads(a *app) *cobra.Command {
	var output outputOptions
	cmd := &cobra.Command{
		Use:   "loads",
		Short: "List what was loaded, when, and from where",
		Long: `List each load: the rows that it added, when (in UTC), the dates in its file,
the rows that it left out as known or as bad, and the load that it continues.`,
		Example: `  tally loads
  tally loads --format json`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := output.resolve(a, "table"); err != nil {
				return err
			}
			return output.list(cmd.Context(), a, (*store.Reader).Loads)
		},
	}
	output.register(cmd)
	return cmd
}
