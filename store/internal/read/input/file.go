// Package input opens a file of any format. It takes the file's bytes, unpacks any gzip, tells the format, and gives
// the views that the format's own package makes. It knows nothing of what the records mean.
//
// Start with Open and File.Views. formats.go lists the formats, detect.go tells them apart, and archive.go chooses the
// file to load from a zip archive.
package input

import (
	"fmt"
	"io"

	"golang.org/x/text/encoding"

	"github.com/tally/tally/store/internal/read/format/accesslog"
	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/csv"
	"github.com/tally/tally/store/internal/read/format/xlsx"
	"github.com/tally/tally/store/internal/read/format/zip"
	"github.com/tally/tally/store/internal/read/record"
)

// Options override what a file's content would decide. Those that are zero override nothing.
type Options struct {
	Format    Format
	Encoding  encoding.Encoding
	Delimiter byte
	LogFormat *accesslog.Format
}

// File is an input whose format is known. It can be read any number of times.
type File struct {
	Format  Format
	Gzipped bool
	// Member is the file's name in the zip archive that it is from, if any.
	Member string

	options Options
	// text is the file without its gzip. Of a binary format only the bytes count.
	text content.Text
	// archive is set for Zip and XLSX, and workbook for XLSX alone.
	archive  *zip.Archive
	workbook *xlsx.Workbook
	// tracks are the members of a zip archive that Pick chose.
	tracks []zip.Member

	// views and viewsErr are what Views returns, once hasViews is set.
	views    []record.View
	viewsErr error
	hasViews bool
}

// Open tells the format of a file, and refuses one that tally cannot read. The File must be closed.
func Open(section *io.SectionReader, options Options) (*File, error) {
	unpacked, isGzipped, err := withoutGzip(content.Of(section))
	if err != nil {
		return nil, err
	}
	return open(unpacked, isGzipped, options, "")
}

// open is Open for a file without its gzip, which may be the member of an archive.
func open(unpacked content.Opener, isGzipped bool, options Options, member string) (*File, error) {
	head, err := unpacked.Head()
	if err != nil {
		return nil, err
	}
	if err := refuseBySignature(head); err != nil {
		return nil, err
	}
	f := &File{Gzipped: isGzipped, Member: member, options: options, text: content.Text{Bytes: unpacked}}
	if options.Format == XLSX || options.Format == Zip || zip.IsStart(head) {
		err = f.openArchive()
	} else {
		f.Format, f.text.Encoding, err = detect(unpacked, head, options)
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// openArchive opens the file as a zip archive, and tells a workbook from any other.
func (f *File) openArchive() error {
	if err := refuseInnerArchive(f.Member); err != nil {
		return err
	}
	archive, err := zip.Open(f.text.Bytes)
	if err != nil {
		return content.Damaged("xlsx or zip", err)
	}
	f.archive = archive
	if err := refuseDocument(archive); err != nil {
		return err
	}
	f.Format = Zip
	if xlsx.IsWorkbook(archive) {
		f.Format = XLSX
		f.workbook = xlsx.New(archive)
	}
	return nil
}

// Close frees what the file holds, but not the section that it was opened on. It may be called more than once.
func (f *File) Close() {
	if f.workbook != nil {
		f.workbook.Close()
	}
	if f.archive != nil {
		f.archive.Close()
	}
}

// Views returns the tables that the file can be read as, the likeliest first.
// The first call may take a pass over the file.
func (f *File) Views() ([]record.View, error) {
	if !f.hasViews {
		f.views, f.viewsErr = f.makeViews()
		f.hasViews = true
	}
	return f.views, f.viewsErr
}

func (f *File) makeViews() ([]record.View, error) {
	for _, format := range formats {
		if format.name == f.Format {
			return format.views(f)
		}
	}
	return nil, fmt.Errorf("no format is called %q", f.Format)
}

// WholeLines returns the view of a CSV file in which each line is one cell.
func (f *File) WholeLines() record.View { return csv.WholeLines(f.text) }

// Encoding names the encoding that the file is read in.
func (f *File) Encoding() string { return f.text.EncodingName() }

// IsTrack reports whether the file is a watch's track, or an archive of them.
func (f *File) IsTrack() bool { return isTrackFormat(f.Format) || f.Format == Zip }

// IsNamed reports whether the file is an archive's member with a name, which may leave out its folders.
func (f *File) IsNamed(name string) bool { return zip.IsNamed(f.Member, name) }

// RefuseUnknownLog returns a fault if the file seems to be an access log in a format of its own, and otherwise nil.
// The fault suggests a format that matches the file's first lines.
func (f *File) RefuseUnknownLog() error {
	if f.Format != CSV && f.Format != Log {
		return nil
	}
	return accesslog.RefuseUnknown(f.text)
}

// Pick returns the file whose table is to be loaded, which is f itself unless that is a zip archive.
// Of an archive it is the first of these that there is:
//
//   - the member with the given name, or else the workbook that may have a sheet with that name;
//   - the one table that lacks no field;
//   - its tracks, as f, if they lack fewer fields than any table;
//   - the table that lacks the fewest.
//
// The function lacks says how far a file is from holding the table, as FitsByWords describes. The result must be
// closed, as f must.
func (f *File) Pick(name string, lacks func(*File) int) (*File, error) {
	if f.Format != Zip {
		return f, nil
	}
	table, tracks, err := chooseMembers(f.archive, name, f.options, lacks)
	if err != nil {
		return nil, err
	}
	if tracks != nil {
		f.tracks = tracks
		return f, nil
	}
	return openMember(table, f.options)
}
