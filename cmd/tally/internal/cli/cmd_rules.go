package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// ruleOptions are the flags of alias and exclude.
type ruleOptions struct {
	Output outputOptions
	Remove bool `flag:"remove" help:"take the rule for NAME back"`
	// aliases is set for alias, and not for exclude.
	aliases bool
}

func newAlias(a *app) *cobra.Command {
	return a.command(&ruleOptions{aliases: true}, &cobra.Command{
		Use:   "alias [KIND [NAME TARGET]]",
		Short: "Count one name as another",
		Long: `Count NAME as TARGET in every report, for past and future rows. No row is changed.
KIND is ` + strings.Join(nameKinds, ", ") + `. A * in NAME matches any text: a plain
name beats a pattern, and a longer pattern a shorter. Without NAME, list the aliases.`,
		Example: `  tally alias flavor 'Choc*' Chocolate
  tally alias runner 'A. Lee' 'Ada Lee'
  tally alias --remove runner 'A. Lee'`,
		Args:              cobra.MaximumNArgs(3),
		ValidArgsFunction: a.completeKindThenNames(nameKinds, 2),
	})
}

func newExclude(a *app) *cobra.Command {
	return a.command(&ruleOptions{}, &cobra.Command{
		Use:   "exclude [KIND [NAME...]]",
		Short: "Leave names out of every report",
		Long: `Leave names out of every report, with their aliases. No row is changed.
KIND is ` + strings.Join(store.Kinds(), ", ") + `; a word or phrase is left out of the
word pairs. A * in NAME matches any text. Without NAME, list what is excluded.`,
		Example: `  tally exclude flavor Cone 'Water*'
  tally exclude word "St Anne's School"
  tally exclude --remove flavor Cone`,
		ValidArgsFunction: a.completeKindThenNames(store.Kinds(), math.MaxInt),
	})
}

func (o *ruleOptions) run(a *app, cmd *cobra.Command, args []string) error {
	var rules []store.Rule
	switch {
	case len(args) < 2 && o.Remove:
		return badFlag("remove", "needs a KIND and a NAME", "")
	case len(args) < 2:
		return o.list(cmd.Context(), a, args)
	case o.Output.FormatName != "" || o.Output.Path != "":
		return usage("--format and -o are for listing the rules", "leave out NAME to list them")
	case !o.aliases:
		for _, name := range args[1:] {
			rules = append(rules, store.Rule{Kind: args[0], Name: name})
		}
	case o.Remove && len(args) > 2:
		return badFlag("remove", "takes a KIND and a NAME, and no TARGET", "")
	case !o.Remove && (len(args) == 2 || strings.TrimSpace(args[2]) == ""):
		return usage("alias needs a TARGET: the name to count "+args[1]+" as", "to leave a name out, use `tally exclude`")
	default:
		// To remove an alias, any CountsAs will do.
		rules = []store.Rule{{Kind: args[0], Name: args[1], CountsAs: args[len(args)-1]}}
	}
	return o.change(cmd.Context(), a, rules)
}

// change adds rules, or takes them back.
func (o *ruleOptions) change(ctx context.Context, a *app, rules []store.Rule) (err error) {
	var warnings []store.Problem
	if o.Remove {
		err = a.store().RemoveRules(ctx, rules...)
	} else {
		warnings, err = a.store().AddRules(ctx, rules...)
	}
	if err != nil {
		return err
	}
	a.warn(warnings...)
	for _, r := range rules {
		outcome := fmt.Sprintf("now counts as %q", r.CountsAs)
		switch {
		case o.Remove:
			outcome = "no longer has that rule"
		case r.CountsAs == "":
			outcome = "is now left out"
		}
		err = cmp.Or(err, a.say(fmt.Sprintf("the %s %q %s", r.Kind, r.Name, outcome)))
	}
	return err
}

// list prints the aliases or the exclusions, of the kind in args if there is one.
func (o *ruleOptions) list(ctx context.Context, a *app, args []string) error {
	kinds, columns, empty := store.Kinds(), []string{"kind", "name"}, "Nothing is excluded."
	if o.aliases {
		kinds, columns, empty = nameKinds, append(columns, "counts_as"), "There is no alias."
	}
	if len(args) > 0 {
		if err := checkKind(args[0], kinds); err != nil {
			return err
		}
		kinds = args
	}
	return o.Output.list(ctx, a, func(r *store.Reader) (*show.Table, error) {
		rules, err := readRules(r, o.aliases, kinds...)
		t := show.List(rules, columns, func(rule store.Rule) []show.Cell {
			return []show.Cell{show.TextCell(rule.Kind), show.TextCell(rule.Name), show.TextCell(rule.CountsAs)}[:len(columns)]
		})
		t.Empty = empty
		return t, err
	})
}

// readRules returns the aliases, or else the exclusions, of some kinds.
func readRules(r *store.Reader, aliases bool, kinds ...string) ([]store.Rule, error) {
	rules, err := r.Rules()
	return slices.DeleteFunc(rules, func(rule store.Rule) bool {
		isAlias := rule.CountsAs != ""
		return isAlias != aliases || !slices.Contains(kinds, rule.Kind)
	}), err
}
