package input

// Format is a kind of file.
type Format string

// The formats. Any of them may be gzipped.
const (
	Counted Format = "counted"
	CSV     Format = "csv"
	XLSX    Format = "xlsx"
	JSON    Format = "json"
	Log     Format = "log"
)

// formatTable says how each format is read. A format that can be told by its
// content also needs a case in detect.
var formatTable = []struct {
	format Format
	views  func(*File) ([]View, error)
}{
	{Counted, func(f *File) ([]View, error) { return []View{{Open: f.openCounted}}, nil }},
	{CSV, (*File).delimitedViews},
	{XLSX, func(f *File) ([]View, error) { return f.book.views(), nil }},
	{JSON, func(f *File) ([]View, error) { return []View{f.jsonView()}, nil }},
	{Log, func(f *File) ([]View, error) { return []View{{Named: true, Open: f.openLog}}, nil }},
}

// Formats lists every format, in the order that help and messages name them.
var Formats = func() (formats []Format) {
	for _, entry := range formatTable {
		formats = append(formats, entry.format)
	}
	return formats
}()
