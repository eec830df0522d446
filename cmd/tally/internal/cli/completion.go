package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// offers holds the values that a shell offers for some flags.
var offers = map[string][]string{
	"input":         choices["input"],
	"format":        choices["format"],
	"by":            choices["by"],
	"period":        append(store.Periods(), "last-7-days", "last-30-days"),
	"compare":       append([]string{"previous", "year-ago"}, store.Periods()...),
	"date-order":    {"dmy", "mdy"},
	"unit":          {"m", "km", "mi", "yd"},
	"distance-unit": {"km", "mi", "m"},
}

// complete has a shell offer the values of those flags that it can know, and no files unless the command asks for them.
func (a *app) complete(cmd *cobra.Command) {
	if cmd.ValidArgsFunction == nil {
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if values := offers[flag.Name]; values != nil {
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
		} else if slices.Contains(nameKinds, flag.Name) {
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
				return a.completeName(cmd, flag.Name, typed)
			})
		}
	})
}

func completeThenFiles(first []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return first, cobra.ShellCompDirectiveNoFileComp
		}
		return nil, cobra.ShellCompDirectiveDefault
	}
}

// completeKindThenNames completes a kind, and after it up to so many names of that kind.
func (a *app) completeKindThenNames(kinds []string, most int) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		switch {
		case len(args) == 0:
			return kinds, cobra.ShellCompDirectiveNoFileComp
		case len(args) > most:
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return a.completeName(cmd, args[0], typed)
	}
}

// completeName offers the names of a kind that start with what was typed: with --remove
// those that have a rule, and otherwise those that were loaded and the targets of aliases.
func (a *app) completeName(cmd *cobra.Command, kind, typed string) (offered []string, _ cobra.ShellCompDirective) {
	offer := func(name string) {
		isSafe := name != "" && name == show.Visible(name)
		if isSafe && strings.HasPrefix(strings.ToLower(name), strings.ToLower(typed)) {
			offered = append(offered, name)
		}
	}
	// With no database there is nothing to offer, and a shell has no place for an error.
	_ = a.store().Read(cmd.Context(), func(r *store.Reader) error {
		if cmd.Flags().Changed("remove") {
			rules, err := readRules(r, cmd.Name() == "alias", kind)
			for _, rule := range rules {
				offer(rule.Name)
			}
			return err
		}
		names, err := r.Names(kind)
		for _, n := range names {
			offer(n.Name)
			offer(n.CountsAs)
		}
		return err
	})
	slices.Sort(offered)
	return slices.Compact(offered), cobra.ShellCompDirectiveNoFileComp
}
