package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

func newReport(a *app) *cobra.Command {
	var o reportOptions
	cmd := &cobra.Command{
		Use:   "report REPORT|FILE.sql",
		Short: "Print a report from the database",
		Long: "Print a built-in report, or one of your own from a file of SQL.\n\n" + reportList() + `
Your own report is one statement that only reads. The selecting flags narrow
selected_sales, selected_diary, selected_visits and selected_bigrams in it, and
fill :since, :until and :top. Any other :NAME takes a --param.`,
		Example: `  tally report top-flavors --kiosk park --kiosk pier
  tally report above-average --type run --period last-month --format table
  tally report top-bigram --top 10 --ignore school -o pairs.xlsx
  tally report kiosks --period last-month --compare previous
  tally report top-flavors --by month --top 1
  tally report top-flavors -o 'out/{kiosk}.html'
  tally report busy.sql --param least=100`,
		Args: takes("a report: "+strings.Join(reportNames(), ", ")+" or FILE.sql", 1),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return reportNames(), cobra.ShellCompDirectiveDefault
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			d, err := o.resolveNamed(a, args[0])
			if err != nil {
				return err
			}
			return o.run(cmd.Context(), a, a.store(), d)
		},
	}
	o.register(a, cmd)
	return cmd
}
