package db

import (
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
)

// journalHeader is the start of a rollback journal. It is all zeros if there is no journal, and also between
// transactions under journal_mode=PERSIST.
type journalHeader [28]byte

// initialPagesAt is where the header says how many pages the database had when the transaction began.
const initialPagesAt = 16

// readJournal returns the header of the journal beside a database. What cannot be read is left as zeros.
func readJournal(database string) (header journalHeader) {
	database, _ = filepath.EvalSymlinks(database)
	file, err := os.Open(database + "-journal")
	if err != nil {
		return header
	}
	defer file.Close()
	_, _ = io.ReadFull(file, header[:])
	return header
}

func (j journalHeader) isInUse() bool { return j != journalHeader{} }

// isCreating reports whether a CreateLarge write is under way, or was killed. The journal then says that the file
// began with no pages.
func (j journalHeader) isCreating() bool {
	return j.isInUse() && binary.BigEndian.Uint32(j[initialPagesAt:]) == 0
}
