package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/config"
)

// notKeys are the flags that make no sense on every run, with what to do instead.
var notKeys = map[string]string{
	"again":    "it would count rows twice; for one file, use `tally load --again`",
	"dry-run":  "use `tally update --dry-run`",
	"source":   "the key name does that",
	"output":   "the key file does that",
	"show-sql": "use `tally report --show-sql`",
}

// keysOf returns the keys of a table in tally.toml: its own, followed by a command's flags except notKeys.
func keysOf(cmd *cobra.Command, own *pflag.FlagSet) *pflag.FlagSet {
	own.SortFlags = false
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if notKeys[flag.Name] == "" {
			own.AddFlag(flag)
		}
	})
	return own
}

// setKeys gives each key's value to the flag of its name.
func setKeys(flags *pflag.FlagSet, table config.Table) error {
	for _, key := range table.Keys {
		flag := flags.Lookup(key.Name)
		if flag == nil {
			return unknownKey(flags, table.Kind, key)
		}
		if err := setKey(flags, flag, key); err != nil {
			return err
		}
	}
	return nil
}

func setKey(flags *pflag.FlagSet, flag *pflag.Flag, key config.Key) error {
	fault := func(cause, hint string) error {
		return &config.Error{Line: key.Line, Cause: key.Name + " " + cause, Hint: hint}
	}
	_, meaning := pflag.UnquoteUsage(flag)
	isSwitch := flag.Value.Type() == "bool"
	_, isRepeatable := flag.Value.(pflag.SliceValue)
	switch {
	case isSwitch && !key.IsSwitch:
		return fault("takes true or false", "write it without quotes")
	case !isSwitch && key.IsSwitch:
		return fault("does not take true or false", meaning)
	case key.IsList && !isRepeatable:
		return fault("takes one value, and not a list", "")
	}
	for _, value := range key.Values {
		if flags.Set(key.Name, value) != nil {
			return fault(fmt.Sprintf("does not take %q", value), meaning)
		}
	}
	return nil
}

func unknownKey(flags *pflag.FlagSet, kind string, key config.Key) error {
	return &config.Error{
		Line:  key.Line,
		Cause: fmt.Sprintf("[[%s]] has no key %q", kind, key.Name),
		Hint:  cmp.Or(notKeys[key.Name], "the nearest is "+nearestFlag(flags, key.Name)),
	}
}

func nearestFlag(flags *pflag.FlagSet, name string) (nearest string) {
	least := math.MaxInt
	flags.VisitAll(func(flag *pflag.Flag) {
		if distance := levenshtein.ComputeDistance(strings.ToLower(name), flag.Name); distance < least {
			least, nearest = distance, flag.Name
		}
	})
	return nearest
}

// requireKeys fails unless a table has each of some keys, with a value.
func requireKeys(table config.Table, names ...string) error {
	for _, name := range names {
		if strings.TrimSpace(strings.Join(table.Key(name).Values, "")) == "" {
			return &config.Error{
				Line:  table.LineOf(name),
				Cause: fmt.Sprintf("[[%s]] needs %s", table.Kind, name),
				Hint:  "each has the keys " + strings.Join(names, ", "),
			}
		}
	}
	return nil
}

// checkPaths refuses a path in which a backslash has been read as the start of an escape, such as \t.
func checkPaths(table config.Table, names ...string) error {
	for _, key := range table.Keys {
		if slices.Contains(names, key.Name) && strings.ContainsFunc(strings.Join(key.Values, ""), unicode.IsControl) {
			return &config.Error{
				Line:  key.Line,
				Cause: key.Name + " holds a control character, as a backslash before a letter makes",
				Hint:  config.BackslashHint,
			}
		}
	}
	return nil
}
