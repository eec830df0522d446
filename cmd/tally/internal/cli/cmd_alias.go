package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

type aliasCommand struct{ ruleFlags }

func newAlias(a *app) *cobra.Command {
	return newCommand(a, &aliasCommand{}, &cobra.Command{
		Use:   "alias [KIND [NAME TARGET]]",
		Short: "Count one name as another",
		Long: `Count NAME as TARGET in every report, for past and future rows. No row is changed.
KIND is ` + strings.Join(nameKinds, ", ") + `. A * in NAME matches any text: a plain
name beats a pattern, and a longer pattern a shorter. Without NAME, list the aliases.

If two files have stored the same workouts under the names that are joined, a
warning says how many, and gives the command that leaves each once.`,
		Example: `  tally alias flavor 'Choc*' Chocolate
  tally alias runner 'A. Lee' 'Ada Lee'
  tally alias --remove runner 'A. Lee'`,
		Args:              cobra.MaximumNArgs(3),
		ValidArgsFunction: completeKindThenNames(a, nameKinds, 2),
	})
}

func (c *aliasCommand) run(a *app, cmd *cobra.Command, args []string) error {
	if err := c.check(args); err != nil {
		return err
	}
	if !hasName(args) {
		return c.list(cmd.Context(), a, args)
	}
	rule := store.Rule{Kind: args[0], Name: args[1]}
	target := args[2:]
	if c.Remove {
		if len(target) > 0 {
			return option.Bad("remove", "takes a KIND and a NAME, and no TARGET", "")
		}
		// Any CountsAs will do to say that the rule is an alias.
		rule.CountsAs = rule.Name
		return removeRules(cmd.Context(), a, rule)
	}
	if len(target) == 0 || strings.TrimSpace(target[0]) == "" {
		cause := "alias needs a TARGET: the name to count " + rule.Name + " as"
		return option.Usage(cause, "to leave a name out, use `tally exclude`")
	}
	rule.CountsAs = target[0]
	if err := addRules(cmd.Context(), a, rule); err != nil {
		return err
	}
	return warnOfDoubles(cmd.Context(), a, rule)
}

func (c *aliasCommand) list(ctx context.Context, a *app, args []string) error {
	kinds, err := kindsToList(args, nameKinds)
	if err != nil {
		return err
	}
	return writeList(ctx, a, c.Output, func(r *store.Reader) (*show.Table, error) {
		aliases, err := readRules(r, isAlias, kinds)
		if err != nil {
			return nil, err
		}
		table := show.List(aliases, []string{"kind", "name", "counts_as"}, func(rule store.Rule) []show.Cell {
			return []show.Cell{show.TextCell(rule.Kind), show.TextCell(rule.Name), show.TextCell(rule.CountsAs)}
		})
		table.Empty = "There is no alias."
		return table, nil
	})
}
