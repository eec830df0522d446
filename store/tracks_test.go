package store_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/store"
	"github.com/tally/tally/store/internal/read/format/formattest"
)

// Format 9 stored every track by UTC, as a FIT file without a local time still is.
func TestAZippedTrackThatGainsItsLocalTimeCountsOnce(t *testing.T) {
	t.Parallel()
	gpx := strings.ReplaceAll(formattest.SampleGPX, "03-01", "03-05")
	for _, others := range [][]string{nil, {"b.gpx", gpx}} {
		f := newFixture(t)
		for _, fit := range []string{formattest.SampleFIT, formattest.WithFITClock(formattest.SampleFIT, 13)} {
			archive := formattest.Zipped(append(others, "a.fit", fit)...)
			f.loadWith("diary", "all.zip", archive, store.LoadOptions{Set: []string{"runner=Ada"}})
		}
		f.expect("SELECT date, time FROM diary WHERE distance = 1200", "2026-03-01|22:00:00")
	}
}
