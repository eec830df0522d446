package cli

import (
	"context"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

type excludeCommand struct{ ruleFlags }

func newExclude(a *app) *cobra.Command {
	return newCommand(a, &excludeCommand{}, &cobra.Command{
		Use:   "exclude [KIND [NAME...]]",
		Short: "Leave names out of every report",
		Long: `Leave names out of every report, with their aliases. No row is changed.
KIND is ` + strings.Join(store.Kinds(), ", ") + `; a word or phrase is left out of the
word pairs. A * in NAME matches any text. Without NAME, list what is excluded.`,
		Example: `  tally exclude flavor Cone 'Water*'
  tally exclude word "St Anne's School"
  tally exclude --remove flavor Cone`,
		ValidArgsFunction: completeKindThenNames(a, store.Kinds(), math.MaxInt),
	})
}

func (c *excludeCommand) run(a *app, cmd *cobra.Command, args []string) error {
	if err := c.check(args); err != nil {
		return err
	}
	if !hasName(args) {
		return c.list(cmd.Context(), a, args)
	}
	var rules []store.Rule
	for _, name := range args[1:] {
		rules = append(rules, store.Rule{Kind: args[0], Name: name})
	}
	if c.Remove {
		return removeRules(cmd.Context(), a, rules...)
	}
	return addRules(cmd.Context(), a, rules...)
}

func (c *excludeCommand) list(ctx context.Context, a *app, args []string) error {
	kinds, err := kindsToList(args, store.Kinds())
	if err != nil {
		return err
	}
	return writeList(ctx, a, c.Output, func(r *store.Reader) (*show.Table, error) {
		exclusions, err := readRules(r, isExclusion, kinds)
		if err != nil {
			return nil, err
		}
		table := show.List(exclusions, []string{"kind", "name"}, func(rule store.Rule) []show.Cell {
			return []show.Cell{show.TextCell(rule.Kind), show.TextCell(rule.Name)}
		})
		table.Empty = "Nothing is excluded."
		return table, nil
	})
}
