package overlap

import (
	"bytes"
	"slices"
)

// CutOff returns the load whose last record was only the start of a line of
// the file. textAt returns the file's record on a line, as written.
func (h *History) CutOff(f *File, textAt func(line int) ([]byte, error)) (*Print, error) {
	prints := h.beginningAlike(f)
	if p := h.latest(f); p != nil && p.Records == 1 {
		prints = append(prints, p)
	}
	for _, p := range slices.Backward(prints) {
		// Under another path, one or two equal rows with no date are not enough to take a row back.
		if p.OpenLine == 0 || !h.isTip(p) || !f.samePath(p) && !f.dated() && p.Records <= run {
			continue
		}
		shared, err := h.shared(f, p)
		if err != nil {
			return nil, err
		}
		if shared != p.Records-1 {
			continue
		}
		text, err := textAt(p.OpenLine)
		if err != nil || Extends(text, p.OpenText) {
			return p, err
		}
	}
	return nil, nil
}

// Extends reports whether text is a fragment with more after it.
func Extends(text, fragment []byte) bool {
	// A character that was cut in two is decoded as U+FFFD.
	whole := bytes.TrimRight(fragment, "\ufffd")
	return bytes.HasPrefix(text, whole) && !bytes.Equal(text, fragment)
}
