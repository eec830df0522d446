package cli

import (
	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

const listLoads = `
	SELECT id, table_name AS "table", file, rows, loaded_at, first_date, last_date, left_out, bad_rows, continues
	FROM loads
	ORDER BY id`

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
			return a.query(cmd.Context(), store.Statement{SQL: listLoads}, render.Table{}, &output)
		},
	}
	output.register(cmd)
	return cmd
}
