package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/config"
	"github.com/tally/tally/cmd/tally/internal/pattern"
	"github.com/tally/tally/store"
)

// source is a [[source]] of tally.toml.
type source struct {
	table config.Table
	keys  *pflag.FlagSet

	name, tableName string
	files, retired  []string
	expect          age
	load            loadOptions
}

// sourceKeys returns the keys of a source: its own, and the flags of load.
func sourceKeys(s *source) *pflag.FlagSet {
	own, load := pflag.NewFlagSet("", pflag.ContinueOnError), &cobra.Command{}
	own.StringVar(&s.name, "name", "", "the source's `name`, in status and for telling its rows from another source's")
	own.StringVar(&s.tableName, "table", "", "the `table` that its files go into: "+strings.Join(store.Tables(), ", "))
	own.StringArrayVar(&s.files, "files", nil, "a `path`, which may hold *, **, {"+strings.Join(pattern.Places, "}, {")+"}; repeatable")
	own.Var(&s.expect, "expect", "stale once the last date is more than this `age` back, such as 2d or 1w")
	own.StringArrayVar(&s.retired, "retired", nil, "a kiosk or runner, by `name`, that is never stale; repeatable")
	s.load.register(load)
	return keysOf(load, own)
}

func newSource(table config.Table, folder string) (*source, error) {
	s := &source{table: table}
	s.keys = sourceKeys(s)
	if err := setKeys(s.keys, table); err != nil {
		return nil, err
	}
	if err := requireKeys(table, "name", "table", "files"); err != nil {
		return nil, err
	}
	if err := checkPaths(table, "files", "rejects"); err != nil {
		return nil, err
	}
	s.load.Source = s.name
	if s.load.rejects != "" {
		s.load.rejects = inFolder(folder, s.load.rejects)
	}
	if s.load.resolveMode() != nil {
		line := max(lineOf(table, "refresh"), lineOf(table, "merge"), lineOf(table, "replace"))
		return nil, &config.Error{Line: line, Cause: "only one of refresh, merge and replace can be true"}
	}
	if err := s.load.Check(s.tableName, store.Source{}); err != nil {
		return nil, atItsKey(err, table, "table", s.keys)
	}
	for _, path := range s.files {
		if err := s.checkPlaces(path, patternOf(folder, path)); err != nil {
			return nil, &config.Error{Line: lineOf(table, "files"), Cause: fmt.Sprintf("files: %s", err)}
		}
	}
	return s, nil
}

// checkPlaces fails if a path's places are not fields that the source leaves open.
func (s *source) checkPlaces(path string, p pattern.Pattern) error {
	if _, err := os.Lstat(p.Root()); p.IsPlain() && err == nil {
		return nil
	}
	if err := pattern.CheckBraces(path); err != nil {
		return err
	}
	for _, place := range p.Places() {
		if s.load.Check(s.tableName, sourceOf(pattern.Match{Values: map[string]string{place: "2000-01-01"}})) != nil {
			return fmt.Errorf("{%s} does not fit: %s has no such field, or set or map gives it already", place, s.tableName)
		}
	}
	return nil
}

// checkPaths refuses a path in which a backslash has been read as the start of an escape, such as \t.
func checkPaths(table config.Table, names ...string) error {
	for _, key := range table.Keys {
		if slices.Contains(names, key.Name) && strings.ContainsFunc(strings.Join(key.Values, ""), unicode.IsControl) {
			return &config.Error{Line: key.Line, Cause: key.Name + " holds a control character, as a backslash before a letter makes", Hint: config.BackslashHint}
		}
	}
	return nil
}

// hasStrayBackslash reports whether a path was written for Windows, and this is not.
func hasStrayBackslash(path string) bool {
	return runtime.GOOS != "windows" && strings.Contains(path, `\`)
}

// find returns the source's files, but for those that isOurs says tally has made. The errors are of folders that could not be read.
func (s *source) find(folder string, isOurs func(path string) bool) (files []store.Source, errs []error) {
	for _, path := range s.files {
		matches, failures := patternOf(folder, path).Find()
		for _, m := range matches {
			if !isOurs(m.Path) {
				files = append(files, sourceOf(m))
			}
		}
		errs = append(errs, failures...)
	}
	return files, errs
}

// age is a number of days, as a flag.
type age struct {
	days  int
	isSet bool
}

func (a *age) Set(text string) error {
	step := map[string]int{"d": 1, "w": 7}[text[max(len(text)-1, 0):]]
	n, err := strconv.ParseUint(text[:max(len(text)-1, 0)], 10, 14)
	if err != nil || step == 0 {
		return errors.New("give a number of days or weeks, such as 2d or 1w")
	}
	*a = age{int(n) * step, true}
	return nil
}

func (a *age) String() string {
	if !a.isSet {
		return ""
	}
	return fmt.Sprintf("%dd", a.days)
}

func (*age) Type() string { return "age" }
