package store_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tally/tally/store"
)

const browserAgent = "Mozilla/5.0 Firefox/120.0"

// logLines returns the lines of a log for the seconds from first to last. Each asks for the page /SECOND.
func logLines(first, last int, agent string) string {
	var log strings.Builder
	for second := first; second <= last; second++ {
		const line = `192.0.2.1 - - [01/Mar/2026:10:00:%02d +0100] "GET /%d HTTP/1.1" 200 5 "-" %q` + "\n"
		fmt.Fprintf(&log, line, second, second, agent)
	}
	return log.String()
}

func TestALogThatComesToNameBrowsersLosesItsScripts(t *testing.T) {
	f := newFixture(t)
	log := logLines(1, 6, "-") + logLines(7, 12, browserAgent)
	equal(t, "visits at first", f.load("visits", "access.log", log).Total, 12)
	f.load("visits", "access.log", log+logLines(13, 13, browserAgent))
	f.expect("SELECT count(*), min(time) FROM visits", "7|10:00:07")
	f.expectSound()
}

func TestScriptsThatFormat9CountedStay(t *testing.T) {
	log := logLines(1, 4, "-") + logLines(5, 10, browserAgent) + logLines(11, 14, "-") + logLines(15, 20, browserAgent)
	for _, next := range []string{"access.log", "access.log.1"} {
		f := newFixture(t)
		f.loadWith("visits", "access.log", log, store.LoadOptions{NoBots: new(false)})
		f.load("visits", "other.log", strings.ReplaceAll(logLines(1, 1, "-"), "Mar", "Jan"))
		// That leaves the first file as format 9 read it with no flag.
		f.edit("UPDATE tally_versions SET headers = 0, reading = (SELECT reading FROM tally_versions WHERE id = 2)")

		must(t, os.Remove(filepath.Join(f.dir, "access.log")))
		grown := log + logLines(21, 21, browserAgent)
		f.load("visits", next, grown)
		f.load("visits", next, grown+logLines(22, 22, browserAgent)+logLines(23, 23, "-"))
		f.expect("SELECT count(*) FROM visits WHERE date = '2026-03-01'", "22")
	}
}
