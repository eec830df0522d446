package project

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/paths"
	"github.com/tally/tally/cmd/tally/internal/project/pattern"
	"github.com/tally/tally/store"
)

// SavedLoad is a load that is to become a source.
type SavedLoad struct {
	// Name is the source's. Files are the load's arguments.
	Name, Table string
	Files       []string
	// Flags are the load's. Those that were given become keys.
	Flags *pflag.FlagSet
}

// AddedTo returns the text of a project with the source in it. It fails if that text would be refused.
func (l SavedLoad) AddedTo(p *Project) ([]byte, error) {
	if other := p.sourceNamed(l.Name); other != nil {
		cause := fmt.Sprintf("%s already has a source named %q, on line %d", p.Path, other.Name, other.written.line)
		return nil, option.Usage(cause, "choose another name, or edit that source")
	}
	source := entry{kind: sourceKind, keys: l.keys(p.Folder)}
	for _, k := range source.keys {
		if !utf8.ValidString(strings.Join(k.values, "")) {
			return nil, option.Usage("tally.toml cannot hold "+k.name+", which is not UTF-8", "")
		}
	}
	if _, err := newSourceEntry(source, p.Folder); err != nil {
		return nil, err
	}
	return appendEntry(p.text, source), nil
}

// Warnings returns a warning if the source lists several files and no pattern. The shell may have made them of a
// pattern that lacked its quotes.
func (l SavedLoad) Warnings(p *Project) []store.Problem {
	isPattern := func(file string) bool { return !pattern.ForInput("", file).IsPlain() }
	if len(l.Files) == 1 || slices.ContainsFunc(l.Files, isPattern) {
		return nil
	}
	return []store.Problem{{
		File:  p.Path,
		Cause: fmt.Sprintf("the source names just these %d files", len(l.Files)),
		Hint:  `to take in later ones, give files a pattern there, such as "tills/*.csv"`,
	}}
}

// keys returns the keys that repeat the load, for the tally.toml in a folder.
func (l SavedLoad) keys(folder string) []key {
	files := key{name: "files"}
	for _, file := range l.Files {
		files.values = append(files.values, savedPath(folder, file))
	}
	keys := []key{{name: "name", values: []string{l.Name}}, {name: "table", values: []string{l.Table}}, files}

	loadFlags := option.FlagsOf(&option.Load{})
	l.Flags.Visit(func(flag *pflag.Flag) {
		isKey := loadFlags.Lookup(flag.Name) != nil && canBeKey(flag.Name)
		// --replace is for the one load that corrects another.
		if isKey && flag.Name != "replace" {
			keys = append(keys, keyOfFlag(flag, folder))
		}
	})
	return keys
}

func keyOfFlag(flag *pflag.Flag, folder string) key {
	if list, isRepeatable := flag.Value.(pflag.SliceValue); isRepeatable {
		return key{name: flag.Name, values: list.GetSlice()}
	}
	value := flag.Value.String()
	if flag.Name == "rejects" && value != "" {
		value = savedPath(folder, value)
	}
	return key{name: flag.Name, values: []string{value}, isSwitch: option.IsSwitch(flag)}
}

// savedPath returns a path as the tally.toml in a folder holds it: from there, unless it is absolute and outside.
func savedPath(folder, path string) string {
	relative := paths.FromFolder(folder, path)
	if filepath.IsAbs(path) && !filepath.IsLocal(relative) {
		return filepath.ToSlash(filepath.Clean(path))
	}
	return filepath.ToSlash(relative)
}
