package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tally/tally/store"
)

// atomicFile replaces a file in one step, on commit. Until its first write it touches nothing.
type atomicFile struct {
	ctx  context.Context
	path string

	file *os.File
	// target is where file is renamed to. It is empty for a device or pipe, which is written in place.
	target string
	stop   func() bool
}

func (f *atomicFile) Write(p []byte) (int, error) {
	if f.file == nil {
		if err := f.open(); err != nil {
			return 0, fileError(f.path, err)
		}
	}
	n, err := f.file.Write(p)
	return n, fileError(f.path, err)
}

func (f *atomicFile) open() (err error) {
	old, _ := os.Stat(f.path)
	if old != nil && !old.Mode().IsRegular() || f.path == "/dev/stdout" || f.path == "/dev/stderr" {
		f.file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
		return err
	}
	resolved, _ := filepath.EvalSymlinks(f.path)
	target := cmp.Or(resolved, f.path)
	temporary := filepath.Join(filepath.Dir(target), ".tally-"+rand.Text())
	if f.file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
		return err
	}
	// An interrupted command may be ended before it returns.
	f.target, f.stop = target, context.AfterFunc(f.ctx, func() { _ = os.Remove(temporary) })
	if old != nil {
		return f.file.Chmod(old.Mode().Perm())
	}
	return nil
}

// commit puts what was written, if anything, in the file's place.
func (f *atomicFile) commit() error {
	switch {
	case f.file == nil:
		return nil
	case f.target == "":
		return fileError(f.path, f.file.Close())
	}
	err := cmp.Or(f.file.Sync(), f.file.Close())
	if err == nil {
		err = os.Rename(f.file.Name(), f.target)
	}
	return fileError(f.path, err)
}

// discard removes whatever was not committed.
func (f *atomicFile) discard() {
	if f.file != nil {
		_ = f.file.Close()
	}
	if f.target != "" {
		f.stop()
		_ = os.Remove(f.file.Name())
	}
}

// fileError names a file by its absolute path, since cron's folder is seldom the one expected.
func fileError(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	absolute, _ := filepath.Abs(path)
	return &store.Error{Err: err, Problems: []store.Problem{{File: cmp.Or(absolute, path), Cause: err.Error()}}}
}

// refuseOverwrite refuses an output that is the database or one of the inputs.
func (a *app) refuseOverwrite(flag, path string, inputs ...string) error {
	if path == "" {
		return nil
	}
	if a.store().Owns(path) {
		return usage(flag+" names the database itself", "name another file")
	}
	output, _ := os.Stat(path)
	for _, name := range expanded(inputs) {
		input, err := os.Stat(name)
		if stdin, ok := a.Stdin.(*os.File); ok && name == "-" {
			input, err = stdin.Stat()
		}
		if err == nil && input.Mode().IsRegular() && os.SameFile(input, output) {
			return usage(flag+" names "+path+", which is being read", "name another file")
		}
	}
	return nil
}
