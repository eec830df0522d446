package load

import (
	"os"

	"github.com/tally/tally/store/problem"
)

// readSteady reads an input, and reads it again if it was rewritten meanwhile:
// what was read may then be part old and part new. A file that only grew is as good as it was read.
func (r *reader) readSteady(in Input) (*file, error) {
	const attempts = 3
	for range attempts {
		f, err := r.read(in)
		if f == nil || !f.wasRewritten() {
			return f, err
		}
	}
	return nil, problem.Fail(problem.ErrBadInput, problem.Problem{File: in.Name, Cause: "kept changing while it was being read", Hint: "load it again later"})
}

// wasRewritten reports whether the bytes that were read may have changed since the file was opened.
func (f *file) wasRewritten() bool {
	if f.info == nil {
		return false
	}
	now, err := os.Stat(f.name)
	if err != nil || !os.SameFile(f.info, now) {
		return false
	}
	if now.Size() > f.info.Size() {
		digest, err := digestFile(f.name, f.info.Size())
		return err == nil && digest != f.digest
	}
	return now.Size() < f.info.Size() || !now.ModTime().Equal(f.info.ModTime())
}
