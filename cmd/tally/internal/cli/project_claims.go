package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tally/tally/store"
)

// claims are the files that updates have written. The database remembers them,
// so that an output is never loaded as input, even once tally.toml has dropped it.
type claims struct {
	project *project
	// files start from the project's folder, which may move, and have / between their names.
	files []string
}

func readClaims(ctx context.Context, database *store.Store, p *project) (claims, error) {
	c := claims{project: p}
	err := database.Read(ctx, func(r *store.Reader) (err error) {
		c.files, err = r.Outputs()
		return err
	})
	if errors.Is(err, store.ErrNoData) {
		return c, nil
	}
	return c, err
}

// asStored returns a path in the form of files.
func (c claims) asStored(path string) string {
	return filepath.ToSlash(fromFolder(c.project.folder, path))
}

func (c claims) has(path string) bool { return slices.Contains(c.files, c.asStored(path)) }

// claimTargets adds the files of the project's targets to the database's claims.
func (c claims) claimTargets(ctx context.Context, database *store.Store) error {
	var files []string
	for _, path := range targetFiles(c.project) {
		if !c.has(path) {
			files = append(files, c.asStored(path))
		}
	}
	if files == nil {
		return nil
	}
	return database.ClaimOutputs(ctx, files)
}

// targetFiles returns the path of each plain target, and the files that the others match now.
func targetFiles(p *project) (paths []string) {
	for _, t := range targetsOf(p) {
		if t.paths.IsPlain() {
			paths = append(paths, t.paths.Root())
			continue
		}
		matches, _ := t.paths.Find()
		for _, m := range matches {
			paths = append(paths, m.Path)
		}
	}
	return paths
}

// ownFiles returns a function that reports whether a path is tally's own, and so
// no input: the database, tally.toml, a report, a target or a claimed file.
func (c claims) ownFiles(a *app) func(path string) bool {
	paths := slices.Concat([]string{a.db}, definingFiles(c.project), targetFiles(c.project))
	for _, file := range c.files {
		paths = append(paths, inFolder(c.project.folder, filepath.FromSlash(file)))
	}
	var existing []os.FileInfo
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			existing = append(existing, info)
		}
	}
	return func(path string) bool {
		// Owns is slow, so only a likely name gets that far.
		isDatabase := strings.HasPrefix(filepath.Base(path), filepath.Base(a.db)) && a.store().Owns(path)
		// Names count as well as files: journals come and go, and another update may be replacing an output.
		return isDatabase || slices.Contains(paths, path) || leadsTo(path, existing...)
	}
}
