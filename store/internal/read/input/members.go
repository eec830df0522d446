package input

import "iter"

// Members returns the names of a zip archive's files, in its order, each with a function that opens it.
// What that returns must be closed.
func (f *File) Members() iter.Seq2[string, func() (*File, error)] {
	return func(yield func(string, func() (*File, error)) bool) {
		for _, member := range f.archive.Members() {
			if !yield(member.Name(), func() (*File, error) { return openMember(member, f.options) }) {
				return
			}
		}
	}
}
