package track

import "time"

// firstRealYear is before any watch recorded a track. An earlier time is a stand-in, such as the 1970 of planners.
const firstRealYear = 1990

var timeLayouts = []string{
	time.RFC3339,
	"2006-01-02T15:04:05Z0700",
	"2006-01-02T15:04:05Z07",
	"2006-01-02T15:04:05",
	time.DateTime,
}

// parseTime reads an XML time, which is in UTC unless it has an offset. It returns zero for what is no real time.
func parseTime(text string) time.Time {
	for _, layout := range timeLayouts {
		t, err := time.Parse(layout, text)
		if err == nil && t.Year() >= firstRealYear {
			return t
		}
	}
	return time.Time{}
}
