//go:build !linux && !darwin

package db

// diskOf returns nil, since this system's disks are not known.
func diskOf(string) *disk { return nil }
