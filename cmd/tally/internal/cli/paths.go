package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// inFolder returns a path that starts from a folder as a path from the current one.
func inFolder(folder, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

// fromFolder is the reverse of inFolder. It returns an absolute path if there is no relative one, as between drives.
func fromFolder(folder, path string) string {
	relative, err := filepath.Rel(absolute(folder), absolute(path))
	if err != nil {
		return absolute(path)
	}
	return relative
}

// absolute returns the path as it is if the current folder is not known.
func absolute(path string) string {
	whole, _ := filepath.Abs(path)
	return cmp.Or(whole, path)
}

// leadsTo reports whether a path leads to one of some files.
func leadsTo(path string, files ...os.FileInfo) bool {
	found, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(files, func(file os.FileInfo) bool { return os.SameFile(found, file) })
}

// hasStrayBackslash reports whether a path was written for Windows, and this is another system.
func hasStrayBackslash(path string) bool {
	return runtime.GOOS != "windows" && strings.Contains(path, `\`)
}

func makeFolderOf(file string) error { return os.MkdirAll(filepath.Dir(file), 0o777) }
