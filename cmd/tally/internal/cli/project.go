package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/config"
	"github.com/tally/tally/store"
)

// project is a tally.toml.
type project struct {
	// path is the file's, and folder what the paths in it start from.
	path, folder string
	exists       bool
	text         []byte

	sources []*source
	outputs []*output
}

func registerConfig(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "config", "", "the `path` of tally.toml; the database is tally.db beside it, unless --db or $TALLY_DB names another")
}

// readProject reads the tally.toml at a path, or in the current folder, and checks
// its sources. A file that is not there is an empty project. From then on the
// database is the one beside the file, unless --db or $TALLY_DB names another.
func (a *app) readProject(path string) (*project, error) {
	p := &project{path: cmp.Or(path, "tally.toml")}
	if info, err := os.Stat(p.path); err == nil && info.IsDir() {
		p.path = filepath.Join(p.path, "tally.toml")
	}
	p.folder = filepath.Dir(p.path)
	a.db = cmp.Or(a.db, a.Getenv("TALLY_DB"), filepath.Join(p.folder, "tally.db"))
	if a.store().Owns(p.path) {
		return nil, usage(p.path+" is the database itself", "")
	}
	text, err := os.ReadFile(p.path)
	if errors.Is(err, fs.ErrNotExist) {
		return p, nil
	}
	if err != nil {
		return nil, fileError(p.path, err, "")
	}
	p.exists, p.text = true, text
	return p, p.located(p.parse())
}

func (p *project) parse() error {
	tables, err := config.Parse(p.text, "source", "output")
	if err != nil {
		return err
	}
	for _, table := range tables {
		if table.Kind == "output" {
			p.outputs = append(p.outputs, &output{toml: table})
			continue
		}
		s, err := newSource(table, p.folder)
		if err != nil {
			return err
		}
		if other := p.source(s.name); other != nil {
			return &config.Error{Line: table.LineOf("name"), Cause: fmt.Sprintf("the source on line %d is named %q too", other.toml.Line, other.name)}
		}
		p.sources = append(p.sources, s)
	}
	return nil
}

// located turns a *config.Error into a usage error that names the file. It returns any other error as it is.
func (p *project) located(err error) error {
	if fault, ok := errors.AsType[*config.Error](err); ok {
		return newError(store.ErrBadOption, store.Problem{File: p.path, Line: fault.Line, Cause: fault.Cause, Hint: fault.Hint})
	}
	return err
}

// missing is the error for a project that must have a file, and has none.
func (p *project) missing() error {
	return newError(store.ErrBadOption, store.Problem{
		File:  absolute(p.path),
		Cause: "no such file",
		Hint:  "`tally load TABLE FILE --save NAME` starts one; --config names another",
	})
}

// source returns the source of a name, in any letter case and spacing, or nil.
func (p *project) source(name string) *source {
	i := slices.IndexFunc(p.sources, func(s *source) bool { return strings.EqualFold(singleSpaced(s.name), singleSpaced(name)) })
	if i < 0 {
		return nil
	}
	return p.sources[i]
}

func singleSpaced(name string) string { return strings.Join(strings.Fields(name), " ") }

// named returns the sources of some names, in the file's order, or all if there are no names.
func (p *project) named(names []string) ([]*source, error) {
	if len(names) == 0 {
		return p.sources, nil
	}
	wanted := map[*source]bool{}
	for _, name := range names {
		s := p.source(name)
		if s == nil {
			return nil, usage(fmt.Sprintf("%s has no source named %q", p.path, name), "its sources are "+strings.Join(p.sourceNames(), ", "))
		}
		wanted[s] = true
	}
	return slices.DeleteFunc(slices.Clone(p.sources), func(s *source) bool { return !wanted[s] }), nil
}

func (p *project) sourceNames() (names []string) {
	for _, s := range p.sources {
		names = append(names, s.name)
	}
	return names
}

// watches returns what is expected of each source. usual is for a log that has no expect of its own.
func (p *project) watches(usual age) (watches []store.Watch) {
	for _, s := range p.sources {
		expect := s.expect
		if !expect.isSet && isLog(s.table) {
			expect = usual
		}
		watches = append(watches, store.Watch{
			Source: s.name, Table: s.table, Folder: p.folder,
			Expects: expect.isSet, Days: expect.days, Retired: s.retired,
		})
	}
	return watches
}
