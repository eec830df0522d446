package input_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/format/formattest"
	"github.com/tally/tally/store/internal/read/input"
)

func TestZerosMayFollowGzip(t *testing.T) {
	stream := formattest.Gzipped("a,b\n")
	zeros := strings.Repeat("\x00", 100_000)
	for _, file := range []string{stream + stream, stream + stream + "\x00", stream + zeros + stream + zeros} {
		if got := formattest.Table(t, file, input.Options{}); got != "a|b\na|b" {
			t.Errorf("got %q", got)
		}
	}
	// The second has zeros in place of its checksum and length, as after a crash.
	for _, file := range []string{stream + zeros + "c,d\n", stream[:len(stream)-8] + zeros} {
		if _, fault := formattest.Records(t, file, input.Options{}); fault == nil {
			t.Errorf("no fault in %d bytes", len(file))
		}
	}
}
