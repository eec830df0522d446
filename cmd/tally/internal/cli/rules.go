package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

// ruleOptions are the flags of alias and exclude.
type ruleOptions struct {
	output outputOptions
	remove bool
}

func (o *ruleOptions) register(cmd *cobra.Command) {
	o.output.register(cmd)
	cmd.Flags().BoolVar(&o.remove, "remove", false, "take the rule for NAME back")
}

// nameKinds are the kinds that are not only for exclude.
func nameKinds() []string { return store.Kinds()[:len(store.Kinds())-1] }

func checkKind(kind string, kinds []string) error {
	if slices.Contains(kinds, kind) {
		return nil
	}
	return usage(fmt.Sprintf("%q is not a kind of name here", kind), "the kinds are "+strings.Join(kinds, ", "))
}

func newAlias(a *app) *cobra.Command {
	var o ruleOptions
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
				return o.list(cmd.Context(), a, args, true)
			case o.remove && len(args) == 2:
				return o.change(cmd, a, store.Rule{Kind: args[0], Name: args[1], CountsAs: args[1]})
			case o.remove:
				return usage("--remove takes a KIND and a NAME, and no TARGET", "")
			case len(args) == 2 || strings.TrimSpace(args[2]) == "":
				return usage("alias needs a TARGET: the name to count "+args[1]+" as", "to leave a name out, use `tally exclude`")
			}
			return o.change(cmd, a, store.Rule{Kind: args[0], Name: args[1], CountsAs: args[2]})
		},
	}
	o.register(cmd)
	return cmd
}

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
		ValidArgsFunction: a.completeKindThenNames(store.Kinds(), -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) < 2 {
				return o.list(cmd.Context(), a, args, false)
			}
			var rules []store.Rule
			for _, name := range args[1:] {
				rules = append(rules, store.Rule{Kind: args[0], Name: name})
			}
			return o.change(cmd, a, rules...)
		},
	}
	o.register(cmd)
	return cmd
}

func (o *ruleOptions) change(cmd *cobra.Command, a *app, rules ...store.Rule) error {
	if o.output.name+o.output.path != "" {
		return usage("--format and -o are for listing the rules", "leave out NAME to list them")
	}
	var warnings []store.Problem
	var err error
	if o.remove {
		err = a.store().RemoveRules(cmd.Context(), rules...)
	} else {
		warnings, err = a.store().AddRules(cmd.Context(), rules...)
	}
	if err != nil {
		return err
	}
	a.warn(warnings...)
	for _, r := range rules {
		outcome := "now counts as " + fmt.Sprintf("%q", r.CountsAs)
		switch {
		case o.remove:
			outcome = "no longer has that rule"
		case r.CountsAs == "":
			outcome = "is now left out"
		}
		if err := a.say(fmt.Sprintf("the %s %q %s", r.Kind, r.Name, outcome)); err != nil {
			return err
		}
	}
	return nil
}

// list prints the aliases or the exclusions, of the kind in args if there is one.
func (o *ruleOptions) list(ctx context.Context, a *app, args []string, aliases bool) error {
	t, kinds := &render.Table{Columns: []string{"kind", "name"}, Empty: "Nothing is excluded."}, store.Kinds()
	if aliases {
		t.Columns, t.Empty, kinds = append(t.Columns, "counts_as"), "There is no alias.", nameKinds()
	}
	if len(args) > 0 {
		if err := checkKind(args[0], kinds); err != nil {
			return err
		}
	}
	if o.remove {
		return usage("--remove needs a KIND and a NAME", "")
	}
	return o.output.list(ctx, a, func(r *store.Reader) (*render.Table, error) {
		rules, err := r.Rules()
		var rows [][]render.Cell
		for _, rule := range rules {
			if (rule.CountsAs != "") == aliases && (len(args) == 0 || rule.Kind == args[0]) {
				rows = append(rows, []render.Cell{render.TextCell(rule.Kind), render.TextCell(rule.Name), render.TextCell(rule.CountsAs)}[:len(t.Columns)])
			}
		}
		t.Rows = render.Rows(rows)
		return t, err
	})
}
