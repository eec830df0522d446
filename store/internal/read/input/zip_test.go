package input_test

import (
	"archive/zip"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/input"
)

// firstCells returns the first cell of each record in the likeliest view.
func firstCells(f *input.File) (first []string, _ error) {
	views, err := f.Views()
	if err != nil || len(views) == 0 {
		return nil, err
	}
	reader, err := views[0].Open()
	for err == nil {
		var r *input.Record
		if r, err = reader.Next(); err == nil {
			first = append(first, string(r.Cell(0)))
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return first, err
}

// picked returns the member that an archive gives and its first column, or the fault. A table fits if it starts with "fits".
func picked(t *testing.T, archive, name string) string {
	t.Helper()
	lacks := func(f *input.File) int {
		first, _ := firstCells(f)
		return map[string]int{"fits": -2, "date": -2, "nearly": -1}[append(first, "")[0]] + 2
	}
	f, err := input.Open(source(archive), input.Options{})
	if err == nil {
		defer f.Close()
		f, err = f.Pick(name, lacks)
	}
	var first []string
	if err == nil {
		defer f.Close()
		first, err = firstCells(f)
	}
	if err != nil && !input.IsFault(err) {
		t.Fatalf("not a fault of the file: %v", err)
	}
	if err != nil {
		return err.Error()
	}
	return f.Member + ": " + strings.Join(first, " ")
}

// zippedAs returns an archive of one member whose header says what it likes.
func zippedAs(header zip.FileHeader) string {
	var saved strings.Builder
	archive := zip.NewWriter(&saved)
	w, _ := archive.CreateRaw(&header)
	_, _ = io.WriteString(w, "fits")
	_ = archive.Close()
	return saved.String()
}

func TestMemberOfAnArchive(t *testing.T) {
	const fits, other, photo = "fits,a\n1,2\n", "other,a\n", "\xff\xd8\xff\x00\x01\x02\x03\x04\x05"
	book := workbook(`<w><row><c t="str"><v>fits</v></c></row></w>`, "<s/>", "<s/>")
	route := "<gpx></gpx>"
	for _, c := range []struct{ name, archive, sheet, want string }{
		{"one table fits", zipped("b.csv", other, "x/a.csv", fits, "1.gpx", someGPX, "p.jpg", photo, "__MACOSX/x/._a.csv", fits, "x/", ""), "", "x/a.csv: fits 1"},
		{"gzipped, and in a gzip", gzipped(zipped("a.csv.gz", gzipped(fits))), "", "a.csv.gz: fits 1"},
		{"a workbook", zipped("a.xlsx", book, "b.docx", zipped("word/document.xml", "")), "", "a.xlsx: fits"},
		{"a workbook's sheet", zipped("a.xlsx", book, "b.csv", fits), "S", "a.xlsx: fits"},
		{"the nearest", zipped("b.csv", other, "a.csv", "nearly,a\n"), "", "a.csv: nearly"},
		{"several fit", zipped("a.csv", fits, "b.csv", fits), "", `several files in the archive hold such a table: "a.csv", "b.csv"`},
		{"named", zipped("x/a.csv", fits, "x/b.csv", other, "c.zip", zipped()), "B.csv", "x/b.csv: other"},
		{"named twice", zipped("x/a.csv", fits, "y/a.csv", fits), "a.csv", `several files in the archive are named "a.csv"`},
		{"named in full", zipped("x/a.csv", fits, "a.csv", other), "a.csv", "a.csv: other"},
		{"misnamed", zipped("a.csv", fits), "b.csv", `no file in the archive is named "b.csv"; it holds "a.csv"`},
		{"tracks", zipped("b.csv", other, "2.tcx.gz", gzipped(someTCX), "1.gpx", someGPX, "1.fit", someFIT, "r.gpx", route, "m.fit", fit(fitMonitoring)), "",
			": date 2026-03-01T09:00:00Z 2026-03-01T10:00:00Z"},
		{"only routes", zipped("r.gpx", route), "", "this is an archive of routes"},
		{"a cut track", zipped("1.gpx", someGPX, "2.fit", someFIT[:30]), "", `in "2.fit": the fit file is damaged`},
		{"only an old workbook", zipped("a.xls", "\xd0\xcf\x11\xe0"), "", `in "a.xls": this is an old .xls workbook`},
		{"nested", zipped("a.csv", fits, "b.zip", zipped("b.csv", fits)), "", `in "b.zip": this is a zip within a zip`},
		{"encrypted", zippedAs(zip.FileHeader{Name: "a.csv", Flags: 1, CompressedSize64: 4, UncompressedSize64: 4}), "", "the zip archive is encrypted"},
		{"too large", zippedAs(zip.FileHeader{Name: "a.csv", CompressedSize64: 4, UncompressedSize64: 3 << 30}), "", "the file unpacks past the limit"},
		{"another method", zippedAs(zip.FileHeader{Name: "a.csv", Method: 9, CompressedSize64: 4, UncompressedSize64: 4}), "", `in "a.csv": it is packed by a method`},
		{"changed", strings.Replace(zipped("a.csv", fits), "1,2", "1,3", 1), "", `in "a.csv": the zip file is damaged`},
		{"cut", zipped("a.csv", fits)[:60], "", "the xlsx or zip file is damaged"},
		{"empty", zipped(), "", "the archive holds no table and no track"},
	} {
		if got := picked(t, c.archive, c.sheet); !strings.HasPrefix(got, c.want) || strings.HasPrefix(c.want, ":") && got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestDevicesOwnDistanceBeatsThatOfItsGPX(t *testing.T) {
	for _, archive := range []string{zipped("1.gpx", someGPX, "1.fit", someFIT), zipped("1.fit", someFIT, "1.gpx", someGPX)} {
		f, _ := input.Open(source(archive), input.Options{})
		f, _ = f.Pick("", nil)
		views, _ := f.Views()
		_, reader, _ := views[0].OpenNamed()
		if r, err := reader.Next(); err != nil || string(r.Cell(1)) != "1200 m" {
			t.Errorf("got %q, %v", r.Cells, err)
		}
	}
}

// FuzzZip checks that any bytes give a member or a fault.
func FuzzZip(f *testing.F) {
	f.Add(zipped("a.csv", "fits,a\n", "1.gpx", someGPX), "")
	f.Add(zipped("1.fit", someFIT, "b.csv.gz", gzipped("a")), "b.csv.gz")
	f.Fuzz(func(t *testing.T, archive, name string) {
		if picked(t, archive, name) == "" {
			t.Error("neither a member nor a fault")
		}
	})
}
