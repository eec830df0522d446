package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/store"
)

func newExclude(a *app) *cobra.Command {
	var o ruleOptions
	cmd := &cobra.Command{
		Use:   "exclude [KIND [NAME...]]",
		Short: "Leave names out of every report",
		Long: `Leave names out of every report, with their aliases. No row is changed.
KIND is ` + strings.Join(store.Kinds(), ", ") + `; a word or phrase is left out of the
word pairs. A * in NAME matches any text. Without NAME, list what is excluded.`,
		Example: `  tally exclude flavor Cone 'Water*'
  tally exclude word "St Anne's School"
  tally exclude --remove flavor Cone`,
		ValidArgsFunction: a.completeKindThenNames(store.Kinds(), anyNumber),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) < 2 {
				return o.list(cmd.Context(), a, args)
			}
			var rules []store.Rule
			for _, name := range args[1:] {
				rules = append(rules, store.Rule{Kind: args[0], Name: name})
			}
			return o.change(cmd.Context(), a, rules...)
		},
	}
	o.register(cmd)
	return cmd
}
