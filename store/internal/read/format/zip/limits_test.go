package zip_test

import (
	"archive/zip"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/format/formattest"
)

// withRoomFor returns an archive of some names and contents. A hidden file claims all but some bytes of the limit.
func withRoomFor(t *testing.T, room int, files ...string) string {
	var archive strings.Builder
	w := zip.NewWriter(&archive)
	claim := &zip.FileHeader{Name: ".large", UncompressedSize64: uint64(2<<30 - room)}
	if _, err := w.CreateRaw(claim); err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(files); i += 2 {
		member, err := w.Create(files[i])
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(member, files[i+1])
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return archive.String()
}

func TestWhatAMemberUnpacksToCounts(t *testing.T) {
	table := fits + strings.Repeat("1,2\n", 400_000)
	track := formattest.SampleGPX + strings.Repeat("<a/>", 400_000)
	tracks := []string{"a.gpx.gz", gzipped(track), "b.gpx.gz", gzipped(track)}
	workbook := zipped("xl/workbook.xml", "<w/>", "xl/filler", table)
	for _, c := range []struct {
		name      string
		room      int
		files     []string
		isRefused bool
	}{
		{"a table that is read twice", len(table), []string{"a.csv.gz", gzipped(table)}, false},
		{"one byte more", len(table) - 1, []string{"a.csv.gz", gzipped(table)}, true},
		{"beside the one that fits", len(table), []string{"a.csv.gz", gzipped(other + table), "b.csv", fits}, true},
		{"tracks", 2 * len(track), tracks, false},
		{"one byte more of them", 2*len(track) - 1, tracks, true},
		{"tracks that are not read", len(track), append([]string{"a.csv", fits}, tracks...), false},
		{"a workbook", len(table), []string{"a.xlsx", workbook}, true},
	} {
		_, _, err := pick(withRoomFor(t, c.room, c.files...), "")
		isRefused := err != nil && strings.Contains(err.Error(), "2 GiB")
		if isRefused != c.isRefused || (err != nil && !isRefused) {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}

func TestListOfFilesHasALimit(t *testing.T) {
	const nameSize = 32 << 10
	for count, isRefused := range map[int]bool{500: false, 520: true} {
		files := []string{"a.csv", fits}
		for i := range count {
			files = append(files, strconv.Itoa(i)+strings.Repeat("n", nameSize), "")
		}
		_, _, err := pick(zipped(files...), "")
		if (err != nil) != isRefused || (isRefused && !strings.Contains(err.Error(), "list of files")) {
			t.Errorf("%d names: %v", count, err)
		}
	}
}
