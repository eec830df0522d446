package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/config"
	"github.com/tally/tally/cmd/tally/internal/pattern"
	"github.com/tally/tally/store"
)

// This file keeps what an update writes apart from what it reads. The database
// remembers each file that an update has written, which is then said to be claimed.

// written is an output or a file of rejects, with the line that names it.
type written struct {
	paths pattern.Pattern
	line  int
}

func (p *project) written() (all []written) {
	for _, o := range p.outputs {
		all = append(all, written{o.paths, lineOf(o.table, "file")})
	}
	for _, s := range p.sources {
		if s.load.rejects != "" {
			all = append(all, written{pattern.New(s.load.rejects, ""), lineOf(s.table, "rejects")})
		}
	}
	return all
}

// checkWritten refuses a file that would take the place of the configuration, the database, a report or another such file.
func (p *project) checkWritten(a *app) error {
	all, needed := p.written(), p.needed()
	for i, w := range all {
		fault := &config.Error{Line: w.line, Hint: "name another file"}
		twin := slices.IndexFunc(all[:i], func(other written) bool { return other.paths.Equal(w.paths) })
		taken := slices.IndexFunc(needed, w.paths.Matches)
		switch {
		case twin >= 0:
			fault.Cause = fmt.Sprintf("line %d names that file too", all[twin].line)
		case taken >= 0:
			fault.Cause = "this would overwrite " + needed[taken]
		case w.paths.IsPlain() && a.store().Owns(w.paths.Root()):
			fault.Cause = "this would overwrite the database"
		default:
			continue
		}
		return fault
	}
	return nil
}

// needed returns the paths of the configuration and of the reports that it names.
func (p *project) needed() []string {
	paths := []string{p.path}
	for _, o := range p.outputs {
		if isReportFile(o.reportName) {
			paths = append(paths, o.reportName)
		}
		paths = append(paths, o.reportFiles...)
	}
	return paths
}

// claimOf returns a path as it is claimed: from the project's folder, which may move.
func (p *project) claimOf(path string) string {
	folder, _ := filepath.Abs(p.folder)
	path, _ = filepath.Abs(path)
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

func (a *app) claimed(ctx context.Context) (files []string, err error) {
	err = a.store().Read(ctx, func(r *store.Reader) (err error) {
		files, err = r.Outputs()
		return err
	})
	if errors.Is(err, store.ErrNoData) {
		return nil, nil
	}
	return files, err
}

// claim claims the written files that are not claimed yet.
func (p *project) claim(ctx context.Context, a *app, claimed []string) error {
	var files []string
	for _, path := range p.writtenFiles() {
		if file := p.claimOf(path); !slices.Contains(claimed, file) {
			files = append(files, file)
		}
	}
	if files == nil {
		return nil
	}
	return a.store().ClaimOutputs(ctx, files)
}

// writtenFiles returns each plain path that is written, and the files that the others match.
func (p *project) writtenFiles() (paths []string) {
	for _, w := range p.written() {
		if w.paths.IsPlain() {
			paths = append(paths, w.paths.Root())
			continue
		}
		matches, _ := w.paths.Find()
		for _, m := range matches {
			paths = append(paths, m.Path)
		}
	}
	return paths
}

// isOurs returns a function that reports whether a path is an output, a former one, or another file of tally's own.
func (p *project) isOurs(a *app, claimed []string) func(path string) bool {
	paths := slices.Concat([]string{a.db}, p.needed(), p.writtenFiles())
	for _, file := range claimed {
		paths = append(paths, inFolder(p.folder, filepath.FromSlash(file)))
	}
	var ours []os.FileInfo
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			ours = append(ours, info)
		}
	}
	return func(path string) bool {
		// The database and its journals come and go, and another update may be replacing an output.
		if strings.HasPrefix(filepath.Base(path), filepath.Base(a.db)) && a.store().Owns(path) || slices.Contains(paths, path) {
			return true
		}
		info, err := os.Stat(path)
		return err == nil && slices.ContainsFunc(ours, func(own os.FileInfo) bool { return os.SameFile(own, info) })
	}
}

// protectInputs refuses a written file that would take the place of an input: a file
// that a source names, or an unclaimed one that it matches and can read rows from.
func (p *project) protectInputs(ctx context.Context, claimed []string) error {
	for _, w := range p.written() {
		existing, _ := w.paths.Find()
		unclaimed := slices.DeleteFunc(existing, func(m pattern.Match) bool { return slices.Contains(claimed, p.claimOf(m.Path)) })
		for _, s := range p.sources {
			if input := s.overwrittenBy(ctx, p.folder, w.paths, unclaimed); input != "" {
				return p.located(&config.Error{
					Line: w.line, Cause: fmt.Sprintf("this would overwrite %s, which is an input of the source %q", input, s.name),
					Hint: "name another file; if that one is an old output, delete it",
				})
			}
		}
	}
	return nil
}

// overwrittenBy returns an input of the source that an output would take the place of, or "".
func (s *source) overwrittenBy(ctx context.Context, folder string, output pattern.Pattern, unclaimed []pattern.Match) string {
	for _, path := range s.files {
		input := patternOf(folder, path)
		if input.IsPlain() && output.Matches(input.Root()) {
			return input.Root()
		}
		if len(unclaimed) == 0 {
			continue
		}
		matches, _ := input.Find()
		for _, m := range matches {
			if !slices.ContainsFunc(unclaimed, func(u pattern.Match) bool { return isSameFile(u.Path, m.Path) }) {
				continue
			}
			if preview, _ := store.DryRun(ctx, s.tableName, sourceOf(m), s.load.LoadOptions); preview != nil && preview.Count > 0 {
				return m.Path
			}
		}
	}
	return ""
}

func isSameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, _ := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}
