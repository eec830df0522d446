package cli

import (
	"context"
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

// completeNames completes the flag for a kind of name.
func (a *app) completeNames(cmd *cobra.Command, kind string) {
	_ = cmd.RegisterFlagCompletionFunc(kind, func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return a.namesStarting(cmd.Context(), kind, typed), cobra.ShellCompDirectiveNoFileComp
	})
}

// completeKindThenNames completes a kind, and after it up to so many names of that kind.
func (a *app) completeKindThenNames(kinds []string, most int) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		switch {
		case len(args) == 0:
			return kinds, cobra.ShellCompDirectiveNoFileComp
		case len(args) > most:
			return nil, cobra.ShellCompDirectiveNoFileComp
		case cmd.Flags().Changed("remove"):
			return a.rulesStarting(cmd.Context(), args[0], typed, cmd.Name() == "alias"), cobra.ShellCompDirectiveNoFileComp
		}
		return a.namesStarting(cmd.Context(), args[0], typed), cobra.ShellCompDirectiveNoFileComp
	}
}

// completes reports whether a name starts with what was typed, and is safe to hand to a shell.
func completes(name, typed string) bool {
	return name == render.Visible(name) && strings.HasPrefix(strings.ToLower(name), strings.ToLower(typed))
}

// rulesStarting returns the names of a kind's aliases, or of its exclusions, that start with some text.
func (a *app) rulesStarting(ctx context.Context, kind, typed string, aliases bool) (offered []string) {
	_ = a.store().Read(ctx, func(r *store.Reader) error {
		rules, err := readRules(r, aliases, kind)
		offered = nil
		for _, rule := range rules {
			if completes(rule.Name, typed) {
				offered = append(offered, rule.Name)
			}
		}
		return err
	})
	return offered
}

// namesStarting returns the names of a kind that start with some text, the targets of aliases among them.
func (a *app) namesStarting(ctx context.Context, kind, typed string) (offered []string) {
	// With no database there is nothing to offer, and a shell has no place for an error.
	_ = a.store().Read(ctx, func(r *store.Reader) error {
		names, err := r.Names(kind)
		met := map[string]bool{"": true}
		offered = nil
		for _, n := range names {
			for _, name := range []string{n.Name, n.CountsAs} {
				if !met[name] && completes(name, typed) {
					offered = append(offered, name)
					met[name] = true
				}
			}
		}
		return err
	})
	return offered
}
