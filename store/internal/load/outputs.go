package load

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/forgotten"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/problem"
)

// This file records outputs, and tells whether the file that an output would replace has been loaded.

// ClaimOutputs records that some files are outputs.
func ClaimOutputs(ctx context.Context, database *db.DB, files []string) error {
	return database.Write(ctx, db.Existing, func(t *db.Tx) error {
		masker, err := newMasker(t)
		if err != nil {
			return err
		}
		stored := make([]string, len(files))
		for i, file := range files {
			stored[i], err = masker.Path(file)
			if err != nil {
				return err
			}
		}
		return ledger.ClaimOutputs(t, stored)
	})
}

// LoadedAmong returns those of some paths that lead to a file which has been loaded.
func LoadedAmong(ctx context.Context, database *db.DB, paths []string) ([]string, error) {
	found, err := findLoaded(ctx, database, paths)
	isNotLoaded := func(path string) bool { return found[path] == nil }
	return slices.DeleteFunc(slices.Clone(paths), isNotLoaded), err
}

// NoteNewOutputs is for outputs that were just written where there was no file. A loaded file may once have had such a
// path. The ledger then notes that the file there is an output, so that the next run may overwrite it.
func NoteNewOutputs(ctx context.Context, database *db.DB, paths []string) error {
	// A database that cannot be read has nothing to put right.
	found, _ := findLoaded(ctx, database, paths)
	if len(found) == 0 {
		return nil
	}
	return database.Write(ctx, db.Existing, func(t *db.Tx) error {
		for _, loadedPaths := range found {
			for _, path := range loadedPaths {
				if err := ledger.SetVacated(t, path, true); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// findLoaded returns, for each of some paths, the stored paths by which its file was loaded.
func findLoaded(ctx context.Context, database *db.DB, paths []string) (map[string][]string, error) {
	targets := targetsAt(paths)
	if len(targets) == 0 {
		return nil, nil
	}
	versions, err := lastVersions(ctx, database, targets)
	if errors.Is(err, problem.ErrNoData) {
		return nil, nil
	}
	found := map[string][]string{}
	var locator forgotten.Locator
	for _, v := range versions {
		for _, t := range targets.thatAre(v, locator.Locate(v.Path)) {
			found[t.path] = append(found[t.path], v.Path)
		}
	}
	return found, err
}

// lastVersions returns the latest version of each path. `tally run` stores nothing, so a database of an earlier format
// is upgraded only if one of the targets has been loaded into it.
func lastVersions(ctx context.Context, database *db.DB, targets targets) (versions []*reload.Version, err error) {
	read := func(t *db.Tx) (err error) {
		versions, err = ledger.LastAtEachPath(t)
		return t.Trusted(err)
	}
	var earlierFiles []string
	err = database.ReadAsItIs(ctx, func(t *db.Tx, format int) (err error) {
		if format == db.Latest {
			return read(t)
		}
		earlierFiles, err = ledger.FilesOfEarlierFormat(t)
		return t.Trusted(err)
	})
	isTarget := func(path string) bool { return targets.at(path) != nil }
	if err == nil && slices.ContainsFunc(earlierFiles, isTarget) {
		err = database.Read(ctx, read)
	}
	return versions, err
}

// target is a file that an output would replace.
type target struct {
	path string
	info fs.FileInfo
	// digest is that of its bytes, or 0 until it is needed.
	digest int64
}

// targets holds targets by their sizes, so that a loaded file is compared with only a few.
type targets map[int64][]*target

func targetsAt(paths []string) targets {
	all := targets{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			all[info.Size()] = append(all[info.Size()], &target{path: path, info: info})
		}
	}
	return all
}

// thatAre returns the targets that are the file of a version, which was loaded from a path.
func (all targets) thatAre(v *reload.Version, path string) []*target {
	if found := all.at(path); found != nil {
		// Releases before format 10 let an output overwrite a loaded file, so only its bytes show that it is one.
		if v.PredatesFormat10() && !stillBeginsWith(found[0], v) {
			return nil
		}
		return found
	}
	if v.Size == 0 || all[v.Size] == nil || !isGone(path) {
		return nil
	}
	// The file may have moved, by itself or with its folder.
	return slices.DeleteFunc(slices.Clone(all[v.Size]), func(t *target) bool { return !t.hasBytesOf(v) })
}

// at returns the targets that a path leads to.
func (all targets) at(path string) (found []*target) {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	for _, t := range all[info.Size()] {
		if os.SameFile(t.info, info) {
			found = append(found, t)
		}
	}
	return found
}

func (t *target) hasBytesOf(v *reload.Version) bool {
	if t.digest == 0 {
		// A file that cannot be read keeps the digest 0.
		t.digest, _ = digestFile(t.path, t.info.Size())
	}
	return t.digest == v.Digest
}

// stillBeginsWith reports whether a target is a version from an earlier release, or has grown from it.
func stillBeginsWith(t *target, v *reload.Version) bool {
	if v.Size != 0 {
		return beginsWith(t.path, v)
	}
	if t.hasBytesOf(v) {
		return true
	}
	size, _ := sizeWithDigest(content{path: t.path, info: t.info}, v.Digest, aroundLineEnd)
	return size != 0
}
