package project

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/paths"
	"github.com/tally/tally/cmd/tally/internal/project/pattern"
	"github.com/tally/tally/store"
)

// OwnFiles are the files that belong to an update itself. They keep what it writes apart from what it reads.
type OwnFiles struct {
	project  *Project
	database *store.Store
	// definitions are tally.toml and the reports that it names.
	definitions []string
	targets     []target
	// claimed are the files that updates have written, from the project's folder. The database
	// remembers them, so that an output is never loaded as input, even once tally.toml has dropped it.
	claimed map[string]bool
	// loaded are the files that a target matches, that have been loaded, and that no update has written.
	loaded paths.Files
}

// LoadedFileHint is the way out for an output that would overwrite a file which has been loaded.
const LoadedFileHint = "name another file; if that one is an old output, delete it, and its rows will stay loaded"

// target is what an update writes: the files of an output, or a file of rejects.
type target struct {
	pattern pattern.Pattern
	// line is where tally.toml names it.
	line int
}

// files returns the path of a plain target, or the files that another matches at this moment.
func (t target) files() []string {
	if t.pattern.IsPlain() {
		return []string{t.pattern.Root()}
	}
	var files []string
	matches, _ := t.pattern.Find()
	for _, match := range matches {
		files = append(files, match.Path)
	}
	return files
}

// ReadOwnFiles fails if an output or a file of rejects would overwrite anything that is not its own.
func ReadOwnFiles(ctx context.Context, database *store.Store, p *Project, outputs []*OutputEntry) (*OwnFiles, error) {
	f := &OwnFiles{project: p, database: database, definitions: []string{p.Path}, claimed: map[string]bool{}}
	for _, output := range outputs {
		f.definitions = append(f.definitions, output.QueryFiles...)
		f.targets = append(f.targets, target{output.files, output.written.lineOf("file")})
	}
	for _, source := range p.Sources {
		if rejects := source.Load.RejectsFile; rejects != "" {
			f.targets = append(f.targets, target{pattern.Plain(rejects), source.written.lineOf("rejects")})
		}
	}
	if err := f.readClaimed(ctx); err != nil {
		return nil, err
	}
	for i, t := range f.targets {
		if err := f.checkAgainstOwn(t, f.targets[:i]); err != nil {
			return nil, err
		}
		if err := f.checkAgainstInputs(ctx, t); err != nil {
			return nil, err
		}
	}
	return f, f.findLoaded(ctx)
}

func (f *OwnFiles) readClaimed(ctx context.Context) error {
	var claimed []string
	err := f.database.Read(ctx, func(r *store.Reader) (err error) {
		claimed, err = r.Outputs()
		return err
	})
	if err != nil && !errors.Is(err, store.ErrNoData) {
		return err
	}
	for _, stored := range claimed {
		// A forgotten runner's name has been erased from the stored paths, and may still be in those on disk.
		path := f.pathOfClaimed(stored)
		if located := store.Locate(path); located != path {
			stored = f.asClaimed(located)
		}
		f.claimed[stored] = true
	}
	return nil
}

// findLoaded fails if a target of one file would overwrite a file that has been loaded. What an update has written
// before stays its own, even if someone has loaded it.
func (f *OwnFiles) findLoaded(ctx context.Context) error {
	var unclaimed []string
	for _, t := range f.targets {
		unclaimed = append(unclaimed, f.unclaimedFilesOf(t)...)
	}
	loaded, err := f.database.LoadedAmong(ctx, unclaimed)
	if err != nil {
		return err
	}
	f.loaded = paths.Existing(loaded...)
	for _, t := range f.targets {
		if !t.pattern.IsPlain() {
			continue
		}
		if err := f.refuseLoadedAt(t.line, t.files()); err != nil {
			return err
		}
	}
	return nil
}

// MatchesLoaded reports whether a path with a word in braces matches a file that has been loaded.
func (f *OwnFiles) MatchesLoaded() bool { return len(f.loaded) > 0 }

// RefuseLoaded fails if one of the files that an output is about to write has been loaded.
func (f *OwnFiles) RefuseLoaded(output *OutputEntry, files []string) error {
	return f.refuseLoadedAt(output.written.lineOf("file"), files)
}

func (f *OwnFiles) refuseLoadedAt(line int, files []string) error {
	for _, file := range files {
		if f.loaded.Has(file) {
			return f.project.faultAt(line, "this would overwrite "+file+", which has been loaded", LoadedFileHint)
		}
	}
	return nil
}

// checkAgainstOwn fails if a target is an earlier one, a definition or the database.
func (f *OwnFiles) checkAgainstOwn(t target, earlier []target) error {
	const hint = "name another file"
	for _, other := range earlier {
		if other.pattern.Equal(t.pattern) {
			return f.project.faultAt(t.line, fmt.Sprintf("line %d names that file too", other.line), hint)
		}
	}
	for _, definition := range f.definitions {
		if t.pattern.Matches(definition) {
			return f.project.faultAt(t.line, "this would overwrite "+definition, hint)
		}
	}
	if t.pattern.IsPlain() && f.database.Owns(t.pattern.Root()) {
		return f.project.faultAt(t.line, "this would overwrite the database", hint)
	}
	return nil
}

// checkAgainstInputs fails if a target would take the place of a source's file.
func (f *OwnFiles) checkAgainstInputs(ctx context.Context, t target) error {
	unclaimed := paths.Existing(f.unclaimedFilesOf(t)...)
	for _, source := range f.project.Sources {
		if input := overwrittenInput(ctx, source, t, unclaimed); input != "" {
			cause := fmt.Sprintf("this would overwrite %s, which is an input of the source %q", input, source.Name)
			return f.project.faultAt(t.line, cause, "name another file; if that one is an old output, delete it")
		}
	}
	return nil
}

// overwrittenInput returns "", or a file that a target would take the place of: one that the source
// names, or one of the target's unclaimed files that the source matches and can read rows from.
func overwrittenInput(ctx context.Context, source *SourceEntry, t target, unclaimed paths.Files) string {
	for _, p := range source.patterns {
		if p.IsPlain() && t.pattern.Matches(p.Root()) {
			return p.Root()
		}
	}
	if len(unclaimed) == 0 {
		return ""
	}
	isAnotherFile := func(path string) bool { return !unclaimed.Has(path) }
	files, _ := source.find(isAnotherFile)
	for _, file := range files {
		preview, _ := store.DryRun(ctx, source.Table, file, source.Load.LoadOptions)
		if preview != nil && preview.Count > 0 {
			return file.Name
		}
	}
	return ""
}

// asClaimed returns a path as the database remembers it.
func (f *OwnFiles) asClaimed(path string) string {
	return filepath.ToSlash(paths.FromFolder(f.project.Folder, path))
}

// pathOfClaimed is the reverse of asClaimed.
func (f *OwnFiles) pathOfClaimed(claimed string) string {
	return paths.InFolder(f.project.Folder, filepath.FromSlash(claimed))
}

func (f *OwnFiles) isClaimed(path string) bool { return f.claimed[f.asClaimed(path)] }

func (f *OwnFiles) unclaimedFilesOf(t target) []string {
	return slices.DeleteFunc(t.files(), f.isClaimed)
}

// ClaimPlain has the database remember the targets that are one file each. The files of any other are claimed as they
// are written, since one that merely fits its pattern may be the user's.
func (f *OwnFiles) ClaimPlain(ctx context.Context) error {
	var files []string
	for _, t := range f.targets {
		if t.pattern.IsPlain() {
			files = append(files, t.pattern.Root())
		}
	}
	return f.Claim(ctx, files)
}

// Claim has the database remember that an update writes some files.
func (f *OwnFiles) Claim(ctx context.Context, files []string) error {
	var added []string
	for _, path := range files {
		if !f.isClaimed(path) {
			f.claimed[f.asClaimed(path)] = true
			added = append(added, f.asClaimed(path))
		}
	}
	if added == nil {
		return nil
	}
	return f.database.ClaimOutputs(ctx, added)
}

// WrittenBefore returns the files that fit an output's path, and that an update has written.
func (f *OwnFiles) WrittenBefore(output *OutputEntry) []pattern.Match {
	matches, _ := output.files.Find()
	return slices.DeleteFunc(matches, func(match pattern.Match) bool { return !f.isClaimed(match.Path) })
}

// Matcher returns a function that reports whether a path is tally's own, and so no
// input: the database at databasePath, a definition, a target or a claimed file.
func (f *OwnFiles) Matcher(databasePath string) func(path string) bool {
	ownPaths := append([]string{databasePath}, f.definitions...)
	for _, t := range f.targets {
		ownPaths = append(ownPaths, t.files()...)
	}
	for file := range f.claimed {
		ownPaths = append(ownPaths, f.pathOfClaimed(file))
	}
	ownFiles := paths.Existing(ownPaths...)
	isOwnPath := map[string]bool{}
	for _, path := range ownPaths {
		isOwnPath[path] = true
	}
	return func(path string) bool {
		// Owns is slow, so only a likely name gets that far.
		isDatabase := strings.HasPrefix(filepath.Base(path), filepath.Base(databasePath)) && f.database.Owns(path)
		// Names count as well as files: journals come and go, and another update may be replacing an output.
		return isDatabase || isOwnPath[path] || ownFiles.Has(path)
	}
}
