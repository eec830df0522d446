package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/store"
)

type sqlCommand struct{ Flags option.Report }

func newSQL(a *app) *cobra.Command {
	return newCommand(a, &sqlCommand{}, &cobra.Command{
		Use:   "sql QUERY",
		Short: "Run one SQL statement that only reads",
		Long: `Run one SQL statement that only reads, and print its rows as they come.
A QUERY of - is read from standard input. To change rows, use the sqlite3 shell.
The selecting flags work as they do on a report of your own.`,
		Example: `  tally sql 'SELECT kiosk, sum(scoops) AS scoops FROM sales GROUP BY kiosk'
  tally sql 'SELECT * FROM diary WHERE runner = :who' --param who=Ada -o ada.csv`,
		Args: needsOneArg("a QUERY, in quotes"),
	})
}

func (c *sqlCommand) run(a *app, cmd *cobra.Command, args []string) error {
	query, err := queryOf(a.env, args[0])
	if err != nil {
		return err
	}
	job, err := newReportJob(a, c.Flags, cmd.Flags(), store.ParseReport("", query), nil)
	if err != nil {
		return err
	}
	return job.run(cmd.Context(), a, a.database())
}

// queryOf returns the text that the argument QUERY stands for.
func queryOf(env Env, argument string) (string, error) {
	if argument != standardStream {
		return argument, nil
	}
	stdin, err := env.pipedInput()
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(stdin)
	return string(text), err
}
