package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/store"
)

func newAlias(a *app) *cobra.Command {
	o := ruleOptions{aliases: true}
	cmd := &cobra.Command{
		Use:   "alias [KIND [NAME TARGET]]",
		Short: "Count one name as another",
		Long: `Count NAME as TARGET in every report, for past and future rows. No row is changed.
KIND is ` + strings.Join(nameKinds(), ", ") + `. A * in NAME matches any text: a plain
name beats a pattern, and a longer pattern a shorter. Without NAME, list the aliases.`,
		Example: `  tally alias flavor 'Choc*' Chocolate
  tally alias runner 'A. Lee' 'Ada Lee'
  tally alias --remove runner 'A. Lee'`,
		Args:              cobra.MaximumNArgs(3),
		ValidArgsFunction: a.completeKindThenNames(nameKinds(), 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) < 2:
				return o.list(cmd.Context(), a, args)
			case o.remove && len(args) == 2:
				// Any CountsAs marks the rule as an alias.
				return o.change(cmd.Context(), a, store.Rule{Kind: args[0], Name: args[1], CountsAs: args[1]})
			case o.remove:
				return usage("--remove takes a KIND and a NAME, and no TARGET", "")
			case len(args) == 2 || strings.TrimSpace(args[2]) == "":
				return usage("alias needs a TARGET: the name to count "+args[1]+" as", "to leave a name out, use `tally exclude`")
			}
			return o.change(cmd.Context(), a, store.Rule{Kind: args[0], Name: args[1], CountsAs: args[2]})
		},
	}
	o.register(cmd)
	return cmd
}
