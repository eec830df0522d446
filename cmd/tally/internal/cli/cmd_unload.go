package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
)

type unloadCommand struct{}

func newUnload(a *app) *cobra.Command {
	return newCommand(a, &unloadCommand{}, &cobra.Command{
		Use:   "unload ID",
		Short: "Undo one load",
		Long: `Undo one load. Its rows go, and so do the flavors that nothing else lists or
sells. The rows, titles and query that it replaced come back. It is refused
while a later load relies on it.`,
		Example: `  tally loads
  tally unload 7`,
		Args: needsOneArg("the ID of a load"),
	})
}

func (*unloadCommand) run(a *app, cmd *cobra.Command, args []string) error {
	id, err := strconv.ParseInt(args[0], 10, 64)
	if err != nil {
		return option.Usage(fmt.Sprintf("%q is not the ID of a load", args[0]), "`tally loads` lists them")
	}
	undone, err := a.database().Unload(cmd.Context(), id)
	if err != nil {
		return err
	}
	summary := fmt.Sprintf("undid load %d (%s): took back %s of %s", id, undone.File, rows(undone.Rows), undone.Table)
	if undone.Restored > 0 {
		summary += ", and restored " + rows(undone.Restored)
	}
	return a.printer.say(summary)
}
