package project

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/paths"
	"github.com/tally/tally/store"
)

// runnersFile is a file that an update wrote for one runner. name is the runner's, as read from the path.
type runnersFile struct{ path, name string }

// RemoveForgotten removes the files that updates wrote for runners who have since been forgotten, and returns their
// paths. Nothing would ever replace those files, and they may be on a web site.
func (f *OwnFiles) RemoveForgotten(ctx context.Context) (removed []string, err error) {
	files := f.runnersFiles()
	if files == nil {
		return nil, nil
	}
	var forgotten []string
	err = f.database.Read(ctx, func(r *store.Reader) (err error) {
		forgotten, err = ofForgotten(r, files)
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, path := range forgotten {
		if err := os.Remove(path); err != nil {
			return removed, err
		}
		removed = append(removed, path)
	}
	return removed, nil
}

func (f *OwnFiles) runnersFiles() (files []runnersFile) {
	for _, t := range f.targets {
		matches, _ := t.pattern.Find()
		for _, match := range matches {
			name := match.Values["runner"]
			if name != "" && f.isClaimed(match.Path) {
				files = append(files, runnersFile{path: match.Path, name: paths.NameBehind(name)})
			}
		}
	}
	return files
}

// ofForgotten returns the paths of those files whose runners are forgotten.
func ofForgotten(r *store.Reader, files []runnersFile) (found []string, err error) {
	var others []store.Name
	for _, file := range files {
		isForgotten, err := r.IsForgotten(file.name)
		if err != nil {
			return nil, err
		}
		if !isForgotten {
			continue
		}
		if others == nil {
			if others, err = r.Names("runner"); err != nil {
				return nil, err
			}
		}
		// In Ann-Marie-2026.csv, the pattern {runner}-{year}.csv may find Ann.
		mayBeTheirs := func(other store.Name) bool {
			return strings.Contains(other.Name, file.name) && strings.Contains(file.path, other.Name)
		}
		if !slices.ContainsFunc(others, mayBeTheirs) && !slices.Contains(found, file.path) {
			found = append(found, file.path)
		}
	}
	return found, nil
}
