package cli

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

type categoryCommand struct{ ruleFlags }

func newCategory(a *app) *cobra.Command {
	return newCommand(a, &categoryCommand{}, &cobra.Command{
		Use:   "category [KIND [CATEGORY NAME...]]",
		Short: "Put names in a category",
		Long: `Put names in a category, such as the sorbets, a region or a team. A report selects
it with @CATEGORY, and --rollup KIND counts each name as its category. No row is changed.
KIND is ` + strings.Join(nameKinds, ", ") + `. A * in NAME matches any text: a plain
name beats a pattern, and a longer pattern a shorter. A name has one category, which
it shares with its aliases. Without CATEGORY, list the rules. --remove takes no CATEGORY.`,
		Example: `  tally category flavor Sorbets '*sorbet' Lime
  tally category runner Hares Ada Bo
  tally category --remove flavor Lime`,
		ValidArgsFunction: completeCategoryArguments(a),
	})
}

// completeCategoryArguments completes a kind, a category unless there is --remove, and then names.
func completeCategoryArguments(a *app) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 1 && !cmd.Flags().Changed("remove") {
			return offeredCategories(a, cmd, args[0], typed), noFiles
		}
		return completeKindThenNames(a, nameKinds, math.MaxInt)(cmd, args, typed)
	}
}

func (c *categoryCommand) run(a *app, cmd *cobra.Command, args []string) error {
	if err := c.check(args); err != nil {
		return err
	}
	if !hasName(args) {
		return c.list(cmd.Context(), a, args)
	}
	kind := args[0]
	if err := checkKind(kind, nameKinds); err != nil {
		return err
	}
	if c.Remove {
		return removeCategoryRules(cmd.Context(), a, kind, args[1:])
	}
	category := args[1]
	var rules []store.CategoryRule
	for _, name := range args[2:] {
		rules = append(rules, store.CategoryRule{Kind: kind, Name: name, Category: category})
	}
	if rules == nil {
		hint := "`tally names " + kind + "` shows each name's category"
		return option.Usage("category needs a NAME to put in "+category, hint)
	}
	return addCategoryRules(cmd.Context(), a, rules)
}

func addCategoryRules(ctx context.Context, a *app, rules []store.CategoryRule) error {
	warnings, err := a.database().AddCategoryRules(ctx, rules...)
	if err != nil {
		return err
	}
	a.printer.warn(warnings...)
	var lines []string
	for _, rule := range rules {
		lines = append(lines, fmt.Sprintf("the %s %q is now in %q", rule.Kind, rule.Name, rule.Category))
	}
	return a.printer.say(lines...)
}

func removeCategoryRules(ctx context.Context, a *app, kind string, names []string) error {
	if err := a.database().RemoveCategoryRules(ctx, kind, names...); err != nil {
		return err
	}
	var lines []string
	for _, name := range names {
		lines = append(lines, ruleRemoved(kind, name))
	}
	return a.printer.say(lines...)
}

func (c *categoryCommand) list(ctx context.Context, a *app, args []string) error {
	kinds, err := kindsToList(args, nameKinds)
	if err != nil {
		return err
	}
	return writeList(ctx, a, c.Output, func(r *store.Reader) (*show.Table, error) {
		rules, err := readCategoryRules(r, kinds)
		if err != nil {
			return nil, err
		}
		table := show.List(rules, []string{"kind", "name", "category"}, func(rule store.CategoryRule) []show.Cell {
			return []show.Cell{show.TextCell(rule.Kind), show.TextCell(rule.Name), show.TextCell(rule.Category)}
		})
		table.Empty = "There is no rule for a category."
		return table, nil
	})
}

// readCategoryRules returns the rules for the categories of some kinds.
func readCategoryRules(r *store.Reader, kinds []string) ([]store.CategoryRule, error) {
	rules, err := r.CategoryRules()
	isOfOtherKind := func(rule store.CategoryRule) bool { return !slices.Contains(kinds, rule.Kind) }
	return slices.DeleteFunc(rules, isOfOtherKind), err
}
