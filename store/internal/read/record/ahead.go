package record

import (
	"slices"
	"sync"
)

const (
	// firstAhead is how many records are read one by one. A short file then takes no goroutine and no copies.
	firstAhead = 2000
	// chunkBytes is about how much memory the records of a chunk take. Two chunks fit in a core's cache.
	chunkBytes = 256 << 10
	// bytesPerRecord and bytesPerCell are what each takes besides its text.
	bytesPerRecord = 180
	bytesPerCell   = 24
)

// Ahead is a Reader that has another goroutine cut the next records from the file, while its caller works on these.
// It is not for a workbook, whose records ask their Sheet. It must be closed.
type Ahead struct {
	source Reader
	// given counts the records that were read one by one.
	given int
	// current is being given out, and coming is being filled.
	current, coming *chunk
	filling         sync.WaitGroup
}

// NewAhead returns an Ahead that has read nothing yet.
func NewAhead(source Reader) *Ahead { return &Ahead{source: source} }

// Next returns what the source's Next would.
func (a *Ahead) Next() (*Record, error) {
	if a.given < firstAhead {
		a.given++
		return a.source.Next()
	}
	if a.current == nil {
		a.current, a.coming = new(chunk), new(chunk)
		a.coming.fill(a.source)
	}
	for a.current.given == len(a.current.records) {
		if a.current.err != nil {
			return nil, a.current.err
		}
		a.takeComing()
	}
	a.current.given++
	return &a.current.records[a.current.given-1], nil
}

// takeComing makes the coming chunk the current one, and has the other filled again.
func (a *Ahead) takeComing() {
	a.filling.Wait()
	a.current, a.coming = a.coming, a.current
	if a.current.err == nil {
		a.filling.Go(func() { a.coming.fill(a.source) })
	}
}

// Close returns once the source is not being read.
func (a *Ahead) Close() { a.filling.Wait() }

// chunk holds copies of some records, and the error that followed them, if any.
type chunk struct {
	records []Record
	err     error
	// given counts the records that Next has returned.
	given int

	// The records' slices are parts of these.
	text  []byte
	cells [][]byte
	kinds []Kind
}

// fill empties the chunk, and copies the next records into it.
func (c *chunk) fill(source Reader) {
	// Filling a copy keeps this core off the memory that the other is reading.
	filled := chunk{records: c.records[:0], text: c.text[:0], cells: c.cells[:0], kinds: c.kinds[:0]}
	for filled.err == nil && filled.size() < chunkBytes {
		var r *Record
		r, filled.err = source.Next()
		if filled.err == nil {
			filled.add(r)
		}
	}
	*c = filled
}

func (c *chunk) size() int {
	return len(c.text) + bytesPerRecord*len(c.records) + bytesPerCell*len(c.cells)
}

func (c *chunk) add(r *Record) {
	c.records = append(c.records, *r)
	kept := &c.records[len(c.records)-1]
	kept.Raw = appendCopy(&c.text, r.Raw)
	kept.Kinds = appendCopy(&c.kinds, r.Kinds)
	kept.Cells = appendCopy(&c.cells, r.Cells)
	for i, cell := range r.Cells {
		if start, isPart := offsetIn(r.Raw, cell); isPart {
			kept.Cells[i] = slices.Clip(kept.Raw[start : start+len(cell)])
		} else {
			kept.Cells[i] = appendCopy(&c.text, cell)
		}
	}
}

// appendCopy appends some items to a list, and returns them as they stand there. It returns nil for nil.
func appendCopy[T any](list *[]T, items []T) []T {
	if items == nil {
		return nil
	}
	*list = append(*list, items...)
	return slices.Clip((*list)[len(*list)-len(items):])
}

// offsetIn reports whether one slice was cut from another, and where. Most cells are cut from their record's Raw, and
// so need no copy of their own.
func offsetIn(whole, part []byte) (start int, isPart bool) {
	start = cap(whole) - cap(part)
	fits := len(part) > 0 && start >= 0 && start+len(part) <= len(whole)
	return start, fits && &whole[start] == &part[0]
}
