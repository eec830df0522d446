package load

import (
	"errors"
	"io/fs"
	"os"

	"github.com/tally/tally/store/internal/db"
)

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
