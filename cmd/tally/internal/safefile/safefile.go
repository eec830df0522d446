// Package safefile writes a file so that no reader sees half of it, and turns
// any names into file names that are safe and distinct.
package safefile

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
)

// Op is the operation in the *fs.PathError of each failure to write a file.
const Op = "replace"

// Write replaces a file with what fill writes. If fill fails, the file stays as it was.
func Write(ctx context.Context, path string, fill func(io.Writer) error) error {
	f := New(ctx, path)
	defer f.Discard()
	if err := fill(f); err != nil {
		return err
	}
	return f.Commit()
}

// File replaces a file in one step, on Commit. It keeps the old file's permissions
// and group, and follows a link. A device or pipe is written in place.
type File struct {
	ctx  context.Context
	path string
	file *os.File
	// target is what file takes the place of. It is empty if file is written in place.
	target string
	// mustCopy is set if the target's group matters, and this user cannot give a new file to it.
	mustCopy bool
	// stopWatching cancels the removal of file at the end of ctx.
	stopWatching func() bool
}

// Target returns the file that writing to a path would replace or create: where its links lead.
func Target(path string) string {
	// Linux gives up after as many links.
	for range 40 {
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		// Join would take a .. from the path's text, and not from the folder that it leads to.
		if folder, _ := filepath.Split(path); !filepath.IsAbs(link) {
			link = folder + link
		}
		path = link
	}
	return path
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

func (f *File) open() error {
	old, err := os.Stat(f.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// A redirected stream looks like a plain file, but the shell has it open.
	if old != nil && !old.Mode().IsRegular() || f.path == "/dev/stdout" || f.path == "/dev/stderr" {
		f.file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
		return err
	}
	target, mode := Target(f.path), fs.FileMode(0o666)
	if old != nil {
		// Nobody else may open it before it has the old file's group.
		mode = 0o600
	}
	folder, _ := filepath.Split(target)
	temporary := folder + ".tally-" + rand.Text()
	f.file, err = os.OpenFile(temporary, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	f.target = target
	// An interrupted program may exit before Discard is called.
	f.stopWatching = context.AfterFunc(f.ctx, func() { _ = os.Remove(temporary) })
	if old == nil {
		return nil
	}
	mode = old.Mode().Perm()
	groupMatters := mode>>3&7 != mode&7
	if !takeOwners(f.file, old) && groupMatters {
		f.mustCopy = true
		return nil
	}
	return f.file.Chmod(mode)
}

// Commit puts what was written in the file's place. If nothing was, the old file stays.
func (f *File) Commit() error {
	switch {
	case f.file == nil:
		return nil
	case f.target == "":
		return f.wrap(f.file.Close())
	case f.mustCopy:
		return f.wrap(f.copyToTarget())
	}
	if err := cmp.Or(f.file.Sync(), f.file.Close()); err != nil {
		return f.wrap(err)
	}
	return f.wrap(os.Rename(f.file.Name(), f.target))
}

func (f *File) copyToTarget() error {
	target, err := os.Create(f.target)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, io.NewSectionReader(f.file, 0, math.MaxInt64))
	return cmp.Or(err, target.Sync(), target.Close())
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

// wrap returns an error that names the file, and not its temporary one.
func (f *File) wrap(err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: Op, Path: f.path, Err: cmp.Or(errors.Unwrap(err), err)}
}
