package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
)

type reportCommand struct{ Flags option.Report }

func newReport(a *app) *cobra.Command {
	names, list := builtInReports()
	return newCommand(a, &reportCommand{}, &cobra.Command{
		Use:   "report REPORT|FILE.sql",
		Short: "Print a report from the database",
		Long: "Print a built-in report, or one of your own from a file of SQL.\n" + list + `

Your own report is one statement that only reads. The selecting flags narrow
the clean_ views and the selected_ relations in it, such as clean_sales, and
fill :since, :until and :top. Any other :NAME takes a --param.`,
		Example: `  tally report top-flavors --kiosk park --kiosk pier
  tally report above-average --type run --period last-month --format table
  tally report top-bigram --top 10 --ignore school -o pairs.xlsx
  tally report kiosks --period last-month --compare previous
  tally report top-flavors --by month --top 1
  tally report kiosk-revenue --by month --pivot -o accounts.xlsx
  tally report top-flavors -o 'out/{kiosk}.html'
  tally report kiosk-revenue -o 'accounts-{month}.xlsx'
  tally report busy.sql --param least=100`,
		Args: needsOneArg("a report: " + strings.Join(names, ", ") + " or FILE.sql"),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, noFiles
			}
			return names, andFiles
		},
	})
}

func (c *reportCommand) run(a *app, cmd *cobra.Command, args []string) error {
	job, err := newNamedReportJob(a, c.Flags, cmd.Flags(), args[0], nil)
	if err != nil {
		return err
	}
	return job.run(cmd.Context(), a, a.database())
}
