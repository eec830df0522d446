package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/show"
)

type unloadOptions struct{}

func newUnload(a *app) *cobra.Command {
	return a.command(&unloadOptions{}, &cobra.Command{
		Use:   "unload ID",
		Short: "Undo one load",
		Long: `Undo one load. Its rows go, and so do the flavors that nothing else lists or
sells. The rows, titles and query that it replaced come back. It is refused
while a later load relies on it.`,
		Example: `  tally loads
  tally unload 7`,
		Args: needs("the ID of a load", cobra.MaximumNArgs(1)),
	})
}

func (*unloadOptions) run(a *app, cmd *cobra.Command, args []string) error {
	id, err := strconv.ParseInt(args[0], 10, 64)
	if err != nil {
		return usage(fmt.Sprintf("%q is not the ID of a load", args[0]), "`tally loads` lists them")
	}
	u, err := a.store().Unload(cmd.Context(), id)
	if err != nil {
		return err
	}
	line := fmt.Sprintf("undid load %d (%s): took back %s of %s", id, u.File, show.Plural(u.Rows, "row"), u.Table)
	if u.Restored > 0 {
		line += ", and restored " + show.Plural(u.Restored, "row")
	}
	return a.say(line)
}
