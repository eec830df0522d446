package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// offeredValues holds the values that a shell offers for some flags.
var offeredValues = map[string][]string{
	"input":         option.Choices["input"],
	"format":        option.Choices["format"],
	"by":            option.Choices["by"],
	"rollup":        option.Choices["rollup"],
	"period":        append(store.Periods(), "last-7-days", "last-30-days"),
	"compare":       append([]string{"previous", "year-ago"}, store.Periods()...),
	"date-order":    {"dmy", "mdy"},
	"unit":          {"m", "km", "mi", "yd"},
	"duration-unit": {"ms", "s", "min", "h"},
	"distance-unit": {"km", "mi", "m"},
}

// These say whether a shell offers files too.
const (
	andFiles = cobra.ShellCompDirectiveDefault
	noFiles  = cobra.ShellCompDirectiveNoFileComp
)

// addCompletions has a shell offer the values of those flags that can be known. It offers files as arguments only if
// the command asks for them.
func addCompletions(a *app, cmd *cobra.Command) {
	if cmd.ValidArgsFunction == nil {
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if complete := completionOfFlag(a, flag.Name); complete != nil {
			// This fails only for a flag that is unknown, or registered twice.
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete)
		}
	})
}

// completionOfFlag returns nil for a flag whose values cannot be known.
func completionOfFlag(a *app, name string) cobra.CompletionFunc {
	if values := offeredValues[name]; values != nil {
		return cobra.FixedCompletions(values, noFiles)
	}
	if !slices.Contains(nameKinds, name) {
		return nil
	}
	return func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		if category, isCategory := strings.CutPrefix(typed, categoryMark); isCategory {
			return withPrefix(categoryMark, offeredCategories(a, cmd, name, category)), noFiles
		}
		return offeredNames(a, cmd, name, typed), noFiles
	}
}

// completeThenFiles completes the first argument with one of some words, and the others with files.
func completeThenFiles(words []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return words, noFiles
		}
		return nil, andFiles
	}
}

// completeKindThenNames completes a kind, and after it up to so many names of that kind.
func completeKindThenNames(a *app, kinds []string, mostNames int) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		switch {
		case len(args) == 0:
			return kinds, noFiles
		case len(args) > mostNames:
			return nil, noFiles
		}
		return offeredNames(a, cmd, args[0], typed), noFiles
	}
}

// offeredNames returns the names of a kind that start with what was typed, in order.
func offeredNames(a *app, cmd *cobra.Command, kind, typed string) []string {
	return offer(a, cmd, typed, func(r *store.Reader) ([]string, error) { return namesFor(cmd, r, kind) })
}

// offeredCategories returns the categories of a kind that start with what was typed, in order.
func offeredCategories(a *app, cmd *cobra.Command, kind, typed string) []string {
	return offer(a, cmd, typed, func(r *store.Reader) (categories []string, err error) {
		names, err := r.Names(kind)
		for _, name := range names {
			categories = append(categories, name.Category)
		}
		return categories, err
	})
}

// categoryMark stands before a category in a selecting flag.
const categoryMark = "@"

func withPrefix(prefix string, words []string) (prefixed []string) {
	for _, word := range words {
		prefixed = append(prefixed, prefix+word)
	}
	return prefixed
}

// offer returns those of some names from the database that start with what was typed, in order.
func offer(a *app, cmd *cobra.Command, typed string, read func(*store.Reader) ([]string, error)) []string {
	var names []string
	// With no database there is nothing to offer, and a shell has no place for an error.
	_ = a.database().Read(cmd.Context(), func(r *store.Reader) (err error) {
		names, err = read(r)
		return err
	})
	var offered []string
	for _, name := range names {
		isSafe := name != "" && name == show.Visible(name)
		if isSafe && strings.HasPrefix(strings.ToLower(name), strings.ToLower(typed)) {
			offered = append(offered, name)
		}
	}
	slices.Sort(offered)
	return slices.Compact(offered)
}

// namesFor returns the names of a kind that a command can take: with --remove those that have its sort of rule, and
// otherwise those that were loaded and the targets of aliases.
func namesFor(cmd *cobra.Command, r *store.Reader, kind string) ([]string, error) {
	if cmd.Flags().Changed("remove") {
		return removableNames(cmd.Name(), r, kind)
	}
	var names []string
	loaded, err := r.Names(kind)
	for _, name := range loaded {
		names = append(names, name.Name, name.CountsAs)
	}
	return names, err
}

// removableNames returns the names of a kind that a command takes with --remove.
func removableNames(command string, r *store.Reader, kind string) (names []string, err error) {
	isWanted := isExclusion
	switch command {
	case "forget":
		// Only digests are kept of the forgotten names.
		return nil, nil
	case "category":
		rules, err := readCategoryRules(r, []string{kind})
		for _, rule := range rules {
			names = append(names, rule.Name)
		}
		return names, err
	case "alias":
		isWanted = isAlias
	}
	rules, err := readRules(r, isWanted, []string{kind})
	for _, rule := range rules {
		names = append(names, rule.Name)
	}
	return names, err
}
