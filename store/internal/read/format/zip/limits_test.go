package zip_test

import (
	"archive/zip"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/format/formattest"
)

// claiming returns an archive of some names and contents, and last a file that claims a size.
func claiming(t *testing.T, name string, size int, files ...string) string {
	var archive strings.Builder
	w := zip.NewWriter(&archive)
	for i := 0; i < len(files); i += 2 {
		member, err := w.Create(files[i])
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(member, files[i+1])
	}
	// It has enough to tell its format by.
	start := files[len(files)-1]
	start = strings.Repeat(start, 256<<10/len(start)+1)
	header := &zip.FileHeader{Name: name, CompressedSize64: uint64(len(start)), UncompressedSize64: uint64(size)}
	claim, err := w.CreateRaw(header)
	if err != nil {
		t.Fatal(err)
	}
	_, _ = io.WriteString(claim, start)
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return archive.String()
}

// withRoomFor returns an archive of some names and contents. A workbook in it claims all but some bytes of the limit.
func withRoomFor(t *testing.T, room int, files ...string) string {
	const main = "<w/>"
	workbook := claiming(t, "xl/filler", 2<<30-room-len(main), "xl/workbook.xml", main)
	return zipped(append([]string{"large.xlsx", workbook}, files...)...)
}

func TestWhatIsNotReadDoesNotCount(t *testing.T) {
	for _, c := range []struct{ name, start string }{
		{"film.MOV", fits},
		{"export.xml", "<?xml version='1.0'?><HealthData>"},
		{"disk.img", "\x00"},
	} {
		archive := claiming(t, c.name, 3<<30, "a.csv", fits, ".start", c.start)
		if got := picked(t, archive, ""); got != "a.csv: fits 1" {
			t.Errorf("beside %s: %s", c.name, got)
		}
	}
	if got := picked(t, claiming(t, "b.csv", 3<<30, "a.csv", fits), ""); !strings.Contains(got, "2 GiB") {
		t.Errorf("beside a table: %s", got)
	}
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
