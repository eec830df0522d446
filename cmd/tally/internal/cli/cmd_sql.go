package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/tally/tally/store"
)

type sqlOptions struct{ reportOptions }

func newSQL(a *app) *cobra.Command {
	return a.command(&sqlOptions{}, &cobra.Command{
		Use:   "sql QUERY",
		Short: "Run one SQL statement that only reads",
		Long: `Run one SQL statement that only reads, and print its rows as they come.
A QUERY of - is read from standard input. To change rows, use the sqlite3 shell.
The selecting flags work as they do on a report of your own.`,
		Example: `  tally sql 'SELECT kiosk, sum(scoops) AS scoops FROM sales GROUP BY kiosk'
  tally sql 'SELECT * FROM diary WHERE runner = :who' --param who=Ada -o ada.csv`,
		Args: needs("a QUERY, in quotes", cobra.MaximumNArgs(1)),
	})
}

func (o *sqlOptions) run(a *app, cmd *cobra.Command, args []string) error {
	text := []byte(args[0])
	if args[0] == "-" {
		stdin, err := a.stdin()
		if err != nil {
			return err
		}
		if text, err = io.ReadAll(stdin); err != nil {
			return err
		}
	}
	if err := o.resolve(a, cmd.Flags(), store.ParseReport("", string(text))); err != nil {
		return err
	}
	return o.write(cmd.Context(), a, a.store())
}
