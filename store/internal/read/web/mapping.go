package web

import (
	"maps"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
)

// MapLog returns some options with the page and the date of an access log mapped, unless a flag gives them.
// A server often logs each in several forms, among which the usual search could not choose.
// For any other file it returns the options as they are.
func MapLog(in *input.File, options columns.Options) (columns.Options, error) {
	views, err := in.Views()
	if err != nil || len(views) != 1 || !views[0].Named {
		return options, err
	}
	header, _, err := views[0].OpenNamed()
	if err != nil {
		return options, err
	}
	l, err := findLayout(in.Format, views[0], header)
	if err != nil || !l.isLog {
		return options, err
	}
	mapped := map[string]string{}
	if _, isSet := options.Set["page_code"]; !isSet && len(l.page) > 0 {
		mapped["page_code"] = columns.Number(l.page[0])
	}
	if _, isSet := options.Set["date"]; !isSet && len(l.date) > 0 {
		mapped["date"] = columns.Number(l.date[0])
		if len(l.clock) > 0 {
			mapped["date"] += "+" + columns.Number(l.clock[0])
		}
	}
	maps.Copy(mapped, options.Map)
	options.Map = mapped
	return options, nil
}
