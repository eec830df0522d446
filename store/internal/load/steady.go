package load

import (
	"io/fs"
	"os"

	"github.com/tally/tally/store/internal/problem"
)

// readSteady reads an input, and reads it again if it was rewritten meanwhile:
// what was read may then be part old and part new. A file that only grew is as good as it was read.
func (r *reader) readSteady(in Input) (*file, error) {
	const attempts = 3
	for range attempts {
		before, statErr := os.Stat(in.Name)
		f, err := r.read(in)
		if in.Reader != nil || statErr != nil || !before.Mode().IsRegular() || in.Name == "/dev/stdin" || !wasRewritten(in.Name, before, f) {
			return f, err
		}
	}
	return nil, problem.Fail(problem.ErrBadInput, problem.Problem{File: in.Name, Cause: "kept changing while it was being read", Hint: "load it again later"})
}

func wasRewritten(path string, before fs.FileInfo, f *file) bool {
	now, err := os.Stat(path)
	if f == nil || err != nil || !os.SameFile(before, now) || now.Size() == before.Size() && now.ModTime().Equal(before.ModTime()) {
		return false
	}
	if now.Size() <= before.Size() {
		return true
	}
	digest, err := digestFile(path, f.info.Size())
	return err == nil && digest != f.digest
}
