package input

import "fmt"

// Format is a kind of file.
type Format string

// The formats. Any of them may be gzipped.
const (
	Counted Format = "counted"
	CSV     Format = "csv"
	XLSX    Format = "xlsx"
	JSON    Format = "json"
	Log     Format = "log"
	W3C     Format = "w3c"
	GPX     Format = "gpx"
	TCX     Format = "tcx"
	FIT     Format = "fit"
	// Zip is an archive of files in the other formats. See File.Pick.
	Zip Format = "zip"
	// Site is a folder of HTML files. No file has this format.
	Site Format = "html"
)

// readers says how each format is read. A format that its content tells also needs a case in detect.go.
var readers = []struct {
	format Format
	views  func(*File) ([]View, error)
}{
	{Counted, (*File).countedViews},
	{CSV, (*File).delimitedViews},
	{XLSX, (*File).sheetViews},
	{JSON, (*File).jsonViews},
	{Log, (*File).logViews},
	{W3C, (*File).w3cViews},
	{GPX, (*File).trackViews},
	{TCX, (*File).trackViews},
	{FIT, (*File).trackViews},
	{Zip, (*File).trackViews},
}

// Formats lists every format of a file, in the order that help and messages name them.
var Formats = func() (formats []Format) {
	for _, reader := range readers {
		formats = append(formats, reader.format)
	}
	return formats
}()

// View is one way to read a file as a table: a sheet, or a delimiter.
type View struct {
	Sheet     string
	Delimiter byte
	// Hidden is set for a sheet that its workbook does not show.
	Hidden bool
	// Named is set if the format itself names the columns. The first record then holds the names.
	Named bool
	// Parts counts the last columns that only repeat what others hold, as request.uri does.
	Parts int
	// UTC lists the columns whose times are in UTC without saying so.
	UTC []int
	// From1904 is set if the view's serial dates count from 1904.
	From1904 bool
	// Open starts at the first record.
	Open func() (Reader, error)
}

// Views returns the ways to read the file, the likeliest first. The first call may take a pass over the file.
func (f *File) Views() ([]View, error) {
	for _, reader := range readers {
		if reader.format == f.Format {
			if f.views == nil && f.viewsErr == nil {
				f.views, f.viewsErr = reader.views(f)
			}
			return f.views, f.viewsErr
		}
	}
	return nil, fmt.Errorf("no format is called %q", f.Format)
}

// OpenNamed returns the column names of a Named view, and its records.
func (v View) OpenNamed() (names []string, records Reader, err error) {
	records, err = v.Open()
	if err != nil {
		return nil, nil, err
	}
	header, err := records.Next()
	if err != nil {
		return nil, nil, err
	}
	for _, name := range header.Cells {
		names = append(names, string(name))
	}
	return names, records, nil
}

// namedView returns the view of a text whose records stand under names that the format gives.
func (f *File) namedView(names []string, read func(*scanner) Reader) View {
	return View{Named: true, Open: func() (Reader, error) { return withHeader(names, read(f.scan())), nil }}
}

// withHeader yields a record of names, and then the records of rest.
func withHeader(names []string, rest Reader) Reader {
	header := &Record{}
	for _, name := range names {
		header.Cells = append(header.Cells, []byte(name))
	}
	return readerFunc(func() (*Record, error) {
		if first := header; first != nil {
			header = nil
			return first, nil
		}
		return rest.Next()
	})
}
