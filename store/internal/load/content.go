package load

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/spool"
	"github.com/tally/tally/store/problem"
)

// content is a file's bytes, which can be read again.
type content struct {
	// name is what the user called it, and path is absolute. A stream has no path.
	name, path string
	// An ordinary file has info, as it was when opened. Any other has its bytes in stream.
	info   fs.FileInfo
	stream *io.SectionReader
}

// open opens a file, or says why it cannot be.
func open(name string) (*os.File, fs.FileInfo, error) {
	opened, info, err := openUnlessFolder(name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, nil, failure(db.Absolute(name), err)
	}
	return opened, info, nil
}

func openUnlessFolder(name string) (*os.File, fs.FileInfo, error) {
	if isFolder(name) {
		return nil, nil, errors.New("is a folder; name the files in it")
	}
	opened, err := os.Open(name)
	if err != nil {
		return nil, nil, err
	}
	info, err := opened.Stat()
	if err != nil {
		_ = opened.Close()
		return nil, nil, err
	}
	return opened, info, nil
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// isOrdinary reports whether a file can be opened again at its path, and read from its start.
func isOrdinary(name string, info fs.FileInfo) bool {
	return info.Mode().IsRegular() && name != "/dev/stdin"
}

// failure is the error for a file that could not be opened or read.
func failure(name string, err error) error {
	if temporary, ok := errors.AsType[*spool.Error](err); ok {
		return temporary.Explained()
	}
	return problem.Fail(err, problem.Problem{File: name, Cause: err.Error()})
}

// reopen reads the bytes again. A command may name more files than can be open at once, so none is kept open for this.
func (c content) reopen(use func(*io.SectionReader) error) error {
	if c.stream != nil {
		return use(c.stream)
	}
	opened, err := os.Open(c.path)
	if err != nil {
		return err
	}
	defer opened.Close()
	if now, err := opened.Stat(); err != nil || !os.SameFile(now, c.info) {
		return problem.Fail(err, problem.Problem{
			File: c.name, Cause: "was replaced while it was being loaded", Hint: "run the command again",
		})
	}
	return use(io.NewSectionReader(opened, 0, c.info.Size()))
}

// unpacked reads the bytes again, without any gzip.
func (c content) unpacked(use func(*bufio.Reader) error) error {
	const bufferSize = 16 << 10
	return c.reopen(func(packed *io.SectionReader) error {
		unpacked, err := input.Unpack(packed)
		if err != nil {
			return err
		}
		return use(bufio.NewReaderSize(unpacked, bufferSize))
	})
}

// saved returns when the file was last written, or the zero time for a stream.
func (c content) saved() time.Time {
	if c.info == nil {
		return time.Time{}
	}
	return c.info.ModTime()
}

// wasRewritten reports whether the bytes that were read may have changed since the file was opened. digest is theirs,
// as they were on disk. A file that has only grown was not rewritten.
func (c content) wasRewritten(digest int64) bool {
	if c.info == nil {
		return false
	}
	now, err := os.Stat(c.name)
	if err != nil || !os.SameFile(c.info, now) {
		return false
	}
	if now.Size() > c.info.Size() {
		digestNow, err := digestFile(c.name, c.info.Size())
		return err == nil && digestNow != digest
	}
	return now.Size() < c.info.Size() || !now.ModTime().Equal(c.info.ModTime())
}
