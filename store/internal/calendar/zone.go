package calendar

import (
	"time"
	_ "time/tzdata" // A bare machine has no zones of its own.
)

// Zone returns the time zone with a name such as Europe/Berlin, or nil.
func Zone(name string) *time.Location {
	// To Go, no name means UTC, and Local whatever the machine has.
	if name == "" || name == "Local" {
		return nil
	}
	location, err := time.LoadLocation(name)
	if err != nil {
		return nil
	}
	return location
}
