package input

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// WholeLines returns the view of delimited text in which each line is one cell.
func (f *File) WholeLines() View { return f.delimitedView('\n') }

func (f *File) delimitedView(delimiter byte) View {
	return View{Delimiter: delimiter, Open: func() (Reader, error) {
		s := f.scan()
		if declaredDelimiter(s) != 0 {
			s.skipLine()
		}
		return newDelimitedReader(s, delimiter), nil
	}}
}

// declaredDelimiter reads the "sep=;" that tells Excel how to split a file.
func declaredDelimiter(s *scanner) byte {
	if s.start() != nil {
		return 0
	}
	line := s.peek(64)
	line = bytes.TrimPrefix(line[:lineEnd(line)], []byte(`"`))
	if len(line) < 5 || !bytes.EqualFold(line[:4], []byte("sep=")) || line[4] >= 0x80 ||
		strings.Trim(string(line[5:]), `" `+string(line[4])) != "" {
		return 0
	}
	return line[4]
}

// delimitedViews orders the delimiters by how evenly they split the first
// records. A comma loses a tie, since it may be a decimal mark.
func (f *File) delimitedViews() (views []View, _ error) {
	if given := cmp.Or(f.options.Delimiter, declaredDelimiter(f.scan())); given != 0 {
		return []View{f.delimitedView(given)}, nil
	}
	var evenness [256]int
	for _, delimiter := range []byte("\t;,|") {
		view := f.delimitedView(delimiter)
		views, evenness[delimiter] = append(views, view), commonestWidth(view)
	}
	slices.SortStableFunc(views, func(a, b View) int { return evenness[b.Delimiter] - evenness[a.Delimiter] })
	// If nothing splits the first records, the comma comes first after all.
	if evenness[views[0].Delimiter] == 0 {
		views[0], views[2] = views[2], views[0]
	}
	return views, nil
}

// commonestWidth counts the first records that share a width above one. It stops
// at an error, which is reported when the chosen view reaches it.
func commonestWidth(view View) (records int) {
	reader, err := view.Open()
	widths := map[int]int{}
	for n := 0; n < 100 && err == nil; n++ {
		var r *Record
		r, err = reader.Next()
		if err == nil && len(r.Cells) > 1 {
			widths[len(r.Cells)]++
			records = max(records, widths[len(r.Cells)])
		}
	}
	return records
}
