package watch

import (
	"slices"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/record"
)

var (
	stravaDateHeaders  = language.About("strava dates")
	stravaOtherHeaders = language.About("strava headers")
	// stravaFeedHeaders are those of Strava's API, which lists one person's activities.
	stravaFeedHeaders = language.About("feed headers")
)

// IsInUTC reports whether a diary is Strava's export, whose times are in UTC without saying so.
func IsInUTC(table *columns.Table) bool {
	dates := table.Origin("date").Columns
	if len(dates) != 1 || !stravaDateHeaders.Has(table.Header[dates[0]]) {
		return false
	}
	return slices.ContainsFunc(table.Header, stravaOtherHeaders.Has) || chosenPair(table) != nil
}

// HasFalseZone reports whether a diary's dates are the local ones of Strava's API, which end in a Z all the same.
func HasFalseZone(table *columns.Table) bool {
	dates := table.Origin("date").Columns
	return len(dates) == 1 && language.Fold(table.Header[dates[0]]) == "startdatelocal"
}

// isStravaFeed reports whether a diary comes from Strava's API, where "name" is the title of an activity.
func isStravaFeed(table *columns.Table) bool {
	return slices.ContainsFunc(table.Header, stravaFeedHeaders.Has)
}

// HeadsSamples reports whether a record heads the readings, one for each second, that Polar writes below a workout.
func HeadsSamples(r *record.Record) bool { return string(r.Cell(0)) == "Sample rate" }

// isNoDuration reports whether a cell is what Garmin writes for a duration that it did not measure.
func isNoDuration(text []byte) bool { return string(text) == "--:--" || string(text) == "--:--:--" }
