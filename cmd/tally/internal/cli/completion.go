package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

func completeFrom(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

func completeThenFiles(first []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return first, cobra.ShellCompDirectiveNoFileComp
		}
		return nil, cobra.ShellCompDirectiveDefault
	}
}

// completeNames completes the flag for a kind of name from the database.
func (a *app) completeNames(cmd *cobra.Command, kind string) {
	_ = cmd.RegisterFlagCompletionFunc(kind, func(cmd *cobra.Command, _ []string, typed string) (names []string, _ cobra.ShellCompDirective) {
		// With no database there is nothing to offer, and a shell has no place for an error.
		_ = a.store().Read(cmd.Context(), func(r *store.Reader) error {
			result, err := r.Query(store.Statement{
				SQL:    "SELECT name, min(by_hand) FROM names WHERE kind = :kind GROUP BY key",
				Params: map[string]store.Value{"kind": {Kind: store.Text, Text: kind}},
			})
			if err != nil {
				return err
			}
			for row, err := range result.Rows {
				if err != nil {
					return err
				}
				if name := row[0].Text; name == render.Visible(name) && strings.HasPrefix(strings.ToLower(name), strings.ToLower(typed)) {
					names = append(names, name)
				}
			}
			return nil
		})
		return names, cobra.ShellCompDirectiveNoFileComp
	})
}
