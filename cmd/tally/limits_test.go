//go:build linux

package main

import (
	"archive/zip"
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

// workbook has one sheet, and an empty part that claims to have some size.
func workbook(sheet func(io.Writer), claimedSize uint64) func(io.Writer) {
	return func(w io.Writer) {
		archive := zip.NewWriter(w)
		part := func(name string) io.Writer {
			w, _ := archive.Create("xl/" + name)
			return w
		}
		fmt.Fprint(part("workbook.xml"), `<w><sheet name="S" id="1"/></w>`)
		fmt.Fprint(part("_rels/workbook.xml.rels"), `<r><r Id="1" Type="worksheet" Target="s.xml"/></r>`)
		sheet(part("s.xml"))
		_, _ = archive.CreateRaw(&zip.FileHeader{Name: "xl/large.xml", UncompressedSize64: claimedSize})
		_ = archive.Close()
	}
}

func TestLimitsAreRefusedInLittleMemory(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it packs 300 MiB six times")
	}
	const header = "kiosk,flavor,scoops\n"
	text := func(s string) func(io.Writer) { return func(w io.Writer) { fmt.Fprint(w, s) } }
	for name, c := range map[string]struct {
		fill func(io.Writer)
		says string
	}{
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
		"unpacked size":   {workbook(text("<w/>"), 2<<30), "2 GiB"},
		"count":           {text("2000000000 2000000000\nmint\n"), "the file ends"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFolder(t)
			file, err := os.Create(f.path("in"))
			must(t, err)
			c.fill(file)
			must(t, file.Close())
			// A child's peak counts its parent's, so the limit is set on the child instead.
			out := f.expect(3, f.command("sh", "-c", "ulimit -d 250000; exec tally load sales in --skip-bad"))
			if !strings.Contains(out, c.says) {
				t.Errorf("the refusal does not say %q:\n%s", c.says, out)
			}
		})
	}
}
