// Package safefile writes a file so that nobody sees half of it. It takes a path and the new content, and leaves
// either the old file or the whole new one. Start with Write.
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

	"github.com/tally/tally/cmd/tally/internal/paths"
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
	// file is nil until the first Write. It is a temporary one, unless the path is written in place.
	file *os.File
	// target is what a temporary file takes the place of. It is empty if there is no temporary file.
	target string
	// mustCopy is set if the target's group matters, and this user cannot give a new file to it.
	mustCopy bool
	// stopWatching cancels the removal of the temporary file at the end of ctx.
	stopWatching func() bool
}

// New returns a File that touches nothing until its first Write. The caller must call Discard.
func New(ctx context.Context, path string) *File { return &File{ctx: ctx, path: path} }

// Write adds to the new content.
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
	isDeviceOrPipe := old != nil && !old.Mode().IsRegular()
	// A redirected stream looks like a plain file, but the shell has it open.
	isStream := f.path == "/dev/stdout" || f.path == "/dev/stderr"
	if isDeviceOrPipe || isStream {
		f.file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
		return err
	}
	if old == nil {
		return f.createTemporary(0o666)
	}
	// Nobody else may open it before it has the old file's group.
	if err := f.createTemporary(0o600); err != nil {
		return err
	}
	return f.takePermissions(old)
}

// createTemporary creates a file beside the target, since a rename cannot cross file systems.
func (f *File) createTemporary(mode fs.FileMode) error {
	target := paths.Target(f.path)
	folder, _ := filepath.Split(target)
	temporary := folder + ".tally-" + rand.Text()
	file, err := os.OpenFile(temporary, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	f.file = file
	f.target = target
	// An interrupted program may exit before Discard is called.
	f.stopWatching = context.AfterFunc(f.ctx, func() { _ = os.Remove(temporary) })
	return nil
}

func (f *File) takePermissions(old fs.FileInfo) error {
	mode := old.Mode().Perm()
	groupRights := (mode & 0o070) >> 3
	othersRights := mode & 0o007
	hasGroup := takeOwners(f.file, old)
	if !hasGroup && groupRights != othersRights {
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
	return f.wrap(f.renameToTarget())
}

func (f *File) renameToTarget() error {
	if err := syncAndClose(f.file); err != nil {
		return err
	}
	return os.Rename(f.file.Name(), f.target)
}

func (f *File) copyToTarget() error {
	target, err := os.Create(f.target)
	if err != nil {
		return err
	}
	_, copyErr := io.Copy(target, io.NewSectionReader(f.file, 0, math.MaxInt64))
	closeErr := syncAndClose(target)
	return cmp.Or(copyErr, closeErr)
}

// syncAndClose closes a file even if it cannot be synced.
func syncAndClose(file *os.File) error {
	syncErr := file.Sync()
	closeErr := file.Close()
	return cmp.Or(syncErr, closeErr)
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
