package cli

import (
	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

type loadsCommand struct{ Output option.Output }

func newLoads(a *app) *cobra.Command {
	return newCommand(a, &loadsCommand{}, &cobra.Command{
		Use:   "loads",
		Short: "List what was loaded, when, and from where",
		Long: `List each load: the rows that it added, when (in UTC), the dates in its file,
the rows that it left out as known or as bad, and the earlier load of the same
export.`,
		Example: `  tally loads
  tally loads --format json`,
		Args: cobra.NoArgs,
	})
}

func (c *loadsCommand) run(a *app, cmd *cobra.Command, _ []string) error {
	return writeList(cmd.Context(), a, c.Output, func(r *store.Reader) (*show.Table, error) {
		result, err := r.Loads()
		if err != nil {
			return nil, err
		}
		return show.ReportTable(store.Definition{}, result, false), nil
	})
}
