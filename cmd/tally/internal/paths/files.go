package paths

import (
	"os"
	"slices"
)

// Files is a set of files, each of which may have several paths. They are kept by inode, so that a look-up takes no
// longer in a large set.
type Files map[uint64][]os.FileInfo

// Existing returns the files that some paths lead to, and passes over those that lead nowhere.
func Existing(paths ...string) Files {
	files := Files{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			files[inodeOf(info)] = append(files[inodeOf(info)], info)
		}
	}
	return files
}

// Has reports whether a path leads to one of the files.
func (f Files) Has(path string) bool {
	found, err := os.Stat(path)
	if err != nil {
		return false
	}
	return slices.ContainsFunc(f[inodeOf(found)], func(file os.FileInfo) bool { return os.SameFile(found, file) })
}
