//go:build linux || darwin

package db

import "syscall"

// diskOf returns the disk that holds a folder, or nil if that is not known.
func diskOf(folder string) *disk {
	var file syscall.Stat_t
	var system syscall.Statfs_t
	if syscall.Stat(folder, &file) != nil || syscall.Statfs(folder, &system) != nil {
		return nil
	}
	return &disk{device: asUint64(file.Dev), freeBytes: system.Bavail * asUint64(system.Bsize)}
}

// asUint64 converts a number whose type differs between machines.
func asUint64[T int32 | int64 | uint32 | uint64](n T) uint64 { return uint64(n) }
