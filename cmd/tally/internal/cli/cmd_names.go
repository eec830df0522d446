package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// nameKinds are the kinds of name that rows have: all but word, which can only be excluded.
var nameKinds = slices.DeleteFunc(store.Kinds(), func(kind string) bool { return kind == "word" })

type namesCommand struct{ Output option.Output }

func newNames(a *app) *cobra.Command {
	return newCommand(a, &namesCommand{}, &cobra.Command{
		Use:   "names KIND",
		Short: "List the names that were loaded, and what each counts as",
		Long: `List each name of a kind: its rows, the name that it counts as, whether it is
excluded, a likely other spelling, and its category.
KIND is ` + strings.Join(nameKinds, ", ") + ".",
		Example:           "  tally names flavor",
		Args:              needsOneArg("a kind: " + strings.Join(nameKinds, ", ")),
		ValidArgsFunction: completeKindThenNames(a, nameKinds, 0),
	})
}

func (c *namesCommand) run(a *app, cmd *cobra.Command, args []string) error {
	kind := args[0]
	if err := checkKind(kind, nameKinds); err != nil {
		return err
	}
	return writeList(cmd.Context(), a, c.Output, func(r *store.Reader) (*show.Table, error) {
		names, err := r.Names(kind)
		if err != nil {
			return nil, err
		}
		columns := []string{"name", "rows", "counts_as", "excluded", "similar", "category"}
		return show.List(names, columns, rowOfName), nil
	})
}

func rowOfName(n store.Name) []show.Cell {
	excluded := show.IntCell(0)
	if n.Excluded {
		excluded = show.IntCell(1)
	}
	return []show.Cell{
		show.TextCell(n.Name),
		show.IntCell(n.Rows),
		show.TextCell(n.CountsAs),
		excluded,
		show.TextCell(n.Similar),
		show.TextCell(n.Category),
	}
}

func checkKind(kind string, kinds []string) error {
	if slices.Contains(kinds, kind) {
		return nil
	}
	return option.Usage(fmt.Sprintf("%q is not a kind of name here", kind), "the kinds are "+strings.Join(kinds, ", "))
}
