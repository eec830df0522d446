package cli

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/config"
	"github.com/tally/tally/store"
)

// The store and the commands speak of flags. This file rewords their messages
// for someone who wrote keys in tally.toml.

// atItsKey turns a refusal of some flags into a *config.Error. Its line is that of
// the key that the message names, else of one whose value it quotes, else of the key usual.
func atItsKey(err error, table config.Table, usual string, flags *pflag.FlagSet) error {
	refusal, ok := errors.AsType[*store.Error](err)
	if !ok {
		return err
	}
	p := refusal.Problems[0]
	isNamed := func(key config.Key) bool {
		return regexp.MustCompile(`--` + regexp.QuoteMeta(key.Name) + `\b`).MatchString(p.Cause)
	}
	isQuoted := func(key config.Key) bool {
		return slices.ContainsFunc(key.Values, func(value string) bool { return strings.Contains(p.Cause, strconv.Quote(value)) })
	}
	line := table.LineOf(usual)
	if i := slices.IndexFunc(table.Keys, isNamed); i >= 0 {
		line = table.Keys[i].Line
	} else if i := slices.IndexFunc(table.Keys, isQuoted); i >= 0 {
		line = table.Keys[i].Line
	}
	return &config.Error{Line: line, Cause: asKeys(flags, p.String()), Hint: asKeys(flags, p.Hint)}
}

// mention matches a flag, in group 1, and the word after it, in group 2. It also
// matches commands and quoted text, so that the flags inside them are left alone.
var mention = regexp.MustCompile("`[^`]*`" + // a command
	`|"(?:[^"\\]|\\.)*"` + // quoted text
	`|(?:\B-o\b|--([a-z][a-z-]*))` + // a flag
	`(?: ('[^']*'|[^\s;]*[^\s;,]|,))?`)

// isValue guesses whether the word after a flag is its value, or the next word of the sentence.
func isValue(word string) bool {
	plain := []string{".", ",", "m", "km", "mi", "yd", "dmy", "mdy", "csv", "json", "log", "xlsx", "tab", "last-month"}
	return word != strings.ToLower(word) || strings.ContainsAny(word, "'=0123456789") || slices.Contains(plain, word)
}

// asKeys rewords the flags in a message as keys.
func asKeys(flags *pflag.FlagSet, message string) string {
	return mention.ReplaceAllStringFunc(message, func(text string) string {
		m := mention.FindStringSubmatch(text)
		name, value := m[1], m[2]
		flag := flags.Lookup(name)
		rest := strings.TrimPrefix(text, "--"+name)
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
		case isValue(value):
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
