package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// nameKinds are the kinds of name that rows have: all but word, which can only be excluded.
var nameKinds = slices.DeleteFunc(store.Kinds(), func(kind string) bool { return kind == "word" })

type namesOptions struct{ outputOptions }

func newNames(a *app) *cobra.Command {
	return a.command(&namesOptions{}, &cobra.Command{
		Use:   "names KIND",
		Short: "List the names that were loaded, and what each counts as",
		Long: `List each name of a kind: its rows, the name that it counts as, whether it is
excluded, and a likely other spelling. KIND is ` + strings.Join(nameKinds, ", ") + ".",
		Example:           "  tally names flavor",
		Args:              needs("a kind: "+strings.Join(nameKinds, ", "), cobra.MaximumNArgs(1)),
		ValidArgsFunction: a.completeKindThenNames(nameKinds, 0),
	})
}

func (o *namesOptions) run(a *app, cmd *cobra.Command, args []string) error {
	if err := checkKind(args[0], nameKinds); err != nil {
		return err
	}
	return o.list(cmd.Context(), a, func(r *store.Reader) (*show.Table, error) {
		names, err := r.Names(args[0])
		return show.List(names, []string{"name", "rows", "counts_as", "excluded", "similar"}, func(n store.Name) []show.Cell {
			excluded := show.IntCell(0)
			if n.Excluded {
				excluded = show.IntCell(1)
			}
			return []show.Cell{show.TextCell(n.Name), show.IntCell(n.Rows), show.TextCell(n.CountsAs), excluded, show.TextCell(n.Similar)}
		}), err
	})
}

func checkKind(kind string, kinds []string) error {
	if slices.Contains(kinds, kind) {
		return nil
	}
	return usage(fmt.Sprintf("%q is not a kind of name here", kind), "the kinds are "+strings.Join(kinds, ", "))
}
