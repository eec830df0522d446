package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/config"
	"github.com/tally/tally/cmd/tally/internal/pattern"
	"github.com/tally/tally/store"
)

// source is a [[source]] of tally.toml.
type source struct {
	toml config.Table
	keys *pflag.FlagSet

	name, table    string
	files, retired []string
	expect         age
	load           loadOptions
}

// sourceKeys returns the keys of a source: its own, and the flags of load.
func sourceKeys(s *source) *pflag.FlagSet {
	own := pflag.NewFlagSet("", pflag.ContinueOnError)
	own.StringVar(&s.name, "name", "", "the source's `name`, in status and for telling its rows from another source's")
	own.StringVar(&s.table, "table", "", "the `table` that its files go into: "+strings.Join(store.Tables(), ", "))
	own.StringArrayVar(&s.files, "files", nil, "a `path`, which may hold *, **, {"+strings.Join(pattern.Places, "}, {")+"}; repeatable")
	own.Var(&s.expect, "expect", "stale once the last date is more than this `age` back, such as 2d or 1w")
	own.StringArrayVar(&s.retired, "retired", nil, "a kiosk or runner, by `name`, that is never stale; repeatable")
	load := &cobra.Command{}
	s.load.register(load)
	return keysOf(load, own)
}

// newSource reads and checks a source. Its paths start from folder.
func newSource(toml config.Table, folder string) (*source, error) {
	s := &source{toml: toml}
	s.keys = sourceKeys(s)
	if err := setKeys(s.keys, toml); err != nil {
		return nil, err
	}
	if err := requireKeys(toml, "name", "table", "files"); err != nil {
		return nil, err
	}
	if err := checkPaths(toml, "files", "rejects"); err != nil {
		return nil, err
	}
	s.load.Source = s.name
	if s.load.rejects != "" {
		s.load.rejects = inFolder(folder, s.load.rejects)
	}
	if s.load.resolveMode() != nil {
		line := max(toml.LineOf("refresh"), toml.LineOf("merge"), toml.LineOf("replace"))
		return nil, &config.Error{Line: line, Cause: "only one of refresh, merge and replace can be true"}
	}
	if err := store.CheckOptions(s.table, s.load.LoadOptions, store.Source{}); err != nil {
		return nil, atItsKey(err, toml, "table", s.keys)
	}
	for _, path := range s.files {
		if err := s.checkPlaces(path, patternOf(folder, path)); err != nil {
			return nil, &config.Error{Line: toml.LineOf("files"), Cause: fmt.Sprintf("files: %s", err)}
		}
	}
	return s, nil
}

// checkPlaces fails if a path has a place, such as {kiosk}, for a field that the table lacks or that another key fills.
func (s *source) checkPlaces(path string, p pattern.Pattern) error {
	if _, err := os.Lstat(p.Root()); p.IsPlain() && err == nil {
		return nil
	}
	if err := pattern.CheckBraces(path); err != nil {
		return err
	}
	for _, place := range p.Places() {
		// A date is a good value for every place.
		sample := pattern.Match{Values: map[string]string{place: "2000-01-01"}}
		if store.CheckOptions(s.table, s.load.LoadOptions, inputOf(sample)) != nil {
			return fmt.Errorf("{%s} does not fit: %s has no such field, or set or map gives it already", place, s.table)
		}
	}
	return nil
}

// find returns the source's files, except tally's own, and an error for each folder that could not be read.
func (s *source) find(folder string, isOwn func(path string) bool) (files []store.Source, errs []error) {
	for _, path := range s.files {
		matches, failures := patternOf(folder, path).Find()
		for _, m := range matches {
			if !isOwn(m.Path) {
				files = append(files, inputOf(m))
			}
		}
		errs = append(errs, failures...)
	}
	return files, errs
}
