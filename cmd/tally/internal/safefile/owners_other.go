//go:build !unix

package safefile

import "os"

// takeOwners has nothing to do where files have no group.
func takeOwners(*os.File, os.FileInfo) bool { return true }
