package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/tally/tally/store"
)

func newSQL(a *app) *cobra.Command {
	var o reportOptions
	cmd := &cobra.Command{
		Use:   "sql QUERY",
		Short: "Run one SQL statement that only reads",
		Long: `Run one SQL statement that only reads, and print its rows as they come.
A QUERY of - is read from standard input. To change rows, use the sqlite3 shell.
The selecting flags work as they do on a report of your own.`,
		Example: `  tally sql 'SELECT kiosk, sum(scoops) AS scoops FROM sales GROUP BY kiosk'
  tally sql 'SELECT * FROM diary WHERE runner = :who' --param who=Ada -o ada.csv`,
		Args:              takes("a QUERY, in quotes", 1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := a.queryText(args[0])
			if err != nil {
				return err
			}
			d := store.ParseReport("", text)
			if err := o.resolve(a, d); err != nil {
				return err
			}
			return o.run(cmd.Context(), a, a.store(), d)
		},
	}
	o.register(a, cmd)
	return cmd
}

func (a *app) queryText(arg string) (string, error) {
	if arg != "-" {
		return arg, nil
	}
	stdin, err := a.stdin()
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(stdin)
	return string(text), err
}
