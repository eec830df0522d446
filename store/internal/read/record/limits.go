package record

import (
	"errors"

	"github.com/tally/tally/store/problem"
)

// The limits on a file's structure keep memory bounded, whatever the file holds.
const (
	// MaxBytes is the length of the longest record. A longer one nearly always comes of a missing quote or line end.
	MaxBytes = 1 << 20
	// MaxColumns is past the 16,384 columns of the widest sheet.
	MaxColumns = 20_000
	// MaxDepth is how deep JSON or XML may be nested. No export comes near it.
	MaxDepth = 64
	// MaxColumnName is the length of the longest name that a record can give a column, or XML an element.
	// No header is as long.
	MaxColumnName = 1 << 10
)

// TooLongCause is what is said of a record that is over MaxBytes.
const TooLongCause = "the record is over the limit of 1 MiB"

// TooLong returns the fault for a record that is over MaxBytes. The line is 0 if it is not known.
func TooLong(line int) error {
	return &problem.Problem{
		Line:  line,
		Cause: TooLongCause,
		Hint:  "look for a quote that is never closed, or a file without line ends",
	}
}

// TooManyColumns returns the fault for a record that is over MaxColumns.
func TooManyColumns(line int) error {
	return &problem.Problem{Line: line, Cause: "the record is over the limit of 20,000 columns"}
}

// TooDeep returns the fault for values that are nested past MaxDepth. The line is 0 if it is not known.
func TooDeep(line int) error {
	return &problem.Problem{Line: line, Cause: "values are nested past the limit of 64 deep"}
}

// NameTooLong returns the fault for a name that is over MaxColumnName. The line is 0 if it is not known.
func NameTooLong(line int) error {
	return &problem.Problem{Line: line, Cause: "the name of a field is over the limit of 1 KiB"}
}

// KeptText adds up the texts that a format keeps until its file is read, such as the sports of tracks and the names of
// sheets. Each is within MaxBytes or so, but a small gzip can hold very many. Its zero value is empty.
type KeptText struct{ bytes int }

const (
	// maxKeptBytes has room for the sports of the most workouts that a file may have.
	maxKeptBytes = 16 << 20
	// bytesPerEntry is added to each entry, so that very many short ones reach the limit too.
	bytesPerEntry = 32
)

// Add counts an entry whose texts have a size. It returns a fault once there is too much.
func (k *KeptText) Add(size int) error {
	k.bytes += size + bytesPerEntry
	if k.bytes > maxKeptBytes {
		return &problem.Problem{Cause: "the names in the file are over the limit of 16 MiB in all"}
	}
	return nil
}

// IsFault reports whether an error is a fault in a file, as opposed to a failure to read it.
// A fault is a *problem.Problem.
func IsFault(err error) bool { return errors.As(err, new(*problem.Problem)) }
