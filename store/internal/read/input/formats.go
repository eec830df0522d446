package input

import (
	"github.com/tally/tally/store/internal/read/format/accesslog"
	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/counted"
	"github.com/tally/tally/store/internal/read/format/csv"
	"github.com/tally/tally/store/internal/read/format/json"
	"github.com/tally/tally/store/internal/read/format/track"
	"github.com/tally/tally/store/internal/read/format/wordpress"
	"github.com/tally/tally/store/internal/read/record"
)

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
	// WordPress is the XML export of such a site.
	WordPress Format = "wordpress"
	// Zip is an archive of files in the other formats. See File.Pick.
	Zip Format = "zip"
	// Site is a folder of HTML files. No File has this format.
	Site Format = "html"
)

// formats says how each format is read. To be told by its content, a format also needs a case in detect.go.
var formats = []struct {
	name  Format
	views func(*File) ([]record.View, error)
}{
	{Counted, func(f *File) ([]record.View, error) { return []record.View{counted.View(f.text)}, nil }},
	{CSV, func(f *File) ([]record.View, error) { return csv.Views(f.text, f.options.Delimiter), nil }},
	{XLSX, func(f *File) ([]record.View, error) { return f.workbook.Views() }},
	{JSON, func(f *File) ([]record.View, error) { return oneView(json.View(f.text)) }},
	{Log, func(f *File) ([]record.View, error) { return oneView(accesslog.View(f.text, f.options.LogFormat)) }},
	{W3C, func(f *File) ([]record.View, error) { return oneView(accesslog.W3CView(f.text)) }},
	{WordPress, func(f *File) ([]record.View, error) { return []record.View{wordpress.View(f.text)}, nil }},
	{GPX, trackViews},
	{TCX, trackViews},
	{FIT, trackViews},
	{Zip, func(f *File) ([]record.View, error) { return oneView(zippedTracksView(f.archive, f.tracks, f.options)) }},
}

// trackFormats says how the workouts of each kind of track are read.
var trackFormats = map[Format]func(content.Text) ([]track.Workout, error){
	GPX: track.ReadGPX,
	TCX: track.ReadTCX,
	FIT: track.ReadFIT,
}

// Formats lists every format of a file, in the order that help and messages name them.
var Formats = formatNames()

func formatNames() []Format {
	var names []Format
	for _, format := range formats {
		names = append(names, format.name)
	}
	return names
}

func oneView(view record.View, err error) ([]record.View, error) {
	if err != nil {
		return nil, err
	}
	return []record.View{view}, nil
}

func isTrackFormat(format Format) bool { return trackFormats[format] != nil }

func trackViews(f *File) ([]record.View, error) {
	workouts, err := readWorkouts(f)
	if err != nil {
		return nil, err
	}
	return []record.View{track.View(workouts)}, nil
}

// readWorkouts reads a file in one of the trackFormats.
func readWorkouts(f *File) ([]track.Workout, error) {
	workouts, err := trackFormats[f.Format](f.text)
	return workouts, content.Damaged(string(f.Format), err)
}
