package db

import (
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"time"
)

const guestBesideWriter = "mode=ro&readonly_shm=1"

// readAsGuest chooses how a user without write access opens the file. Opened
// as usual, it would get -wal and -shm files that its owner cannot write.
func readAsGuest(file *os.File) (mode string, unchanged func() error, err error) {
	// While this lock is held, no writer removes the files that it has made.
	if err := lockShared(file); err != nil {
		return "", nil, err
	}
	before, err := file.Stat()
	if err != nil {
		return "", nil, err
	}
	path, err := filepath.EvalSymlinks(file.Name())
	if err != nil {
		return "", nil, err
	}
	// Every change passes through the WAL or the journal before it reaches the file.
	hasWriter := func() bool {
		wal, err := os.Stat(path + "-wal")
		return err == nil && wal.Size() > 0 || readJournal(path).isInUse()
	}
	if hasWriter() {
		return guestBesideWriter, nil, nil
	}
	return "mode=ro&immutable=1", func() error {
		now, err := file.Stat()
		// A file's time can be too coarse to show a change made just after another.
		recent := time.Since(before.ModTime()) < 2*time.Second
		if err != nil || now.Size() != before.Size() || !now.ModTime().Equal(before.ModTime()) || recent && hasWriter() {
			return errTryAgain
		}
		return nil
	}, nil
}

// journal is the header of a rollback journal. It is all zeros if there is
// none, and also between transactions under journal_mode=PERSIST.
type journal [28]byte

func readJournal(database string) (header journal) {
	database, _ = filepath.EvalSymlinks(database)
	file, err := os.Open(database + "-journal")
	if err != nil {
		return header
	}
	defer file.Close()
	_, _ = io.ReadFull(file, header[:])
	return header
}

func (j journal) isInUse() bool { return j != journal{} }

// isCreating reports whether a CreateLarge write is under way, or was killed:
// the journal then says that the file began with no pages.
func (j journal) isCreating() bool { return j.isInUse() && binary.BigEndian.Uint32(j[16:]) == 0 }
