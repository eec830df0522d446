package ledger

import (
	"github.com/tally/tally/store/internal/db"
)

// Stamp is a file of a source in tally.toml, as it was when last read. It is a row of tally_files.
type Stamp struct {
	// Source is the key of the source's name, and File the path from tally.toml.
	Source, File string
	// Modified is in Unix nanoseconds, or 0 if the time was too recent to show a further change.
	Size, Modified int64
	// Digest is that of its bytes, and Settings that of the keys that it was read with.
	Digest, Settings int64
	Records          int64
	// Load is the load that it made, or else the last one that held its rows, or 0.
	Load int64 `db:"load_id"`
	// The file is read again if any load from FirstLoad to LastLoad is undone.
	FirstLoad int64 `db:"first_load"`
	LastLoad  int64 `db:"last_load"`
	// Who is the kiosk or runner that its path or keys gave it. Failure is why it was refused.
	Who, Failure string
}

// Stamps returns a source's stamps, by file.
func Stamps(t *db.Tx, source string) (map[string]Stamp, error) {
	all, err := db.All[Stamp](t, "SELECT * FROM tally_files WHERE source = ?", source)
	stamps := make(map[string]Stamp, len(all))
	for _, s := range all {
		stamps[s.File] = s
	}
	return stamps, err
}

// StampOf returns one file's stamp, or the zero Stamp.
func StampOf(t *db.Tx, source, file string) (Stamp, error) {
	return db.One[Stamp](t, "SELECT * FROM tally_files WHERE source = ? AND file = ?", source, file)
}

// SetStamp records a file's stamp.
func SetStamp(t *db.Tx, s Stamp) error {
	return t.Exec("REPLACE INTO tally_files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
		s.Source, s.File, s.Size, s.Modified, s.Digest, s.Settings, s.Records,
		s.Load, s.FirstLoad, s.LastLoad, s.Who, s.Failure)
}

// DeleteStamp forgets a file. Its rows stay.
func DeleteStamp(t *db.Tx, source, file string) error {
	return t.Exec("DELETE FROM tally_files WHERE source = ? AND file = ?", source, file)
}

// LoadedFile is a stamp's file, with the path that its load has.
type LoadedFile struct {
	File, Path string
	// IsOwn is set if an update made that load of this very file.
	IsOwn bool `db:"is_own"`
}

// LoadedFiles returns those of a source's stamps that have a load.
func LoadedFiles(t *db.Tx, source string) ([]LoadedFile, error) {
	return db.All[LoadedFile](t, `
		SELECT stamp.file, loads.file AS path, first_load > 0 AS is_own
		FROM tally_files AS stamp
		JOIN loads ON loads.id = stamp.load_id
		WHERE source = ?`, source)
}
