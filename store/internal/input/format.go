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
	W3C     Format = "w3c"
)

// Site is a folder of HTML files. No file has this format.
const Site Format = "html"

// formatTable says how each format is read. A format that can be told by its
// content also needs a case in detect.
var formatTable = []struct {
	format Format
	views  func(*File) ([]View, error)
}{
	{Counted, func(f *File) ([]View, error) { return []View{{Open: f.openCounted}}, nil }},
	{CSV, (*File).delimitedViews},
	{XLSX, func(f *File) ([]View, error) { return f.book.views(), nil }},
	{JSON, func(f *File) ([]View, error) { return f.surveyed(f.jsonView) }},
	{Log, func(f *File) ([]View, error) { return []View{{Named: true, Open: f.openLog}}, nil }},
	{W3C, func(f *File) ([]View, error) { return f.surveyed(f.w3cView) }},
}

// surveyed returns the one view of a format whose columns take a pass to find, and makes that pass only once.
func (f *File) surveyed(survey func() (View, error)) ([]View, error) {
	if f.surveyedView == nil {
		view, err := survey()
		if err != nil {
			return nil, err
		}
		f.surveyedView = &view
	}
	return []View{*f.surveyedView}, nil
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

// Formats lists every format, in the order that help and messages name them.
var Formats = func() (formats []Format) {
	for _, entry := range formatTable {
		formats = append(formats, entry.format)
	}
	return formats
}()
