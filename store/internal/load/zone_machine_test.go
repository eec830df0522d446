package load

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// oneHourAhead is the smallest file of a zone: a header, and one kind of local time with no transitions.
var oneHourAhead = "TZif" + strings.Repeat("\x00", 32) + "\x00\x00\x00\x01\x00\x00\x00\x04" +
	"\x00\x00\x0e\x10\x00\x00" + "ONE\x00"

func TestZoneOfTZ(t *testing.T) {
	dir := t.TempDir()
	berlin := filepath.Join(dir, "zoneinfo/Europe/Berlin")
	err := errors.Join(
		os.MkdirAll(filepath.Dir(berlin), 0o777),
		os.WriteFile(berlin, []byte(oneHourAhead), 0o666),
		os.WriteFile(filepath.Join(dir, "copy"), []byte(oneHourAhead), 0o666),
		os.WriteFile(filepath.Join(dir, "text"), []byte("Europe/Berlin"), 0o666),
		os.Symlink("Berlin", filepath.Join(dir, "zoneinfo/Europe/Oslo")),
		os.Symlink(filepath.Join(dir, "zoneinfo/Europe/Oslo"), filepath.Join(dir, "localtime")),
		os.Symlink("localtime", filepath.Join(dir, "further")),
	)
	if err != nil {
		t.Fatal(err)
	}
	const refused = "refused"
	noon := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	for tz, want := range map[string]string{
		"":                       "UTC 12:00",
		"Asia/Tokyo":             "Asia/Tokyo 21:00",
		":Asia/Tokyo":            "Asia/Tokyo 21:00",
		berlin:                   "Europe/Berlin 13:00",
		":" + dir + "/localtime": "Europe/Oslo 13:00",
		dir + "/further":         "Europe/Berlin 13:00",
		dir + "/copy":            " 13:00",
		dir + "/text":            refused,
		dir + "/none":            refused,
		"Europe/Berlinn":         refused,
		"CET-1CEST":              refused,
		"Local":                  refused,
	} {
		z := zoneOfTZ(tz)
		got := z.name + " " + noon.In(z.location).Format("15:04")
		if errors.Is(z.err, errBadZone) {
			got = refused
		}
		if got != want {
			t.Errorf("TZ=%s: got %q, want %q", tz, got, want)
		}
	}
}
