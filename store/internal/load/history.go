package load

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/reload"
)

// history is a reload.History: the ledger says what was loaded, and the disk what has become of the files.
type history struct{ ledger.Log }

func (history) IsGone(v *reload.Version) bool { return isGone(v.Path) }

func (history) HasMoved(v *reload.Version) bool { return hasMoved(v) }

// isGone reports whether a path has no file. A stream had no path, and is not gone.
func isGone(path string) bool {
	_, err := os.Stat(path)
	return path != "" && errors.Is(err, fs.ErrNotExist)
}

// hasMoved reports whether a version's path has no file, or one that does not begin with its bytes.
func hasMoved(v *reload.Version) bool {
	info, err := os.Stat(v.Path)
	// Opening what has become a pipe would wait for ever.
	if err != nil || !info.Mode().IsRegular() {
		return isGone(v.Path)
	}
	there := content{path: v.Path, info: info}
	var now digests
	err = there.reopen(func(file *io.SectionReader) (err error) {
		now, err = digestsOf(file)
		return err
	})
	if err != nil || now.onDisk == v.Digest {
		return false
	}
	grownFrom, _ := beginnings(there, now.unpackedSize, []*reload.Version{v})
	return grownFrom == nil
}
