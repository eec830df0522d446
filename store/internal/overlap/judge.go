package overlap

import (
	"bytes"
	"slices"

	"github.com/tally/tally/store/internal/cell"
)

// Finding is how a file stands to earlier loads.
type Finding int

// The findings. After the last three, loading the file as it is would count rows twice.
const (
	New      Finding = iota
	Known            // an earlier load holds every record
	Grown            // it begins with all of an earlier load
	Overlaps         // it shares a run of records with one
	Mended           // it is one with its bad rows put right
	Reread           // it is one, read with other flags
)

// Verdict is a finding about a file.
type Verdict struct {
	Finding Finding
	// Earlier is the load that the finding is about.
	Earlier *Print
	// Held counts the records at the file's start that are in the database.
	Held int64
	// Continues is set if the rest can be added to Earlier's series.
	Continues bool
	// Unsure is set if nothing but equal values suggests that the records are the same ones.
	Unsure bool
}

// Judge compares a file with the earlier loads. When merging, or continuing a
// merge, shared records are expected and not looked for.
func (h *History) Judge(f *File, merging bool) (Verdict, error) {
	v, err := h.byBeginning(f)
	if err != nil || v.Finding == Known {
		return v, err
	}
	for _, p := range slices.Backward(h.prints) {
		if p.Scope != f.Scope || v.Earlier != nil && p.Series == v.Earlier.Series {
			continue
		}
		if p.RecordSum == f.RecordSum && p.Records == f.Records && (f.dated() || f.HasIDs || f.samePath(p)) {
			return Verdict{Finding: Known, Earlier: p, Held: f.Records}, nil
		}
		if reread, err := f.rereads(p); err != nil || reread && v.Held < p.Records {
			return Verdict{Finding: Reread, Earlier: p}, err
		}
	}
	if merging || v.Continues && v.Earlier.Merged {
		return v, nil
	}
	if p, err := h.mended(f, v); p != nil || err != nil {
		return Verdict{Finding: Mended, Earlier: p}, err
	}
	if p, err := h.overlapping(f, v); p != nil || err != nil {
		return Verdict{Finding: Overlaps, Earlier: p}, err
	}
	return v, nil
}

// byBeginning finds the load that accounts for the most of the file's start.
func (h *History) byBeginning(f *File) (best Verdict, err error) {
	prints := h.beginningAlike(f)
	shared := map[int64]int64{}
	for _, p := range prints {
		if h.isTip(p) {
			if shared[p.Series], err = h.shared(f, p); err != nil {
				return best, err
			}
		}
	}
	// A series has had every path that any of its loads had.
	familiar := map[int64]bool{}
	for _, p := range prints {
		familiar[p.Series] = familiar[p.Series] || f.samePath(p)
	}
	for _, p := range prints {
		v := Verdict{Finding: Grown, Earlier: p, Held: min(p.Records, f.Records), Continues: h.isTip(p)}
		if v.Held > shared[p.Series] {
			continue
		}
		if v.Held == f.Records {
			v.Finding, v.Continues = Known, false
		}
		v.Unsure = !f.dated() && !f.HasIDs && !familiar[p.Series]
		if v.Held > best.Held || v.Held == best.Held && v.outranks(f, best) {
			best = v
		}
	}
	return best, nil
}

func (v Verdict) outranks(f *File, other Verdict) bool {
	if ours, theirs := f.samePath(v.Earlier), f.samePath(other.Earlier); ours != theirs && v.Continues == other.Continues {
		return ours
	}
	return v.Continues
}

// rereads reports whether the file starts with the text of an earlier load.
func (f *File) rereads(p *Print) (bool, error) {
	switch {
	case p.Bytes == f.Bytes:
		return true, nil
	case p.FirstCells != f.FirstCells || f.Records == 0:
		return false, nil
	case p.Head.At(0) != f.Head.At(0):
		return true, nil
	case p.Records > f.Records:
		return false, nil
	}
	digest, err := f.writtenDigest(p.Records)
	return digest == p.AllCells, err
}

// mended returns a load with bad rows whose good ones are all in the file, in order.
func (h *History) mended(f *File, v Verdict) (*Print, error) {
	for _, p := range slices.Backward(h.prints) {
		if p.Scope != f.Scope || p.BadRows == 0 || !h.isTip(p) || p.Records > f.Records || p.Records <= v.Held ||
			p != h.latest(f) && !f.Span.Meets(p.Span) && !shareAny(f.Head, p.Head) {
			continue
		}
		var ours Hashes
		var position, found int64
		var readErr error
		err := h.ledger(p.Series, cell.Span{}, func(c Chunk) bool {
			for i := 0; i < c.Hashes.Len(); ours = ours[8:] {
				if len(ours) == 0 {
					if ours, readErr = read(f.Hashes, position, 4096); readErr != nil || len(ours) == 0 {
						return false
					}
					position += int64(ours.Len())
				}
				if ours.At(0) == c.Hashes.At(i) {
					i, found = i+1, found+1
				}
			}
			return true
		})
		if err == nil {
			err = readErr
		}
		// Under another path it takes more than one or two equal rows.
		if err != nil || found == p.Records && (p == h.latest(f) || found >= run) {
			return p, err
		}
	}
	return nil, nil
}

func shareAny(a, b Hashes) bool {
	for i := range a.Len() {
		for j := range b.Len() {
			if a.At(i) == b.At(j) {
				return true
			}
		}
	}
	return false
}

// CutOff returns the load whose last record was only the start of a line of
// the file. textAt returns the file's record on a line, as written.
func (h *History) CutOff(f *File, textAt func(line int) ([]byte, error)) (*Print, error) {
	prints := h.beginningAlike(f)
	if p := h.latest(f); p != nil && p.Records == 1 {
		prints = append(prints, p)
	}
	for _, p := range slices.Backward(prints) {
		if p.OpenLine == 0 || !h.isTip(p) {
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
	return bytes.HasPrefix(text, whole) && len(text) > len(whole) && !bytes.Equal(text, fragment)
}

// Twin returns an earlier load that was not recognised, though it stored the
// same rows. That is likelier a mistake than chance.
func (h *History) Twin(f *File) *Print {
	for _, p := range slices.Backward(h.prints) {
		if p.Records == f.Records && f.Records >= run &&
			(p.RecordSum == f.RecordSum || p.ValueSum == f.ValueSum && f.Span.First != f.Span.Last) {
			return p
		}
	}
	return nil
}
