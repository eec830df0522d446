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

	"github.com/tally/tally/cmd/tally/internal/project/config"
	"github.com/tally/tally/store"
)

// projectOptions say where tally.toml is.
type projectOptions struct {
	Config string `flag:"config" help:"the «path» of tally.toml; the database is tally.db beside it, unless --db or $TALLY_DB names another"`
}

// project is a tally.toml.
type project struct {
	// path is the file's, and folder what the paths in it start from.
	path, folder string
	// text is nil if there is no such file.
	text []byte

	sources []*source
	// outputs are only checked by an update.
	outputs []config.Table
}

// readProject reads tally.toml, and checks its sources. A file that is not there is an empty
// project. From then on the database is the one beside the file, unless --db or $TALLY_DB names another.
func (o *projectOptions) readProject(a *app) (*project, error) {
	p := &project{path: cmp.Or(o.Config, "tally.toml")}
	if info, err := os.Stat(p.path); err == nil && info.IsDir() {
		p.path = filepath.Join(p.path, "tally.toml")
	}
	p.folder = filepath.Dir(p.path)
	a.DB = cmp.Or(a.DB, a.Getenv("TALLY_DB"), p.usualDatabase())
	text, err := a.readFile(p.path)
	if errors.Is(err, fs.ErrNotExist) {
		return p, nil
	}
	if err != nil {
		return nil, err
	}
	p.text = text
	return p, p.parse()
}

func (p *project) usualDatabase() string { return filepath.Join(p.folder, "tally.db") }

func (p *project) parse() error {
	tables, fault := config.Parse(p.text, "source", "output")
	if fault != nil {
		return p.fault(fault.Line, fault.Cause, fault.Hint)
	}
	for _, table := range tables {
		if table.Kind == "output" {
			p.outputs = append(p.outputs, table)
			continue
		}
		s, err := newSource(table, p.folder)
		if err != nil {
			return p.located(err, table, "table")
		}
		if other := p.source(s.Name); other != nil {
			return p.fault(table.LineOf("name"), fmt.Sprintf("the source on line %d is named %q too", other.toml.Line, other.Name), "")
		}
		p.sources = append(p.sources, s)
	}
	return nil
}

// fault returns the error for a line of the file.
func (p *project) fault(line int, cause, hint string) error {
	return fail(store.ErrBadOption, store.Problem{File: p.path, Line: line, Cause: cause, Hint: hint})
}

// located turns the refusal of a table into a fault at the key that it is about, or else at the key usual.
func (p *project) located(err error, table config.Table, usual string) error {
	refusal := problemsOf(err)[0]
	line := cmp.Or(refusal.Line, table.Key(keyName(refusal.Flag.Name)).Line, table.LineOf(usual))
	return p.fault(line, refusal.Worded(asKeys), strings.Join(refusal.Hints(asKeys), "\n"))
}

// missing is the error for a project that must have a file, and has none.
func (p *project) missing() error {
	hint := "`tally load TABLE FILE --save NAME` starts one; --config names another"
	return fail(store.ErrBadOption, store.Problem{File: absolute(p.path), Cause: "no such file", Hint: hint})
}

// source returns the source of a name, in any letter case and spacing, or nil.
func (p *project) source(name string) *source {
	for _, s := range p.sources {
		if slices.EqualFunc(strings.Fields(s.Name), strings.Fields(name), strings.EqualFold) {
			return s
		}
	}
	return nil
}

func (p *project) sourceNames() (names []string) {
	for _, s := range p.sources {
		names = append(names, s.Name)
	}
	return names
}

// relative returns paths as tally.toml holds them: from its folder, unless they are absolute and outside it.
func (p *project) relative(paths ...string) (moved []string) {
	for _, path := range paths {
		relative := fromFolder(p.folder, path)
		if filepath.IsAbs(path) && !filepath.IsLocal(relative) {
			relative = filepath.Clean(path)
		}
		moved = append(moved, filepath.ToSlash(relative))
	}
	return moved
}

// watches returns what is expected of each source. usual is for a log that has no expect of its own.
func (p *project) watches(usual age) (watches []store.Watch) {
	for _, s := range p.sources {
		expect := s.Expect
		if !expect.isSet && isLog(s.Table) {
			expect = usual
		}
		watches = append(watches, store.Watch{
			Source: s.Name, Table: s.Table, Folder: p.folder,
			Expects: expect.isSet, Days: expect.days, Retired: s.Retired,
		})
	}
	return watches
}
