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

func TestSkipBadPassesOverABadTrackInAZip(t *testing.T) {
	t.Parallel()
	archive := formattest.Zipped(
		"cut.tcx", formattest.SampleTCX[:100],
		"good.gpx", formattest.SampleGPX,
		"cut.fit.gz", formattest.Gzipped(formattest.SampleFIT)[:20],
	)
	f := newFixture(t)
	options := store.LoadOptions{Set: []string{"runner=Ada"}}
	_, err := f.try("diary", "all.zip", archive, options)
	wantError(t, err, store.ErrBadInput, `in "cut.tcx": the tcx file is damaged`)
	wantError(t, err, store.ErrBadInput, "--skip-bad")

	options.SkipBad = true
	loaded := f.loadWith("diary", "all.zip", archive, options)
	wantWarning(t, loaded, `in "cut.fit.gz": the gzip file is damaged`)
	equal(t, "bad rows", loaded.Bad, 2)
	f.expect("SELECT distance FROM diary", "1112")
}
