// Package accesslog reads web servers' logs. It takes text, and gives a view with a record for each request.
//
// Start with View, which reads the Common and Combined formats (common.go) or one that the user gives (format.go).
// For a log in an unknown format, suggest.go proposes one. W3CView reads the logs of IIS and CloudFront (w3c.go).
package accesslog

import (
	"cmp"
	"errors"
	"io"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// View reads a log in the given format or, if that is nil, in the Common or Combined one.
// If no line is good, it refuses a log whose format was given, and one for which it can suggest a format.
func View(text content.Text, format *Format) (record.View, error) {
	view := commonView(text)
	if format != nil {
		view = format.view(text)
	}
	badLine, err := firstLineIfAllAreBad(view)
	if err != nil || badLine == 0 {
		return view, err
	}
	if format == nil {
		return view, RefuseUnknown(text)
	}
	return view, &problem.Problem{
		Line:     badLine,
		Flag:     problem.Flag{Name: "log-format"},
		Cause:    "matches neither this line nor any other",
		Remedies: formatRemedies(text),
	}
}

// RefuseUnknown returns a fault if a text seems to be a log in a format of its own, and otherwise nil.
// The fault suggests a format that matches the first lines.
func RefuseUnknown(text content.Text) error {
	remedies := formatRemedies(text)
	if remedies == nil {
		return nil
	}
	return &problem.Problem{Cause: "this seems to be a server's log in a layout of its own", Remedies: remedies}
}

// formatRemedies returns the remedy that suggests a format for a text, or nil if none fits.
func formatRemedies(text content.Text) []problem.Remedy {
	format := suggestFormat(firstLines(text))
	if format == "" {
		return nil
	}
	const advice = "give the log_format from the server's settings, or this one, which fits the first lines:"
	return []problem.Remedy{problem.WithFlag(advice, "log-format", format)}
}

// firstLineIfAllAreBad returns the number of the first whole line, or 0 if any line is good or none is whole.
func firstLineIfAllAreBad(view record.View) (int, error) {
	_, records, err := view.OpenNamed()
	if err != nil {
		return 0, err
	}
	first := 0
	for {
		r, err := records.Next()
		if errors.Is(err, io.EOF) {
			return first, nil
		}
		if err != nil {
			return 0, err
		}
		if r.Fault == "" {
			return 0, nil
		}
		if !r.Unended && !r.Torn {
			first = cmp.Or(first, r.Line)
		}
	}
}
