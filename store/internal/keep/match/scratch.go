package match

import (
	"cmp"
	"iter"
	"slices"
	"unsafe"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/spool"
)

const (
	// mostInMemory is how many rows a Scratch holds before it writes them all to its file.
	mostInMemory = 1 << 16
	// chunkRows is how many rows are read back at a time.
	chunkRows = 1 << 11
)

// Scratch keeps rows in a temporary file, so that memory does not grow with their number. Its zero value is ready.
type Scratch struct {
	file spool.Buffer
	err  error
	sets []*rowsByDay
	// inMemory counts the rows that are not yet in the file.
	inMemory int
	// spare has the buffers that chunks were read into. There are several, since lists are read within one another.
	spare [][]Row
}

// Err returns the first failure to write or read the file. After one, lists lack some of their rows.
func (s *Scratch) Err() error { return s.err }

// Close frees the file, and with it every List that was collected.
func (s *Scratch) Close() { s.file.Close() }

// Collect returns a list of some rows. Each day's stay in their order.
func (s *Scratch) Collect(rows iter.Seq2[*Row, error]) (List, error) {
	set := &rowsByDay{scratch: s, days: map[cell.Day]*rowsOfDay{}}
	s.sets = append(s.sets, set)
	for r, err := range rows {
		if err != nil {
			return List{}, err
		}
		set.add(r)
		s.inMemory++
		if s.inMemory >= mostInMemory {
			s.spill()
		}
	}
	return listOf(set), nil
}

// Map returns a list of changed copies of some rows. Each day's stay in their order.
func (s *Scratch) Map(rows List, change func(*Row)) List {
	// The sequence has no error for Collect to return.
	changed, _ := s.Collect(func(yield func(*Row, error) bool) {
		var copied Row
		for r := range rows.All() {
			copied = *r
			change(&copied)
			if !yield(&copied, nil) {
				return
			}
		}
	})
	return changed
}

// spill moves every row that is in memory to the file.
func (s *Scratch) spill() {
	for _, set := range s.sets {
		for _, day := range set.days {
			for rows := range slices.Chunk(day.inMemory, chunkRows) {
				day.chunks = append(day.chunks, chunk{offset: s.file.Size(), rows: len(rows)})
				_, err := s.file.Write(bytesOf(rows))
				s.err = cmp.Or(s.err, err)
			}
			day.inMemory = nil
		}
	}
	s.inMemory = 0
}

// read calls use with a chunk's rows, and returns its result. If they cannot be read, use gets none.
func (s *Scratch) read(c chunk, use func([]Row) bool) bool {
	if len(s.spare) == 0 {
		s.spare = append(s.spare, make([]Row, chunkRows))
	}
	buffer := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	defer func() { s.spare = append(s.spare, buffer) }()

	rows := buffer[:c.rows]
	if s.err == nil {
		_, s.err = s.file.ReadAt(bytesOf(rows), c.offset)
	}
	if s.err != nil {
		return use(nil)
	}
	return use(rows)
}

// bytesOf returns the memory of some rows. A Row holds no pointer, and only this process reads it back.
func bytesOf(rows []Row) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&rows[0])), len(rows)*int(unsafe.Sizeof(Row{})))
}

// rowsByDay is the rows of one call of Collect. Undated rows have the day 0.
type rowsByDay struct {
	scratch *Scratch
	days    map[cell.Day]*rowsOfDay
}

type rowsOfDay struct {
	// The rows in chunks come before those in memory.
	chunks   []chunk
	inMemory []Row
	// hasIdentifiers says which values of Row.Identifiers occur.
	hasIdentifiers [Identifiers + 1]bool
}

// chunk is a run of rows in the file.
type chunk struct {
	offset int64
	rows   int
}

func (set *rowsByDay) add(r *Row) {
	day := set.days[r.Day]
	if day == nil {
		day = &rowsOfDay{}
		set.days[r.Day] = day
	}
	day.inMemory = append(day.inMemory, *r)
	day.hasIdentifiers[r.Identifiers] = true
}

// each calls visit with a day's rows until that returns false, and reports whether it never did.
func (set *rowsByDay) each(day cell.Day, visit func(*Row) bool) bool {
	if set.days[day] == nil {
		return true
	}
	held := *set.days[day]
	visitAll := func(rows []Row) bool {
		for i := range rows {
			if !visit(&rows[i]) {
				return false
			}
		}
		return true
	}
	for _, c := range held.chunks {
		if !set.scratch.read(c, visitAll) {
			return false
		}
	}
	return visitAll(held.inMemory)
}
