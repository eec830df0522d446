//go:build !unix

package paths

import "os"

// inodeOf is the same for all files, where only os.SameFile can tell them apart.
func inodeOf(os.FileInfo) uint64 { return 0 }
