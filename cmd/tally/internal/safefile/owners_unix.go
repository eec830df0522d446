//go:build unix

package safefile

import (
	"os"
	"syscall"
)

// takeOwners gives a file the group of another and, if this user may, its owner. It reports whether it has the group.
func takeOwners(file *os.File, of os.FileInfo) bool {
	old := of.Sys().(*syscall.Stat_t)
	if err := file.Chown(int(old.Uid), int(old.Gid)); err == nil {
		return true
	}
	const sameOwner = -1
	return file.Chown(sameOwner, int(old.Gid)) == nil
}
