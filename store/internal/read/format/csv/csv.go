// Package csv reads text whose cells are divided by commas, semicolons, tabs or bars.
//
// It takes text, and gives a view for each delimiter that the text may have. Start with Views. reader.go finds the
// records, and splitter.go cuts one into cells.
//
// Unlike encoding/csv, it ends a line at a lone CR, bounds a record, and never lets a stray quote swallow later lines.
package csv

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/lines"
	"github.com/tally/tally/store/internal/read/record"
)

const (
	// sampleRecords is how many records choose the delimiter. That is enough to outvote the titles above a table.
	sampleRecords = 100
	// maxSepLine is how much of the first line is looked at for "sep=;". Only padding can follow that.
	maxSepLine = 64
)

// Views returns a view for each delimiter, the likeliest first. If a delimiter is given, or the text declares one,
// there is only its view. A given delimiter of 0 is none.
func Views(text content.Text, given byte) []record.View {
	if given != 0 {
		return []record.View{view(text, given)}
	}
	if declared := declaredDelimiter(lines.NewScanner(text)); declared != 0 {
		return []record.View{view(text, declared)}
	}
	var views []record.View
	for _, delimiter := range likeliestDelimiters(text) {
		views = append(views, view(text, delimiter))
	}
	return views
}

// WholeLines returns the view in which each line is one cell.
func WholeLines(text content.Text) record.View { return view(text, '\n') }

func view(text content.Text, delimiter byte) record.View {
	return record.View{Delimiter: delimiter, Open: func() (record.Reader, error) {
		return newDelimitedReader(text, delimiter), nil
	}}
}

// declaredDelimiter peeks at the "sep=;" that tells Excel how to split a file. It returns 0 if there is none.
func declaredDelimiter(scanner *lines.Scanner) byte {
	if scanner.Start() != nil {
		return 0
	}
	head := scanner.Peek(maxSepLine)
	line := bytes.TrimPrefix(head[:lines.End(head)], []byte(`"`))

	const prefix = "sep="
	if len(line) <= len(prefix) || !bytes.EqualFold(line[:len(prefix)], []byte(prefix)) {
		return 0
	}
	delimiter := line[len(prefix)]
	padding := string(line[len(prefix)+1:])
	if delimiter >= utf8.RuneSelf || strings.Trim(padding, `" `+string(delimiter)) != "" {
		return 0
	}
	return delimiter
}

// likeliestDelimiters orders the delimiters by how evenly they split the first records.
func likeliestDelimiters(text content.Text) []byte {
	// This order breaks a tie. The comma comes late, since it may be a decimal mark.
	delimiters := []byte("\t;,|")
	evenness := map[byte]int{}
	for _, delimiter := range delimiters {
		evenness[delimiter] = countEvenRecords(newDelimitedReader(text, delimiter))
	}
	slices.SortStableFunc(delimiters, func(a, b byte) int { return evenness[b] - evenness[a] })
	if evenness[delimiters[0]] == 0 {
		// Nothing splits the first records, so the comma comes first after all.
		return []byte(",;\t|")
	}
	return delimiters
}

// countEvenRecords returns how many of the first records have the commonest width, among those with several cells.
// It stops at an error, which is reported when the chosen view reaches it.
func countEvenRecords(records record.Reader) int {
	byWidth := map[int]int{}
	most := 0
	for range sampleRecords {
		r, err := records.Next()
		if err != nil {
			break
		}
		if width := len(r.Cells); width > 1 {
			byWidth[width]++
			most = max(most, byWidth[width])
		}
	}
	return most
}
