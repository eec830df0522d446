package load

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/tally/tally/store/problem"
)

// This file finds the machine's time zone where Go does. Go gives that no name, and takes one that it cannot read for
// UTC.

func machineZone() *zone {
	tz, isSet := os.LookupEnv("TZ")
	if isSet && runtime.GOOS != "windows" {
		return zoneOfTZ(tz)
	}
	return cmp.Or(zoneOfFile("/etc/localtime"), &zone{location: time.Local})
}

// zoneOfTZ returns the zone that a value of TZ means.
func zoneOfTZ(tz string) *zone {
	var found *zone
	if name := strings.TrimPrefix(tz, ":"); strings.HasPrefix(name, "/") {
		found = zoneOfFile(name)
	} else {
		found = namedZone(cmp.Or(name, "UTC"))
	}
	if found != nil {
		return found
	}
	return badZone(problem.Problem{
		Cause: fmt.Sprintf("TZ is %q, which is no known time zone, and a file has times in UTC", tz),
		Remedies: []problem.Remedy{
			problem.WithFlag("set TZ to a name such as Europe/Berlin, or give", "timezone", "ZONE"),
		},
	})
}

// zoneOfFile returns the zone in a file, or nil. It has a name if the file is, or links to, one in a folder zoneinfo.
func zoneOfFile(path string) *zone {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	location, err := time.LoadLocationFromTZData(path, data)
	if err != nil {
		return nil
	}
	// The link's own target is tried before the end of the chain, since many zones are links to a neighbour's.
	firstLink, _ := os.Readlink(path)
	lastLink, _ := filepath.EvalSymlinks(path)
	for _, place := range []string{path, firstLink, lastLink} {
		_, name, _ := strings.Cut(place, "/zoneinfo/")
		if named := namedZone(strings.TrimPrefix(name, "posix/")); named != nil {
			return named
		}
	}
	return &zone{location: location}
}
