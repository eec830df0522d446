package project

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/store"
)

// insteadOfKey holds the flags that tally.toml does not take as keys, and says for each what to do instead.
var insteadOfKey = map[string]string{
	"again":    "it would count rows twice; for one file, use `tally load --again`",
	"dry-run":  "use `tally update --dry-run`",
	"source":   "the key name does that",
	"output":   "the key file does that",
	"show-sql": "use `tally report --show-sql`",
}

// renamedFlags holds the key for each flag whose work is done under another name.
var renamedFlags = map[string]string{"source": "name", "output": "file"}

// pathKeys are the keys whose values are paths.
var pathKeys = []string{"files", "rejects", "file", "report", "reports"}

func canBeKey(flag string) bool { return insteadOfKey[flag] == "" }

// keyNameOf returns the key that does the work of a flag.
func keyNameOf(flag string) string { return cmp.Or(renamedFlags[flag], flag) }

// AsKeys words flags as the keys of tally.toml, for a message. One that has no key stays as it is typed.
func AsKeys(flags []store.Flag) string {
	declared := option.FlagsOf(&option.Load{}, &option.Report{})
	var words []string
	for _, flag := range flags {
		name := keyNameOf(flag.Name)
		declaration := declared.Lookup(flag.Name)
		switch {
		case !canBeKey(name):
			words = append(words, flag.String())
		case declaration != nil && option.IsSwitch(declaration):
			words = append(words, name+" = "+cmp.Or(flag.Value, "true"))
		case flag.Value == "":
			words = append(words, name)
		default:
			// A key stands only once in an entry, so the values of a repeated flag make a list.
			line := key{name: name, values: valuesOf(flags, flag.Name)}.String()
			if !slices.Contains(words, line) {
				words = append(words, line)
			}
		}
	}
	return strings.Join(words, " and ")
}

func valuesOf(flags []store.Flag, name string) []string {
	var values []string
	for _, flag := range flags {
		if flag.Name == name {
			values = append(values, flag.Value)
		}
	}
	return values
}

// setKeys gives each key's value to the flag of its name. The entry must have the required keys.
func setKeys(flags *pflag.FlagSet, e entry, required ...string) error {
	for _, k := range e.keys {
		if flags.Lookup(k.name) == nil || !canBeKey(k.name) {
			hint := cmp.Or(insteadOfKey[k.name], "the nearest is "+nearestKey(flags, k.name))
			return badLine(k.line, fmt.Sprintf("[[%s]] has no key %q", e.kind, k.name), hint)
		}
		if err := setKey(flags, k); err != nil {
			return err
		}
	}
	for _, name := range required {
		if strings.TrimSpace(strings.Join(e.key(name).values, "")) == "" {
			cause := fmt.Sprintf("[[%s]] needs %s", e.kind, name)
			return badLine(e.lineOf(name), cause, "each has the keys "+strings.Join(required, ", "))
		}
	}
	return nil
}

func setKey(flags *pflag.FlagSet, k key) error {
	flag := flags.Lookup(k.name)
	_, meaning := pflag.UnquoteUsage(flag)
	_, isRepeatable := flag.Value.(pflag.SliceValue)
	hasControl := strings.ContainsFunc(strings.Join(k.values, ""), unicode.IsControl)
	switch {
	case option.IsSwitch(flag) && !k.isSwitch:
		return badLine(k.line, k.name+" takes true or false", "write it without quotes")
	case !option.IsSwitch(flag) && k.isSwitch:
		return badLine(k.line, k.name+" does not take true or false", meaning)
	case len(k.values) != 1 && !isRepeatable:
		return badLine(k.line, k.name+" takes one value, and not a list", "")
	case hasControl && slices.Contains(pathKeys, k.name):
		return badLine(k.line, k.name+" holds a control character, as a backslash before a letter makes", backslashHint)
	}
	for _, value := range k.values {
		if err := flags.Set(k.name, value); err != nil {
			return badLine(k.line, fmt.Sprintf("%s does not take %q", k.name, value), meaning)
		}
	}
	return nil
}

// badLine returns an error to which Project.locate adds the file.
func badLine(line int, cause, hint string) error {
	return badOption(store.Problem{Line: line, Cause: cause, Hint: hint})
}

// nearestKey returns the key that is spelt most like a name.
func nearestKey(flags *pflag.FlagSet, name string) string {
	var nearest string
	leastDistance := math.MaxInt
	flags.VisitAll(func(flag *pflag.Flag) {
		distance := levenshtein.ComputeDistance(strings.ToLower(name), flag.Name)
		if distance < leastDistance && canBeKey(flag.Name) {
			nearest = flag.Name
			leastDistance = distance
		}
	})
	return nearest
}

// hasStrayBackslash reports whether a path was written for Windows, and this is another system.
func hasStrayBackslash(path string) bool {
	return runtime.GOOS != "windows" && strings.Contains(path, `\`)
}
