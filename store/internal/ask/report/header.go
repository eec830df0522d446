package report

import (
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/sqltext"
)

const byteOrderMark = "\ufeff"

// Parse reads a report's file. Its header is the "-- key: value" comments before the query. Its other comments stay in
// the SQL, and so does one with a value that its key cannot take: it may be prose.
func Parse(name, text string) Definition {
	comments, query := cutComments(strings.TrimPrefix(text, byteOrderMark))
	d := Definition{Name: name, Title: name}
	for line := range strings.Lines(comments) {
		key, value, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "--"), ":")
		key = strings.ToLower(strings.TrimSpace(key))
		value = strings.TrimSpace(value)
		if value == "" || !setKey(&d, key, value, query) {
			d.SQL += line
		}
	}
	d.SQL += query
	return d
}

// cutComments cuts a text behind the comments and blank lines that it starts with.
func cutComments(text string) (comments, query string) {
	end := 0
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		if trimmed != "" && !strings.HasPrefix(trimmed, "--") {
			break
		}
		end += len(line)
	}
	return text[:end], text[end:]
}

// setKey gives a definition one line of its header. It reports false if there is no such key, or it has no such value.
func setKey(d *Definition, key, value, query string) bool {
	switch key {
	case "title":
		d.Title = value
	case "help":
		d.Help = value
	case "empty":
		d.Empty = value
	case "format":
		d.Format = value
	case "figure":
		d.Figure = value
	case "caption":
		d.Caption = value
	case "line":
		d.Line = value
	case "line-caption":
		d.LineCaption = value
	case "subject":
		d.Subject = splitList(value)
	case "one-line":
		return setSwitch(&d.OneLine, value)
	case "counted-query":
		return setSwitch(&d.CountedQuery, value)
	case "adds-up":
		return setOptionalSwitch(&d.AddsUp, value)
	case "top":
		return setTop(&d.Top, value)
	case "cents":
		return setColumns(&d.Cents, value, query)
	case "metres":
		return setColumns(&d.Metres, value, query)
	case "mean-metres":
		return setColumns(&d.MeanMetres, value, query)
	case "seconds-per-km":
		return setColumns(&d.SecondsPerKm, value, query)
	case "per-cent":
		return setColumns(&d.PerCent, value, query)
	default:
		return false
	}
	return true
}

func splitList(value string) []string {
	items := strings.Split(value, ",")
	for i, item := range items {
		items[i] = strings.TrimSpace(item)
	}
	return items
}

func setSwitch(field *bool, value string) bool {
	if value != "yes" && value != "no" {
		return false
	}
	*field = value == "yes"
	return true
}

func setOptionalSwitch(field **bool, value string) bool {
	var isOn bool
	if !setSwitch(&isOn, value) {
		return false
	}
	*field = &isOn
	return true
}

func setTop(field *int, value string) bool {
	if value == "all" {
		*field = allRows
		return true
	}
	top, err := strconv.Atoi(value)
	if err != nil || top <= 0 {
		return false
	}
	*field = top
	return true
}

// setColumns takes a list of names, if the query holds them all.
func setColumns(field *[]string, value, query string) bool {
	columns := splitList(value)
	for _, column := range columns {
		if !sqltext.Mentions(query, strings.ToLower(column)) {
			return false
		}
	}
	*field = columns
	return true
}
