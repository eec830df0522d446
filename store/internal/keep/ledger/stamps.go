package ledger

import (
	"github.com/tally/tally/store/internal/db"
)

// Stamp is a file of a source in tally.toml, as it was when last read. The table tally_files explains its fields.
type Stamp struct {
	Source, File              string
	Size, Modified            int64
	Digest, Settings, Records int64
	Load                      int64 `db:"load_id"`
	FirstLoad                 int64 `db:"first_load"`
	LastLoad                  int64 `db:"last_load"`
	Who, Failure              string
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
		s.Source, s.File, s.Size, s.Modified, s.Digest, s.Settings, s.Records, s.Load, s.FirstLoad, s.LastLoad, s.Who, s.Failure)
}

// DeleteStamp forgets a file. Its rows stay.
func DeleteStamp(t *db.Tx, source, file string) error {
	return t.Exec("DELETE FROM tally_files WHERE source = ? AND file = ?", source, file)
}

// Origin is a stamp's file, with the path of its load. IsOwn is set if an update made that load of the file.
type Origin struct {
	File, Path string
	IsOwn      bool
}

// Origins returns those of a source's stamps that have a load.
func Origins(t *db.Tx, source string) ([]Origin, error) {
	return db.All[Origin](t, `
		SELECT stamp.file, loads.file AS path, first_load > 0 AS isown
		FROM tally_files AS stamp
		JOIN loads ON loads.id = stamp.load_id
		WHERE source = ?`, source)
}
