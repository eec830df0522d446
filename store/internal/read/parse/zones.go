package parse

import (
	"cmp"
	"slices"
	"time"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
)

var (
	utcWords   = language.About("utc")
	localWords = language.About("local")
)

// Clock is what --clock says of a file's times. Its zero value leaves that to the file.
type Clock uint8

const (
	// UTCClock is for times that are in UTC without saying so.
	UTCClock Clock = iota + 1
	// LocalClock is for times that are local, whatever zone they name.
	LocalClock
)

// zoneRule says which of a table's times are moved into another zone. Those in UTC are, unless they are said to be
// local. Those with another offset are already somebody's local time, and are moved only if a flag names a zone.
type zoneRule struct {
	// into is the zone of the flag, if isFlagged is set. Otherwise it is nil until local has been asked for it.
	into      *time.Location
	local     func() *time.Location
	isFlagged bool
	// isUTC is set if a time that names no zone is in UTC.
	isUTC bool
	// isLocal is set if a header calls the times local. They are then moved only if a flag names a zone.
	isLocal bool
	// hasFalseZone is set by --clock local. The zone that the times name is then ignored, and they are never moved.
	hasFalseZone bool
	// hasMoved is set once a time has been moved.
	hasMoved bool
}

func newZoneRule(table *columns.Table, options Options) zoneRule {
	z := zoneRule{into: options.Zone, local: options.LocalZone, isFlagged: options.Zone != nil}
	if z.local == nil {
		z.into = cmp.Or(z.into, time.Local)
	}
	for _, column := range timeColumns(table) {
		words := columns.Words(table.Header[column])
		if slices.Contains(table.View.UTC, column) || slices.ContainsFunc(words, utcWords.Has) {
			z.isUTC = true
		}
		// A server's time_local may well be UTC.
		if slices.ContainsFunc(words, localWords.Has) && !options.IsAccessLog {
			z.isLocal = true
		}
	}
	z.isUTC = z.isUTC || options.Clock == UTCClock
	z.hasFalseZone = options.Clock == LocalClock
	return z
}

// apply returns a time as it is stored. isLocal is set if its own record calls it local.
func (z *zoneRule) apply(at notation.Moment, isLocal bool) notation.Moment {
	isZoneKnown := at.HasOffset || z.isUTC
	if !isZoneKnown || z.hasFalseZone || at.Day == 0 {
		return at
	}
	isInUTC := at.Offset == 0 && !z.isLocal && !isLocal
	if !isInUTC && !z.isFlagged {
		return at
	}
	if z.into == nil {
		z.into = z.local()
	}
	z.hasMoved = true
	return at.In(z.into)
}
