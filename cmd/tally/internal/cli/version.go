package cli

import (
	"cmp"
	"fmt"
	"runtime/debug"

	"github.com/tally/tally/store"
)

// version is set by .ci/package.
var version string

// versionText returns what --version prints: a version or commit, and the database format.
func versionText() string {
	built := ""
	// Go makes this from the tag or commit, unless it built outside a clone or for `go run`.
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		built = info.Main.Version
	}
	return fmt.Sprintf("%s, database format %d", cmp.Or(version, built, "unknown"), store.LatestFormat())
}
