package watch

import (
	"slices"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
)

// stravaFeedHeaders are those of Strava's API, which lists one person's activities.
var stravaFeedHeaders = language.About("feed headers")

// isStravaFeed reports whether a diary comes from Strava's API, where "name" is the title of an activity.
func isStravaFeed(table *columns.Table) bool {
	return slices.ContainsFunc(table.Header, stravaFeedHeaders.Has)
}

// isNoDuration reports whether a cell is what Garmin writes for a duration that it did not measure.
func isNoDuration(text []byte) bool { return string(text) == "--:--" || string(text) == "--:--:--" }
