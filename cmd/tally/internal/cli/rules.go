package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/store"
)

// ruleFlags are the flags of alias, exclude and category. Each takes a KIND and a NAME, and without a NAME lists its
// rules.
type ruleFlags struct {
	Output option.Output
	Remove bool `flag:"remove" help:"take the rule for NAME back"`
}

func hasName(args []string) bool { return len(args) >= 2 }

// check fails if the flags are for changing a rule and the arguments for listing, or the reverse.
func (f ruleFlags) check(args []string) error {
	if f.Remove && !hasName(args) {
		return option.Bad("remove", "needs a KIND and a NAME", "")
	}
	if hasName(args) && f.Output != (option.Output{}) {
		return option.Usage("--format and -o are for listing the rules", "leave out NAME to list them")
	}
	return nil
}

func isAlias(rule store.Rule) bool     { return rule.CountsAs != "" }
func isExclusion(rule store.Rule) bool { return !isAlias(rule) }

func addRules(ctx context.Context, a *app, rules ...store.Rule) error {
	warnings, err := a.database().AddRules(ctx, rules...)
	if err != nil {
		return err
	}
	a.printer.warn(warnings...)
	var lines []string
	for _, rule := range rules {
		outcome := "is now left out"
		if isAlias(rule) {
			outcome = fmt.Sprintf("now counts as %q", rule.CountsAs)
		}
		lines = append(lines, fmt.Sprintf("the %s %q %s", rule.Kind, rule.Name, outcome))
	}
	return a.printer.say(lines...)
}

func removeRules(ctx context.Context, a *app, rules ...store.Rule) error {
	if err := a.database().RemoveRules(ctx, rules...); err != nil {
		return err
	}
	var lines []string
	for _, rule := range rules {
		lines = append(lines, ruleRemoved(rule.Kind, rule.Name))
	}
	return a.printer.say(lines...)
}

func ruleRemoved(kind, name string) string {
	return fmt.Sprintf("the %s %q no longer has that rule", kind, name)
}

// kindsToList returns the kind in args, which must be one of kinds, or with no argument all of them.
func kindsToList(args, kinds []string) ([]string, error) {
	if len(args) == 0 {
		return kinds, nil
	}
	return args, checkKind(args[0], kinds)
}

// readRules returns the wanted rules of some kinds.
func readRules(r *store.Reader, isWanted func(store.Rule) bool, kinds []string) ([]store.Rule, error) {
	rules, err := r.Rules()
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(rules, func(rule store.Rule) bool {
		return !isWanted(rule) || !slices.Contains(kinds, rule.Kind)
	}), nil
}
