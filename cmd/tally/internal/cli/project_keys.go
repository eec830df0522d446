package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/project/config"
	"github.com/tally/tally/store"
)

// notKeys are the flags that make no sense on every run, with what to do instead.
var notKeys = map[string]string{
	"again":    "it would count rows twice; for one file, use `tally load --again`",
	"dry-run":  "use `tally update --dry-run`",
	"source":   "the key name does that",
	"output":   "the key file does that",
	"show-sql": "use `tally report --show-sql`",
}

// keyName returns the key that does the work of a flag.
func keyName(flag string) string {
	return cmp.Or(map[string]string{"source": "name", "output": "file"}[flag], flag)
}

// asKeys words flags as the keys of tally.toml. One that has no key stays as it is typed.
func asKeys(flags []store.Flag) string {
	known := bind(flagsOf(&loadOptions{}), &reportOptions{})
	var words []string
	for _, flag := range flags {
		name, declared := keyName(flag.Name), known.Lookup(flag.Name)
		switch {
		case notKeys[name] != "":
			words = append(words, flag.String())
		case declared != nil && isSwitch(declared):
			words = append(words, name+" = "+cmp.Or(flag.Value, "true"))
		case flag.Value == "":
			words = append(words, name)
		default:
			// A key stands only once in a table, so the values of a repeated flag make a list.
			key := config.Key{Name: name}
			for _, same := range flags {
				if same.Name == flag.Name {
					key.Values = append(key.Values, same.Value)
				}
			}
			if !slices.Contains(words, key.String()) {
				words = append(words, key.String())
			}
		}
	}
	return strings.Join(words, " and ")
}

// setKeys gives each key's value to the flag of its name. The table must have the required keys.
func setKeys(flags *pflag.FlagSet, table config.Table, required ...string) error {
	for _, key := range table.Keys {
		if err := setKey(flags, table.Kind, key); err != nil {
			return err
		}
	}
	for _, name := range required {
		if strings.TrimSpace(strings.Join(table.Key(name).Values, "")) == "" {
			return badLine(table.LineOf(name), fmt.Sprintf("[[%s]] needs %s", table.Kind, name), "each has the keys "+strings.Join(required, ", "))
		}
	}
	return nil
}

func setKey(flags *pflag.FlagSet, kind string, key config.Key) error {
	flag := flags.Lookup(key.Name)
	if flag == nil || notKeys[key.Name] != "" {
		hint := cmp.Or(notKeys[key.Name], "the nearest is "+nearestKey(flags, key.Name))
		return badLine(key.Line, fmt.Sprintf("[[%s]] has no key %q", kind, key.Name), hint)
	}
	_, meaning := pflag.UnquoteUsage(flag)
	_, isRepeatable := flag.Value.(pflag.SliceValue)
	isPath := slices.Contains([]string{"files", "rejects", "file", "report", "reports"}, key.Name)
	switch {
	case isSwitch(flag) && !key.IsSwitch:
		return badLine(key.Line, key.Name+" takes true or false", "write it without quotes")
	case !isSwitch(flag) && key.IsSwitch:
		return badLine(key.Line, key.Name+" does not take true or false", meaning)
	case len(key.Values) != 1 && !isRepeatable:
		return badLine(key.Line, key.Name+" takes one value, and not a list", "")
	case isPath && strings.ContainsFunc(strings.Join(key.Values, ""), unicode.IsControl):
		return badLine(key.Line, key.Name+" holds a control character, as a backslash before a letter makes", config.BackslashHint)
	}
	for _, value := range key.Values {
		if flags.Set(key.Name, value) != nil {
			return badLine(key.Line, fmt.Sprintf("%s does not take %q", key.Name, value), meaning)
		}
	}
	return nil
}

// badLine returns an error to which project.located adds the file.
func badLine(line int, cause, hint string) error {
	return fail(store.ErrBadOption, store.Problem{Line: line, Cause: cause, Hint: hint})
}

func nearestKey(flags *pflag.FlagSet, name string) (nearest string) {
	least := math.MaxInt
	flags.VisitAll(func(flag *pflag.Flag) {
		if distance := levenshtein.ComputeDistance(strings.ToLower(name), flag.Name); distance < least && notKeys[flag.Name] == "" {
			least, nearest = distance, flag.Name
		}
	})
	return nearest
}
