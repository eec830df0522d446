package project

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/paths"
	"github.com/tally/tally/cmd/tally/internal/project/pattern"
	"github.com/tally/tally/store"
)

// SourceEntry is a [[source]] of tally.toml. Its keys are these, and the flags of load.
type SourceEntry struct {
	Name    string     `flag:"name" help:"the source's «name», in status and for telling its rows from another source's"`
	Table   string     `flag:"table" help:"the «table» that its files go into"`
	Files   []string   `flag:"files" help:"a «path», which may hold *, **, {kiosk}, {runner}, {type} and {date}"`
	Expect  option.Age `flag:"expect" help:"stale once the last date is more than this «age» back, such as 2d or 1w"`
	Retired []string   `flag:"retired" help:"a kiosk or runner, by «name», that is never stale"`
	// Load has its RejectsFile from the current folder.
	Load option.Load

	written entry
	// patterns are Files, from the current folder.
	patterns []pattern.Pattern
}

// newSourceEntry reads and checks a source. Its paths start from folder.
func newSourceEntry(written entry, folder string) (*SourceEntry, error) {
	s := &SourceEntry{written: written}
	if err := setKeys(option.FlagsOf(s), written, "name", "table", "files"); err != nil {
		return nil, err
	}
	s.Load.Source = s.Name
	if s.Load.RejectsFile != "" {
		s.Load.RejectsFile = paths.InFolder(folder, s.Load.RejectsFile)
	}
	if err := s.Load.ResolveMode(); err != nil {
		return nil, err
	}
	if err := store.CheckOptions(s.Table, s.Load.LoadOptions, store.Source{}); err != nil {
		return nil, err
	}
	for _, path := range s.Files {
		p := pattern.ForInput(folder, path)
		if err := s.checkPlaceholders(path, p); err != nil {
			return nil, err
		}
		s.patterns = append(s.patterns, p)
	}
	return s, nil
}

// checkPlaceholders fails if a path has a word in braces that is no field of the table, or one that another key
// fills. The name of a file that exists may hold anything.
func (s *SourceEntry) checkPlaceholders(path string, p pattern.Pattern) error {
	if _, err := os.Lstat(p.Root()); p.IsPlain() && err == nil {
		return nil
	}
	for _, word := range pattern.Braced(path) {
		if !slices.Contains(pattern.Placeholders, word) {
			cause := fmt.Sprintf("has {%s}, which is not one of {%s}", word, strings.Join(pattern.Placeholders, "}, {"))
			return option.Bad("files", cause, "")
		}
		// A date is a good value for every placeholder.
		sample := pattern.Match{Values: map[string]string{word: "2000-01-01"}}
		if err := store.CheckOptions(s.Table, s.Load.LoadOptions, sample.Input()); err != nil {
			cause := fmt.Sprintf("has {%s}, but %s has no such field, or set or map gives it already", word, s.Table)
			return option.Bad("files", cause, "")
		}
	}
	return nil
}

// find returns the source's files, except those to skip, and the folders that could not be read.
func (s *SourceEntry) find(skips func(path string) bool) (files []store.Source, unread []pattern.Unread) {
	for _, p := range s.patterns {
		matches, failures := p.Find()
		for _, match := range matches {
			if !skips(match.Path) {
				files = append(files, match.Input())
			}
		}
		unread = append(unread, failures...)
	}
	return files, unread
}
