package reload

import (
	"cmp"
	"encoding/binary"
	"io"
	"iter"

	"github.com/tally/tally/store/internal/spool"
)

// Fate is what becomes of a stored row.
type Fate int64

// The fates.
const (
	TakeBack Fate = iota
	// Correct gives it the values of the file's row, and Overwrite its NULLs too.
	Correct
	Overwrite
	// Fill gives it only the values that it lacks, and Rename the file's kiosk or runner too. An edit by hand stands.
	Fill
	Rename
	// Claim records that the file has it too, and with what values. Release ends a claim.
	// A row may have one of these beside another fate.
	Claim
	Release
)

// Change is the fate of one stored row.
type Change struct {
	Fate Fate
	// ID and Load are the stored row's.
	ID, Load int64
	// Position is that of the file's row, if the fate needs one.
	Position int64
	// StatedBy is the load whose claim is released.
	StatedBy int64
}

// changesAtATime is how many changes are in memory at once.
const changesAtATime = 4096

// changeLog holds any number of changes. Its zero value is empty.
type changeLog struct {
	// file holds the changes before the latest, in whole lists of changesAtATime.
	file   spool.Buffer
	latest []Change
	// err is the first failure to write the file.
	err error
}

func (l *changeLog) add(c Change) {
	l.latest = append(l.latest, c)
	if len(l.latest) == changesAtATime {
		l.err = cmp.Or(l.err, binary.Write(&l.file, binary.NativeEndian, l.latest))
		l.latest = l.latest[:0]
	}
}

func (l *changeLog) all() iter.Seq2[[]Change, error] {
	return func(yield func([]Change, error) bool) {
		file := io.NewSectionReader(&l.file, 0, l.file.Size())
		for range l.file.Size() / int64(changesAtATime*binary.Size(Change{})) {
			some := make([]Change, changesAtATime)
			err := binary.Read(file, binary.NativeEndian, some)
			if !yield(some, err) || err != nil {
				return
			}
		}
		if len(l.latest) > 0 {
			yield(l.latest, nil)
		}
	}
}
