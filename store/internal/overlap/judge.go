package overlap

import (
	"bytes"
	"cmp"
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

// Judge compares a file with the earlier loads. When merging,
// shared records are expected and not looked for.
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
		if reread, err := h.rereads(f, p); err != nil || reread && v.Held < p.Records {
			return Verdict{Finding: Reread, Earlier: p}, err
		}
	}
	if merging {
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
		// A copy from when the file was cut off ends in the piece that has been taken back.
		if f.OpenLine != 0 && p.OpenLine == 0 && f.Records == p.Records+1 && len(p.OpenText) > 0 && bytes.Equal(f.OpenText, p.OpenText) && !h.isTip(p) {
			v.Held = f.Records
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

// rereads reports whether the file holds the text of an earlier load, and gets other records from it.
func (h *History) rereads(f *File, p *Print) (reread bool, err error) {
	if n := min(p.Head.Len(), f.Head.Len()); p.Bytes == f.Bytes ||
		matching(f.HeadText, 0, p.HeadText, 0, 1) >= n && matching(f.Head, 0, p.Head, 0, 1) < n {
		return true, nil
	}
	if p != h.latest(f) {
		return false, nil
	}
	// Under its own path, that text may since have moved down.
	records := map[uint64]uint64{}
	for i := range p.Head.Len() {
		records[p.HeadText.At(i)] = p.Head.At(i)
	}
	var readErr error
	err = each(f.Written, 0, func(position int64, texts Hashes) bool {
		for i := 0; i < texts.Len() && !reread && readErr == nil; i++ {
			if record, ok := records[texts.At(i)]; ok {
				var now Hashes
				now, readErr = read(f.Hashes, position+int64(i), 1)
				reread = readErr == nil && now.At(0) != record
				delete(records, texts.At(i))
			}
		}
		return !reread && readErr == nil
	})
	return reread, cmp.Or(err, readErr)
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
		// Under another path it takes more than one or two equal rows.
		convincing := p == h.latest(f) || found >= run || f.Records == p.Records+p.BadRows
		if err = cmp.Or(err, readErr); err != nil || found == p.Records && convincing {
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

// Resembles returns an earlier load that a new file is too like for chance,
// though no rule recognises it: it has the same values under other columns or
// flags, or it is that path's rows in another order or with scattered changes.
func (h *History) Resembles(f *File) (*Print, error) {
	for _, p := range slices.Backward(h.prints) {
		if p.Records == f.Records && f.Records >= run &&
			(p.RecordSum == f.RecordSum || p.ValueSum == f.ValueSum && f.Span.First != f.Span.Last) {
			return p, nil
		}
	}
	p := h.latest(f)
	if p == nil || max(p.Span.First, f.Span.First) >= min(p.Span.Last, f.Span.Last) {
		return nil, nil
	}
	missing := map[uint64]bool{}
	for i := range min(p.Head.Len(), p.Tail.Len()) {
		missing[p.Head.At(i)], missing[p.Tail.At(i)] = true, true
	}
	sample := len(missing)
	err := each(f.Hashes, 0, func(_ int64, hashes Hashes) bool {
		for i := range hashes.Len() {
			delete(missing, hashes.At(i))
		}
		return true
	})
	if found := sample - len(missing); found < run || 3*found < sample {
		return nil, err
	}
	return p, err
}
