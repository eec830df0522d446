package project

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/paths"
	"github.com/tally/tally/store"
)

// This file fits the hints about one file to its source, whose keys hold for the other files too.

// harmlessKeys change nothing in how a good file is read.
var harmlessKeys = []string{"skip-bad", "rejects"}

// keysOfPairs take NAME=VALUE, with one value for each name. A unit may have no name, and is then that of all types.
var keysOfPairs = []string{"map", "set", "default", "unit"}

// WithHintsFitted returns a problem of one of the source's files, with hints that can be followed as they stand. The
// file is the problem's own if that argument is empty. databasePath is that of this update.
//
// An answer to a question is followed by the command that gives it for this file alone. A key that the source already
// has comes with all its values. If a key could harm the source's other files, a last hint says so.
func (u *SourceUpdate) WithHintsFitted(problem store.Problem, file, databasePath string) store.Problem {
	var remedies []store.Remedy
	var keys []store.Flag
	for _, remedy := range problem.Remedies {
		if len(remedy.Flags) == 1 && option.IsAnswer(remedy.Flags[0]) {
			command := u.AnswerCommand(remedy.Flags[0], cmp.Or(file, problem.File), databasePath)
			remedies = append(remedies, remedy, store.Remedy{Before: "  for this file alone: " + command})
			continue
		}
		keys = append(keys, remedy.Flags...)
		if source := u.project.sourceNamed(cmp.Or(remedy.Source, u.Source.Name)); source != nil {
			remedy = withGivenKeys(remedy, source)
		}
		remedies = append(remedies, remedy)
	}
	problem.Remedies = append(remedies, u.cautions(keys)...)
	return problem
}

// AnswerCommand returns the update that gives an answer for one file. It has absolute paths, since it is seldom typed
// in the folder where cron ran.
func (u *SourceUpdate) AnswerCommand(answer store.Flag, file, databasePath string) string {
	flags := []store.Flag{
		answer,
		{Name: "only", Value: paths.Absolute(file)},
		{Name: "config", Value: paths.Absolute(u.project.Path)},
	}
	if databasePath != u.project.UsualDatabase() {
		flags = append(flags, store.Flag{Name: "db", Value: paths.Absolute(databasePath)})
	}
	// Another source may read another sheet of the same file.
	if len(u.project.Sources) > 1 {
		return "tally update " + store.ShellWord(u.Source.Name) + " " + store.CommandLine(flags)
	}
	return "tally update " + store.CommandLine(flags)
}

// withGivenKeys has a remedy replace each of its keys that a source already has, since TOML takes a key only once.
// A list keeps the values that the remedy does not contradict.
func withGivenKeys(remedy store.Remedy, source *SourceEntry) store.Remedy {
	var kept []store.Flag
	var places []string
	for _, given := range source.written.keys {
		added := valuesOf(remedy.Flags, given.name)
		if added == nil {
			continue
		}
		places = append(places, fmt.Sprintf("the %s on line %d", given.name, given.line))
		for _, value := range given.values {
			replacesIt := func(other string) bool { return replaces(given.name, other, value) }
			if !slices.ContainsFunc(added, replacesIt) {
				kept = append(kept, store.Flag{Name: given.name, Value: value})
			}
		}
	}
	if places != nil {
		remedy.Flags = append(kept, remedy.Flags...)
		remedy.After = strings.TrimSpace("in place of " + strings.Join(places, " and ") + " " + remedy.After)
	}
	return remedy
}

// replaces reports whether one value of a source's key leaves no room for another.
func replaces(key, value, other string) bool {
	if slices.Contains(keysOfPairs, key) {
		return strings.EqualFold(nameInPair(value), nameInPair(other))
	}
	_, isRepeatable := option.FlagsOf(&SourceEntry{}).Lookup(key).Value.(pflag.SliceValue)
	return !isRepeatable || value == other
}

// nameInPair returns the NAME of NAME=VALUE, or "" for any other text.
func nameInPair(text string) string {
	name, _, isPair := strings.Cut(text, "=")
	if !isPair {
		return ""
	}
	return strings.TrimSpace(name)
}

// cautions returns what must be known before some flags are made keys for the sake of one file.
func (u *SourceUpdate) cautions(flags []store.Flag) []store.Remedy {
	mayHarm := func(flag store.Flag) bool { return canBeKey(flag.Name) && !slices.Contains(harmlessKeys, flag.Name) }
	if len(u.Files) <= 1 || !slices.ContainsFunc(flags, mayHarm) {
		return nil
	}
	cautions := []store.Remedy{
		{Before: fmt.Sprintf("a key holds for all %d files of the source %q", len(u.Files), u.Source.Name)},
		{Before: "  if only this file needs it, export it again like the others, or move it to a source of its own"},
	}
	if valuesOf(flags, "map") != nil {
		either := []store.Flag{{Name: "map", Value: "FIELD=THIS|OTHER"}}
		cautions = append(cautions, store.Remedy{Before: "  if only a header differs, name both, as in", Flags: either})
	}
	return cautions
}
