package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

func newNames(a *app) *cobra.Command {
	var output outputOptions
	cmd := &cobra.Command{
		Use:   "names KIND",
		Short: "List the names that were loaded, and what each counts as",
		Long: `List each name of a kind: its rows, the name that it counts as, whether it is
excluded, and a likely other spelling. KIND is ` + strings.Join(nameKinds(), ", ") + ".",
		Example:           "  tally names flavor",
		Args:              takes("a kind: "+strings.Join(nameKinds(), ", "), 1),
		ValidArgsFunction: a.completeKindThenNames(nameKinds(), 0),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkKind(args[0], nameKinds()); err != nil {
				return err
			}
			return output.list(cmd.Context(), a, func(r *store.Reader) (*render.Table, error) {
				names, err := r.Names(args[0])
				return namesTable(names), err
			})
		},
	}
	output.register(cmd)
	return cmd
}

func namesTable(names []store.Name) *render.Table {
	var rows [][]render.Cell
	for _, n := range names {
		var excluded int64
		if n.Excluded {
			excluded = 1
		}
		rows = append(rows, []render.Cell{
			render.TextCell(n.Name), render.IntCell(n.Rows), render.TextCell(n.CountsAs), render.IntCell(excluded), render.TextCell(n.Similar),
		})
	}
	return &render.Table{Columns: []string{"name", "rows", "counts_as", "excluded", "similar"}, Rows: render.Rows(rows)}
}

// nameKinds returns the kinds of name that rows have: all but word, which can only be excluded.
func nameKinds() []string {
	return slices.DeleteFunc(store.Kinds(), func(kind string) bool { return kind == "word" })
}

func checkKind(kind string, kinds []string) error {
	if slices.Contains(kinds, kind) {
		return nil
	}
	return usage(fmt.Sprintf("%q is not a kind of name here", kind), "the kinds are "+strings.Join(kinds, ", "))
}
