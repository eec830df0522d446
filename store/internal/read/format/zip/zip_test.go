package zip_test

import (
	"archive/zip"
	"cmp"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/muktihari/fit/profile/typedef"

	"github.com/tally/tally/store/internal/read/format/formattest"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/record"
)

var zipped, gzipped = formattest.Zipped, formattest.Gzipped

// Tables are told by their first cells. See lacks.
const (
	fits   = "fits,a\n1,2\n"
	nearly = "nearly,a\n"
	other  = "other,a\n"
)

// lacks counts no field for a table that fits and for tracks, one for a table that nearly fits, and two for any other.
func lacks(f *input.File) int {
	all, _ := formattest.ReadAll(f)
	if len(all) > 0 {
		switch string(all[0].Cell(0)) {
		case "fits", "date":
			return 0
		case "nearly":
			return 1
		}
	}
	return 2
}

// pick returns the member that an archive gives, with its records.
func pick(archive, name string) (member string, _ []*record.Record, _ error) {
	outer, err := input.Open(formattest.Section(archive), input.Options{})
	if err != nil {
		return "", nil, err
	}
	defer outer.Close()
	f, err := outer.Pick(name, lacks)
	if err != nil {
		return "", nil, err
	}
	defer f.Close()
	all, err := formattest.ReadAll(f)
	return f.Member, all, err
}

// picked returns the member that an archive gives and its first column, or else the fault.
func picked(t *testing.T, archive, name string) string {
	t.Helper()
	member, all, err := pick(archive, name)
	if fault := formattest.Fault(t, err); fault != nil {
		return fault.Error()
	}
	text := member + ":"
	for _, r := range all {
		text += " " + string(r.Cell(0))
	}
	return text
}

// zippedAs returns an archive of one member of four bytes, whose header says what it likes.
func zippedAs(header zip.FileHeader) string {
	header.Name = "a.csv"
	header.CompressedSize64 = 4
	header.UncompressedSize64 = cmp.Or(header.UncompressedSize64, 4)
	var saved strings.Builder
	archive := zip.NewWriter(&saved)
	w, _ := archive.CreateRaw(&header)
	_, _ = io.WriteString(w, "fits")
	_ = archive.Close()
	return saved.String()
}

const route = "<gpx></gpx>"

func TestMemberOfAnArchive(t *testing.T) {
	const photo = "\xff\xd8\xff\x00\x01\x02\x03\x04\x05"
	book := formattest.Workbook(`<w><row><c t="str"><v>fits</v></c></row></w>`, "<s/>", "<s/>")
	mixed := zipped(
		"b.csv", other,
		"x/a.csv", fits,
		"1.gpx", formattest.SampleGPX,
		"p.jpg", photo,
		"__MACOSX/x/._a.csv", fits,
		"x/", "",
	)
	tracks := zipped(
		"b.csv", other,
		"2.tcx.gz", gzipped(formattest.SampleTCX),
		"1.gpx", formattest.SampleGPX,
		"1.fit", formattest.SampleFIT,
		"r.gpx", route,
		"m.fit", formattest.FIT(typedef.FileMonitoringB),
	)
	for _, c := range []struct{ name, archive, sheet, want string }{
		{"one table fits", mixed, "", "x/a.csv: fits 1"},
		{"gzipped, and in a gzip", gzipped(zipped("a.csv.gz", gzipped(fits))), "", "a.csv.gz: fits 1"},
		{"a workbook", zipped("a.xlsx", book, "b.docx", zipped("word/document.xml", "")), "", "a.xlsx: fits"},
		{"a workbook's sheet", zipped("a.xlsx", book, "b.csv", fits), "S", "a.xlsx: fits"},
		{"the nearest", zipped("b.csv", other, "a.csv", nearly), "", "a.csv: nearly"},
		{"named", zipped("x/a.csv", fits, "x/b.csv", other, "c.zip", zipped()), "B.csv", "x/b.csv: other"},
		{"named in full", zipped("x/a.csv", fits, "a.csv", other), "a.csv", "a.csv: other"},
		{"in code page 437", zipped("Caf\x82.csv", other), "café.csv", "Café.csv: other"},
		{"decomposed", zipped("Cafe\u0301.csv", other), "Café.csv", "Café.csv: other"},
		{"named decomposed", zipped("Café.csv", other), "Cafe\u0301.csv", "Café.csv: other"},
		{"tracks", tracks, "", ": date 2026-03-01T09:00:00Z 2026-03-01T10:00:00Z"},
	} {
		if got := picked(t, c.archive, c.sheet); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestArchivesThatAreRefused(t *testing.T) {
	for _, c := range []struct{ archive, sheet, want string }{
		{zipped("a.csv", fits, "b.csv", fits), "", `several files in the archive hold such a table: "a.csv", "b.csv"`},
		{zipped("x/a.csv", fits, "y/a.csv", fits), "a.csv", `several files in the archive are named "a.csv"`},
		{zipped("a.csv", fits), "b.csv", `no file in the archive is named "b.csv"; it holds "a.csv"`},
		{zipped("r.gpx", route), "", "this is an archive of routes"},
		{zipped("r.gpx", route, "2.fit", formattest.SampleFIT[:30]), "", `in "2.fit": the fit file is damaged`},
		{zipped("a.xls", "\xd0\xcf\x11\xe0"), "", `in "a.xls": this is an old .xls workbook`},
		{zipped("a.csv", fits, "b.zip", zipped("b.csv", fits)), "", `in "b.zip": this is a zip within a zip`},
		{zippedAs(zip.FileHeader{Flags: 1}), "", "the zip archive is encrypted"},
		// An archive that claims exactly the limit is opened, and only then proves to be shorter.
		{zippedAs(zip.FileHeader{UncompressedSize64: 2 << 30}), "", `in "a.csv": the zip file is damaged`},
		{zippedAs(zip.FileHeader{UncompressedSize64: 2<<30 + 1}), "", `in "a.csv": the file unpacks past the limit`},
		{zippedAs(zip.FileHeader{Method: 9}), "", `in "a.csv": it is packed by a method`},
		{strings.Replace(zipped("a.csv", fits), "1,2", "1,3", 1), "", `in "a.csv": the zip file is damaged`},
		{zipped("a.csv", fits)[:60], "", "the xlsx or zip file is damaged"},
		{zipped(), "", "the archive holds no table and no track"},
	} {
		if got := picked(t, c.archive, c.sheet); !strings.HasPrefix(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestRefusalListsTenMembers(t *testing.T) {
	for count, wantEnd := range map[int]string{10: `"9", "10"`, 11: `"9", "10", and 1 more`} {
		var members []string
		for i := range count {
			members = append(members, strconv.Itoa(i+1), fits)
		}
		if got := picked(t, zipped(members...), ""); !strings.HasSuffix(got, wantEnd) {
			t.Errorf("%d members: got %q", count, got)
		}
	}
}

func TestDevicesOwnDistanceBeatsThatOfItsGPX(t *testing.T) {
	for _, archive := range []string{
		zipped("1.gpx", formattest.SampleGPX, "1.fit", formattest.SampleFIT),
		zipped("1.fit", formattest.SampleFIT, "1.gpx", formattest.SampleGPX),
	} {
		_, all, err := pick(archive, "")
		if err != nil {
			t.Fatal(err)
		}
		if distance := string(all[1].Cell(1)); distance != "1200 m" {
			t.Errorf("got %q", distance)
		}
	}
}

// FuzzZip checks that any bytes give a member or a fault, and no other error.
func FuzzZip(f *testing.F) {
	f.Add(zipped("a.csv", "fits,a\n", "1.gpx", formattest.SampleGPX), "")
	f.Add(zipped("1.fit", formattest.SampleFIT, "b.csv.gz", gzipped("a")), "b.csv.gz")
	f.Fuzz(func(t *testing.T, archive, name string) {
		if _, _, err := pick(archive, name); err != nil && !record.IsFault(err) {
			t.Errorf("not a fault of the file: %v", err)
		}
	})
}
