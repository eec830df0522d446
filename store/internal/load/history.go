package load

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/tally/tally/store/internal/keep/forgotten"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/tables"
)

// history is the reload.History of one file. The ledger says what was loaded, and the disk what has become of the
// files.
type history struct {
	ledger.Log
	file *file
	// identities holds what CountsAs has returned.
	identities map[tables.Role]map[uint32]uint32
}

func newHistory(s *session, f *file) history {
	return history{Log: s.log(f.Fields), file: f, identities: map[tables.Role]map[uint32]uint32{}}
}

func (h history) CountsAs(role tables.Role) (map[uint32]uint32, error) {
	if known := h.identities[role]; known != nil {
		return known, nil
	}
	field := &h.Fields[tables.IndexOf(h.Fields, role)]
	aliased, err := names.Aliased(h.Tx, field.Kind)
	if err != nil || (aliased == nil && role == tables.Who) {
		return nil, err
	}
	inFile, err := h.file.spellings(role)
	if err != nil {
		return nil, err
	}
	keys, err := names.Identities(h.Tx, field.Kind, append(inFile, aliased...))
	if err != nil {
		return nil, err
	}
	digests := map[uint32]uint32{}
	for spelling, key := range keys {
		digests[uint32(match.Digest(field, spelling))] = uint32(match.Digest(field, key))
	}
	h.identities[role] = digests
	return digests, nil
}

func (history) IsGone(v *reload.Version) bool { return isGone(v.Path) }

func (history) HasMoved(v *reload.Version) bool { return hasMoved(v) }

func (history) BeginsWith(v, other *reload.Version) bool { return beginsWith(v.Path, other) }

// isGone reports whether a path has no file. A stream had no path, and is not gone.
func isGone(path string) bool {
	_, err := os.Stat(forgotten.Locate(path))
	return path != "" && errors.Is(err, fs.ErrNotExist)
}

// hasMoved reports whether a version's path has no file, or one that does not begin with its bytes.
func hasMoved(v *reload.Version) bool {
	there, now, isReadable := fileAt(v.Path)
	if !isReadable {
		return isGone(v.Path)
	}
	return !hasBeginning(there, now.unpackedSize, v) && now.onDisk != v.Digest
}

// beginsWith reports whether the file at a path begins with a version's bytes.
func beginsWith(path string, v *reload.Version) bool {
	there, now, isReadable := fileAt(path)
	return isReadable && hasBeginning(there, now.unpackedSize, v)
}

// fileAt digests the file that is at a path now.
func fileAt(path string) (there content, now digests, isReadable bool) {
	path = forgotten.Locate(path)
	info, err := os.Stat(path)
	// Opening what has become a pipe would wait for ever.
	if err != nil || !info.Mode().IsRegular() {
		return there, now, false
	}
	there = content{path: path, info: info}
	err = there.reopen(func(file *io.SectionReader) (err error) {
		now, err = digestsOf(file)
		return err
	})
	return there, now, err == nil
}
