package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/project/pattern"
	"github.com/tally/tally/store"
)

// ownFiles keeps what an update writes apart from what it reads.
type ownFiles struct {
	project  *project
	database *store.Store
	// defining are tally.toml and the reports that it names.
	defining []string
	targets  []target
	// claimed are the files that updates have written, from the project's folder. The database
	// remembers them, so that an output is never loaded as input, even once tally.toml has dropped it.
	claimed []string
}

// target is what an update writes: the files of an output, or a file of rejects.
type target struct {
	pattern.Pattern
	// line is where tally.toml names it.
	line int
}

// readOwnFiles fails if a target would overwrite anything that is not its own.
func readOwnFiles(ctx context.Context, database *store.Store, p *project, outputs []*output) (*ownFiles, error) {
	f := &ownFiles{project: p, database: database, defining: []string{p.path}}
	for _, o := range outputs {
		f.defining = append(f.defining, o.queries...)
		f.targets = append(f.targets, target{o.paths, o.toml.LineOf("file")})
	}
	for _, s := range p.sources {
		if s.Load.RejectsFile != "" {
			f.targets = append(f.targets, target{pattern.Plain(s.Load.RejectsFile), s.toml.LineOf("rejects")})
		}
	}
	err := database.Read(ctx, func(r *store.Reader) (err error) {
		f.claimed, err = r.Outputs()
		return err
	})
	if err != nil && !errors.Is(err, store.ErrNoData) {
		return nil, err
	}
	for i, t := range f.targets {
		if err := f.check(ctx, t, f.targets[:i]); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *ownFiles) check(ctx context.Context, t target, earlier []target) error {
	if i := slices.IndexFunc(earlier, func(other target) bool { return other.Equal(t.Pattern) }); i >= 0 {
		return f.project.fault(t.line, fmt.Sprintf("line %d names that file too", earlier[i].line), "name another file")
	}
	if i := slices.IndexFunc(f.defining, t.Matches); i >= 0 {
		return f.project.fault(t.line, "this would overwrite "+f.defining[i], "name another file")
	}
	if t.IsPlain() && f.database.Owns(t.Root()) {
		return f.project.fault(t.line, "this would overwrite the database", "name another file")
	}
	unclaimed := existing(slices.DeleteFunc(t.files(), f.isClaimed))
	for _, s := range f.project.sources {
		if input := overwrittenInput(ctx, s, t, unclaimed); input != "" {
			cause := fmt.Sprintf("this would overwrite %s, which is an input of the source %q", input, s.Name)
			return f.project.fault(t.line, cause, "name another file; if that one is an old output, delete it")
		}
	}
	return nil
}

// overwrittenInput returns "", or a file that a target would take the place of: one that the source
// names, or one of the target's unclaimed files that the source matches and can read rows from.
func overwrittenInput(ctx context.Context, s *source, t target, unclaimed []os.FileInfo) string {
	for _, p := range s.patterns {
		if p.IsPlain() && t.Matches(p.Root()) {
			return p.Root()
		}
	}
	if unclaimed == nil {
		return ""
	}
	files, _ := s.find(func(path string) bool { return !leadsTo(path, unclaimed...) })
	for _, file := range files {
		if preview, _ := store.DryRun(ctx, s.Table, file, s.Load.LoadOptions); preview != nil && preview.Count > 0 {
			return file.Name
		}
	}
	return ""
}

// files returns the path of a plain target, or the files that another matches now.
func (t target) files() (paths []string) {
	if t.IsPlain() {
		return []string{t.Root()}
	}
	matches, _ := t.Find()
	for _, m := range matches {
		paths = append(paths, m.Path)
	}
	return paths
}

func (f *ownFiles) asClaimed(path string) string {
	return filepath.ToSlash(fromFolder(f.project.folder, path))
}

func (f *ownFiles) isClaimed(path string) bool { return slices.Contains(f.claimed, f.asClaimed(path)) }

// claim has the database remember the targets' files.
func (f *ownFiles) claim(ctx context.Context) error {
	var files []string
	for _, t := range f.targets {
		for _, path := range slices.DeleteFunc(t.files(), f.isClaimed) {
			files = append(files, f.asClaimed(path))
		}
	}
	if files == nil {
		return nil
	}
	f.claimed = append(f.claimed, files...)
	return f.database.ClaimOutputs(ctx, files)
}

// matcher returns a function that reports whether a path is tally's own, and so no
// input: the database at databasePath, a defining file, a target or a claimed file.
func (f *ownFiles) matcher(databasePath string) func(path string) bool {
	paths := append([]string{databasePath}, f.defining...)
	for _, t := range f.targets {
		paths = append(paths, t.files()...)
	}
	for _, file := range f.claimed {
		paths = append(paths, inFolder(f.project.folder, filepath.FromSlash(file)))
	}
	files := existing(paths)
	return func(path string) bool {
		// Owns is slow, so only a likely name gets that far.
		isDatabase := strings.HasPrefix(filepath.Base(path), filepath.Base(databasePath)) && f.database.Owns(path)
		// Names count as well as files: journals come and go, and another update may be replacing an output.
		return isDatabase || slices.Contains(paths, path) || leadsTo(path, files...)
	}
}

func existing(paths []string) (files []os.FileInfo) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			files = append(files, info)
		}
	}
	return files
}
