// Package paths answers questions about paths, for the commands and for tally.toml. It takes a path and says
// where it starts from, where its links lead and whether it is the same file as another. It also makes safe file
// names of any names.
//
// Start with InFolder, or with SafeNames.
package paths

import (
	"os"
	"path/filepath"
)

// mostLinks is how many links in a row Linux follows before it takes them for a loop.
const mostLinks = 40

// InFolder returns a path that starts from a folder as a path from the current one.
func InFolder(folder, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

// FromFolder is the reverse of InFolder. It returns an absolute path if there is no relative one, as between drives.
func FromFolder(folder, path string) string {
	relative, err := filepath.Rel(Absolute(folder), Absolute(path))
	if err != nil {
		return Absolute(path)
	}
	return relative
}

// Absolute returns a path from the root or, if the current folder is not known, as it is.
func Absolute(path string) string {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	return absolute
}

// Target returns the file that writing to a path would replace or create: where its links lead.
func Target(path string) string {
	for range mostLinks {
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if filepath.IsAbs(link) {
			path = link
			continue
		}
		// Join would take a .. from the path's text, and not from the folder that it leads to.
		folder, _ := filepath.Split(path)
		path = folder + link
	}
	return path
}

// LeadsTo reports whether a path leads to a file.
func LeadsTo(path string, file os.FileInfo) bool {
	found, err := os.Stat(path)
	return err == nil && os.SameFile(found, file)
}

// MakeFolderOf makes the folder that a file is to be written in, and any above it.
func MakeFolderOf(file string) error { return os.MkdirAll(filepath.Dir(file), 0o777) }
