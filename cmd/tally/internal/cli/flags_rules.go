package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

// ruleOptions are the flags of alias and exclude.
type ruleOptions struct {
	output outputOptions
	remove bool
	// aliases is set for alias, and not for exclude.
	aliases bool
}

func (o *ruleOptions) register(cmd *cobra.Command) {
	o.output.register(cmd)
	cmd.Flags().BoolVar(&o.remove, "remove", false, "take the rule for NAME back")
}

// change adds rules, or takes them back.
func (o *ruleOptions) change(ctx context.Context, a *app, rules ...store.Rule) error {
	if o.output.formatName != "" || o.output.path != "" {
		return usage("--format and -o are for listing the rules", "leave out NAME to list them")
	}
	var warnings []store.Problem
	var err error
	if o.remove {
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
func (o *ruleOptions) list(ctx context.Context, a *app, args []string) error {
	t := &render.Table{Columns: []string{"kind", "name"}, Empty: "Nothing is excluded."}
	kinds := store.Kinds()
	if o.aliases {
		t = &render.Table{Columns: []string{"kind", "name", "counts_as"}, Empty: "There is no alias."}
		kinds = nameKinds()
	}
	if len(args) > 0 {
		if err := checkKind(args[0], kinds); err != nil {
			return err
		}
		kinds = args
	}
	if o.remove {
		return usage("--remove needs a KIND and a NAME", "")
	}
	return o.output.list(ctx, a, func(r *store.Reader) (*render.Table, error) {
		rules, err := readRules(r, o.aliases, kinds...)
		var rows [][]render.Cell
		for _, rule := range rules {
			row := []render.Cell{render.TextCell(rule.Kind), render.TextCell(rule.Name)}
			if o.aliases {
				row = append(row, render.TextCell(rule.CountsAs))
			}
			rows = append(rows, row)
		}
		t.Rows = render.Rows(rows)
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
