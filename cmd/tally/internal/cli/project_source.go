package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/project/config"
	"github.com/tally/tally/cmd/tally/internal/project/pattern"
	"github.com/tally/tally/store"
)

// source is a [[source]] of tally.toml. Its keys are these, and the flags of load.
type source struct {
	Name    string   `flag:"name" help:"the source's «name», in status and for telling its rows from another source's"`
	Table   string   `flag:"table" help:"the «table» that its files go into"`
	Files   []string `flag:"files" help:"a «path», which may hold *, **, {kiosk}, {runner}, {type} and {date}"`
	Expect  age      `flag:"expect" help:"stale once the last date is more than this «age» back, such as 2d or 1w"`
	Retired []string `flag:"retired" help:"a kiosk or runner, by «name», that is never stale"`
	Load    loadOptions

	toml config.Table
	// patterns are Files, from the current folder.
	patterns []pattern.Pattern
}

// newSource reads and checks a source. Its paths start from folder.
func newSource(toml config.Table, folder string) (s *source, err error) {
	s = &source{toml: toml}
	keys := flagsOf(s)
	if err := setKeys(keys, toml, "name", "table", "files"); err != nil {
		return nil, err
	}
	s.Load.Source = s.Name
	if s.Load.RejectsFile != "" {
		s.Load.RejectsFile = inFolder(folder, s.Load.RejectsFile)
	}
	s.Load.Mode, err = modeOf(keys)
	if err := cmp.Or(err, store.CheckOptions(s.Table, s.Load.LoadOptions, store.Source{})); err != nil {
		return nil, err
	}
	for _, path := range s.Files {
		p := patternOf(folder, path)
		if err := s.checkPlaces(path, p); err != nil {
			return nil, err
		}
		s.patterns = append(s.patterns, p)
	}
	return s, nil
}

// checkPlaces fails if a path has a place, such as {kiosk}, for a field that the table lacks or that another key fills.
func (s *source) checkPlaces(path string, p pattern.Pattern) error {
	if _, err := os.Lstat(p.Root()); p.IsPlain() && err == nil {
		return nil
	}
	for _, place := range pattern.Braced(path) {
		if !slices.Contains(pattern.Places, place) {
			return badFlag("files", fmt.Sprintf("has {%s}, which is not one of {%s}", place, strings.Join(pattern.Places, "}, {")), "")
		}
		// A date is a good value for every place.
		sample := pattern.Match{Values: map[string]string{place: "2000-01-01"}}
		if store.CheckOptions(s.Table, s.Load.LoadOptions, inputOf(sample)) != nil {
			return badFlag("files", fmt.Sprintf("has {%s}, but %s has no such field, or set or map gives it already", place, s.Table), "")
		}
	}
	return nil
}

// find returns the source's files, except tally's own, and the folders that could not be read.
func (s *source) find(isOwn func(path string) bool) (files []store.Source, unread []pattern.Match) {
	for _, p := range s.patterns {
		matches, failures := p.Find()
		for _, m := range matches {
			if !isOwn(m.Path) {
				files = append(files, inputOf(m))
			}
		}
		unread = append(unread, failures...)
	}
	return files, unread
}
