package load

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/db"
)

// This file opens and digests files.

// isOrdinary reports whether a file can be opened again at its path, and read from its start.
func isOrdinary(name string, info fs.FileInfo) bool {
	return info.Mode().IsRegular() && name != "/dev/stdin"
}

func open(name string) (*os.File, fs.FileInfo, error) {
	fail := func(err error) (*os.File, fs.FileInfo, error) {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return nil, nil, failure(db.Absolute(name), err)
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return fail(errors.New("is a folder; name the files in it"))
	}
	opened, err := os.Open(name)
	if err != nil {
		return fail(err)
	}
	info, err := opened.Stat()
	if err != nil {
		_ = opened.Close()
		return fail(err)
	}
	return opened, info, nil
}

// digestOf digests the first bytes of some content.
func digestOf(content io.ReaderAt, size int64) (uint64, error) {
	hash := xxh3.New()
	_, err := io.Copy(hash, io.NewSectionReader(content, 0, size))
	return hash.Sum64(), err
}

// digestFile digests the first bytes of a file.
func digestFile(path string, size int64) (uint64, error) {
	opened, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer opened.Close()
	return digestOf(opened, size)
}
