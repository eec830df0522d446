// Package safefile writes a file so that no reader sees half of it, and turns
// any names into file names that are safe and distinct.
package safefile

import (
	"cmp"
	"context"
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
)

// Error is a failure to write the file at Path. Err may name a temporary file instead.
type Error struct {
	Path string
	Err  error
}

func (e *Error) Error() string { return e.Path + ": " + e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }

// Write replaces a file with what fill writes. If fill fails, the file stays as it was.
func Write(ctx context.Context, path string, fill func(io.Writer) error) error {
	f := New(ctx, path)
	defer f.Discard()
	if err := fill(f); err != nil {
		return err
	}
	return f.Commit()
}

// File replaces a file in one step, on Commit. It keeps the old file's
// permissions, and follows a link. A device or pipe is written in place.
// Its errors are of type *Error.
type File struct {
	ctx  context.Context
	path string

	file *os.File
	// target is what file is renamed to. It is empty if file is written in place.
	target string
	// stopWatching cancels the removal of file at the end of ctx.
	stopWatching func() bool
}

// New returns a File that touches nothing until its first Write. The caller must call Discard.
func New(ctx context.Context, path string) *File { return &File{ctx: ctx, path: path} }

func (f *File) Write(p []byte) (int, error) {
	if f.file == nil {
		if err := f.open(); err != nil {
			return 0, f.wrap(err)
		}
	}
	n, err := f.file.Write(p)
	return n, f.wrap(err)
}

func (f *File) open() (err error) {
	old, _ := os.Stat(f.path)
	isSpecial := old != nil && !old.Mode().IsRegular()
	// A redirected stream looks like a plain file, but the shell has it open.
	if isSpecial || f.path == "/dev/stdout" || f.path == "/dev/stderr" {
		f.file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
		return err
	}
	resolved, _ := filepath.EvalSymlinks(f.path)
	target := cmp.Or(resolved, f.path)
	temporary := filepath.Join(filepath.Dir(target), ".tally-"+rand.Text())
	f.file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	f.target = target
	// An interrupted program may exit before Discard is called.
	f.stopWatching = context.AfterFunc(f.ctx, func() { _ = os.Remove(temporary) })
	if old != nil {
		return f.file.Chmod(old.Mode().Perm())
	}
	return nil
}

// Commit puts what was written in the file's place. If nothing was, the old file stays.
func (f *File) Commit() error {
	switch {
	case f.file == nil:
		return nil
	case f.target == "":
		return f.wrap(f.file.Close())
	}
	if err := cmp.Or(f.file.Sync(), f.file.Close()); err != nil {
		return f.wrap(err)
	}
	return f.wrap(os.Rename(f.file.Name(), f.target))
}

// Discard removes whatever was not committed.
func (f *File) Discard() {
	if f.file != nil {
		_ = f.file.Close()
	}
	if f.target != "" {
		f.stopWatching()
		_ = os.Remove(f.file.Name())
	}
}

func (f *File) wrap(err error) error {
	if err == nil {
		return nil
	}
	return &Error{f.path, err}
}
