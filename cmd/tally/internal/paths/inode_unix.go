//go:build unix

package paths

import (
	"os"
	"syscall"
)

func inodeOf(file os.FileInfo) uint64 { return file.Sys().(*syscall.Stat_t).Ino }
