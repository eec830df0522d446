//go:build !unix

package db

import "os"

// mayWrite leaves permissions to SQLite, where files take theirs from their folder.
func mayWrite(string) bool { return true }

func lockShared(*os.File) error { return nil }
