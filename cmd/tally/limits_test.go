//go:build linux

package main

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
)

// flood writes a start, and then 300 MiB of one piece.
func flood(start, piece string) func(io.Writer) {
	return func(w io.Writer) {
		_, _ = io.WriteString(w, start)
		mebibyte := []byte(strings.Repeat(piece, 1<<20/len(piece)))
		for range 300 {
			_, _ = w.Write(mebibyte)
		}
	}
}

func gzipped(fill func(io.Writer)) func(io.Writer) {
	return func(w io.Writer) {
		packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
		fill(packed)
		_ = packed.Close()
	}
}

// workbook has one sheet, which is empty if it claims to have some size.
func workbook(sheet func(io.Writer), claimedSize uint64) func(io.Writer) {
	return func(w io.Writer) {
		archive := zip.NewWriter(w)
		part := func(name string) io.Writer {
			w, _ := archive.Create("xl/" + name)
			return w
		}
		fmt.Fprint(part("workbook.xml"), `<w><sheet name="S" id="1"/></w>`)
		fmt.Fprint(part("_rels/workbook.xml.rels"), `<r><r Id="1" Type="worksheet" Target="s.xml"/></r>`)
		if claimedSize > 0 {
			_, _ = archive.CreateRaw(&zip.FileHeader{Name: "xl/s.xml", UncompressedSize64: claimedSize})
		} else {
			sheet(part("s.xml"))
		}
		_ = archive.Close()
	}
}

// zippedGzip has one file: a gzip that unpacks to a start, and then 3 GiB of one piece.
func zippedGzip(start, piece string) func(io.Writer) {
	return func(w io.Writer) {
		var mebibyte bytes.Buffer
		gzipped(text(strings.Repeat(piece, 1<<20/len(piece))))(&mebibyte)
		archive := zip.NewWriter(w)
		member, _ := archive.Create("sales.csv.gz")
		gzipped(text(start))(member)
		for range 3 << 10 {
			_, _ = member.Write(mebibyte.Bytes())
		}
		_ = archive.Close()
	}
}

func text(s string) func(io.Writer) { return func(w io.Writer) { fmt.Fprint(w, s) } }

func TestLimitsAreRefusedInLittleMemory(t *testing.T) {
	t.Parallel()
	const header = "kiosk,flavor,scoops\n"
	expectRefusals(t, "sales", map[string]overLimit{
		"line":            {gzipped(flood(header, "é")), "1 MiB"},
		"quoted lines":    {gzipped(flood(header+`a,"`, "x\n")), "1 MiB"},
		"counted line":    {gzipped(flood("1 1\n", "x")), "1 MiB"},
		"JSON string":     {gzipped(flood(`[{"kiosk":"`, "x")), "1 MiB"},
		"cell":            {workbook(flood("<w><row><c><v>", "x"), 0), "1 MiB"},
		"columns":         {text(header + strings.Repeat(",", 500_000)), "20,000 columns"},
		"sheet columns":   {workbook(text(`<w><row><c r="ZZZZZZZZ1"/></row></w>`), 0), "20,000 columns"},
		"JSON depth":      {gzipped(flood(`[{"kiosk":`, "[")), "64 deep"},
		"JSON line depth": {text(`{"a":` + strings.Repeat("[", 64) + strings.Repeat("]", 64) + "}\n"), "64 deep"},
		"XML depth":       {workbook(text(strings.Repeat("<a>", 100_000)), 0), "64 deep"},
		"unpacked size":   {workbook(nil, 2<<30), "2 GiB"},
		"gzip in a zip":   {zippedGzip(header, "Park,Mint,1\n"), "2 GiB"},
		"count":           {text("2000000000 2000000000\nmint\n"), "the file ends"},
	})
}

func TestTracksAreRefusedInLittleMemory(t *testing.T) {
	t.Parallel()
	sport := strings.Repeat("r", 100_000)
	gpxTrack := "<trk><type>" + sport + "</type><trkseg><trkpt><time>2026-03-01T09:00:00Z</time></trkpt>" +
		"<trkpt><time>2026-03-01T09:01:00Z</time></trkpt></trkseg></trk>"
	tcxActivity := `<Activity Sport="` + sport + `"><Id>2026-03-01T09:00:00Z</Id></Activity>`
	// This FIT file claims 2 GiB, and defines a field_description that has only a name of 255 bytes.
	const fitStart = "\x0c\x20\x34\x08\x00\x00\x00\x80.FIT" + "\x40\x00\x00\xce\x00\x01\x03\xff\x07"
	expectRefusals(t, "diary --set runner=Ada", map[string]overLimit{
		"GPX sports":     {gzipped(flood("<gpx>", gpxTrack)), "16 MiB"},
		"TCX sports":     {gzipped(flood("<TrainingCenterDatabase>", tcxActivity)), "16 MiB"},
		"FIT fields":     {gzipped(flood(fitStart, "\x00"+sport[:254]+"\x00")), "16 MiB"},
		"XML attributes": {gzipped(flood("<gpx><trk ", "a ")), "1 MiB"},
	})
}

// overLimit writes a file, and has part of its refusal.
type overLimit struct {
	fill func(io.Writer)
	says string
}

// expectRefusals loads each file with a table and its flags, under a cap on memory.
func expectRefusals(t *testing.T, arguments string, cases map[string]overLimit) {
	if testing.Short() {
		t.Skip("it packs 300 MiB many times")
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFolder(t)
			file, err := os.Create(f.path("in"))
			must(t, err)
			c.fill(file)
			must(t, file.Close())
			// A child's peak counts its parent's, so the limit is set on the child instead.
			out := f.expect(3, f.command("sh", "-c", "ulimit -d 250000; exec tally load "+arguments+" in --skip-bad"))
			if !strings.Contains(out, c.says) {
				t.Errorf("the refusal does not say %q:\n%s", c.says, out)
			}
		})
	}
}
