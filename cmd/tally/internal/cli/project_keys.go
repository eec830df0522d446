package cli

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/config"
	"github.com/tally/tally/store"
)

// The keys of tally.toml are flags. This file sets flags from keys, and words messages about flags as about keys.

// notKeys are the flags that make no sense on every run, with what to do instead.
var notKeys = map[string]string{
	"again":    "it would count rows twice; for one file, use `tally load --again`",
	"dry-run":  "use `tally update --dry-run`",
	"source":   "the key name does that",
	"output":   "the key file does that",
	"show-sql": "use `tally report --show-sql`",
}

// keysOf returns a command's flags that are keys, with some of a table's own.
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
		fault := &config.Error{Line: key.Line}
		switch kind := flag.Value.Type(); {
		case kind == "bool" && !key.IsSwitch:
			fault.Cause, fault.Hint = key.Name+" takes true or false", "write it without quotes"
		case kind != "bool" && key.IsSwitch:
			fault.Cause, fault.Hint = key.Name+" does not take true or false", flag.Usage
		case key.IsList && kind != "stringArray":
			fault.Cause = key.Name + " takes one value, and not a list"
		}
		for i := 0; i < len(key.Values) && fault.Cause == ""; i++ {
			if err := flags.Set(key.Name, key.Values[i]); err != nil {
				fault.Cause, fault.Hint = fmt.Sprintf("%s does not take %q", key.Name, key.Values[i]), strings.ReplaceAll(flag.Usage, "`", "")
			}
		}
		if fault.Cause != "" {
			return fault
		}
	}
	return nil
}

func unknownKey(flags *pflag.FlagSet, kind string, key config.Key) error {
	fault := &config.Error{Line: key.Line, Cause: fmt.Sprintf("[[%s]] has no key %q", kind, key.Name), Hint: notKeys[key.Name]}
	least := -1
	flags.VisitAll(func(flag *pflag.Flag) {
		if distance := levenshtein.ComputeDistance(strings.ToLower(key.Name), flag.Name); notKeys[key.Name] == "" && (least < 0 || distance < least) {
			least, fault.Hint = distance, "the nearest is "+flag.Name
		}
	})
	return fault
}

// requireKeys fails unless a table has each of some keys, with a value.
func requireKeys(table config.Table, names ...string) error {
	for _, name := range names {
		if !slices.ContainsFunc(table.Keys, func(key config.Key) bool {
			return key.Name == name && strings.TrimSpace(strings.Join(key.Values, "")) != ""
		}) {
			return &config.Error{Line: lineOf(table, name), Cause: fmt.Sprintf("[[%s]] needs %s", table.Kind, name), Hint: "each has the keys " + strings.Join(names, ", ")}
		}
	}
	return nil
}

// lineOf returns the line of a key, or of its table if it has no such key.
func lineOf(table config.Table, name string) int {
	for _, key := range table.Keys {
		if key.Name == name {
			return key.Line
		}
	}
	return table.Line
}

// atItsKey turns a command's refusal of its flags into a fault on the line of the key that it is about, or else of a given key.
func atItsKey(err error, table config.Table, usual string, flags *pflag.FlagSet) error {
	e, ok := errors.AsType[*store.Error](err)
	if !ok {
		return err
	}
	p, line := e.Problems[0], lineOf(table, usual)
	mentions := func(key config.Key) bool {
		return regexp.MustCompile(`--` + regexp.QuoteMeta(key.Name) + `\b`).MatchString(p.Cause)
	}
	quotes := func(key config.Key) bool {
		return slices.ContainsFunc(key.Values, func(value string) bool { return strings.Contains(p.Cause, strconv.Quote(value)) })
	}
	for _, about := range []func(config.Key) bool{quotes, mentions} {
		if i := slices.IndexFunc(table.Keys, about); i >= 0 {
			line = table.Keys[i].Line
		}
	}
	return &config.Error{Line: line, Cause: asKeys(flags, p.String()), Hint: asKeys(flags, p.Hint)}
}

// mention matches a flag with what may be its value. It also matches quoted text and commands, which are to stay as they are.
var mention = regexp.MustCompile("`[^`]*`" + `|"(?:[^"\\]|\\.)*"|(?:\B-o\b|--([a-z][a-z-]*))(?: ('[^']*'|[^\s;]*[^\s;,]|,))?`)

var plainValues = []string{".", ",", "m", "km", "mi", "yd", "dmy", "mdy", "csv", "json", "log", "xlsx", "tab", "last-month"}

// asKeys rewords the flags in a message as keys.
func asKeys(flags *pflag.FlagSet, message string) string {
	return mention.ReplaceAllStringFunc(message, func(text string) string {
		m := mention.FindStringSubmatch(text)
		name, value, flag := m[1], m[2], flags.Lookup(m[1])
		rest := strings.TrimPrefix(text, "--"+name)
		isValue := value != strings.ToLower(value) || strings.ContainsAny(value, "'=0123456789") || slices.Contains(plainValues, value)
		switch {
		case strings.HasPrefix(text, "-o"):
			return "file" + text[2:]
		case name == "replace":
			return "`tally update --replace`" + rest
		case name == "source":
			return "[[source]]" + strings.TrimPrefix(rest, " NAME")
		case flag == nil:
			return text
		case flag.Value.Type() == "bool":
			return name + " = true" + rest
		case isValue:
			return name + " = " + strconv.Quote(strings.Trim(value, "'"))
		}
		return "the key " + name + rest
	})
}

// problemsAsKeys is asKeys for each of some problems.
func problemsAsKeys(flags *pflag.FlagSet, problems []store.Problem) []store.Problem {
	reworded := slices.Clone(problems)
	for i, p := range reworded {
		reworded[i].Cause, reworded[i].Hint = asKeys(flags, p.Cause), asKeys(flags, p.Hint)
	}
	return reworded
}
