package cli

import (
	"slices"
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
			all, err := r.Spellings(kind)
			names = slices.DeleteFunc(all, func(name string) bool {
				return name != render.Visible(name) || !strings.HasPrefix(strings.ToLower(name), strings.ToLower(typed))
			})
			return err
		})
		return names, cobra.ShellCompDirectiveNoFileComp
	})
}
