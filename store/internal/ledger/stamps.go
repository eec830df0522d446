package ledger

import (
	"github.com/tally/tally/store/internal/db"
)

// Stamp is a source's file as it was when last read. The table load_files explains its fields.
type Stamp struct {
	Size, Modified            int64
	Bytes, Settings           uint64
	Records                   int64
	Load, FirstLoad, LastLoad int64
	Who, Failure              string
}

const stampColumns = "size, modified, bytes, settings, records, load_id, first_load, last_load, who, failure"

// Stamps returns a source's stamps, by file.
func Stamps(t *db.Tx, source string) (map[string]Stamp, error) {
	stamps := map[string]Stamp{}
	if t.Format < sourcesFormat {
		return stamps, nil
	}
	return stamps, t.Scan("SELECT file, "+stampColumns+" FROM load_files WHERE source = ?", []db.Value{db.Str(source)}, func(r db.Row) bool {
		c := cursor{row: r}
		file := c.text()
		stamps[file] = Stamp{
			Size: c.int(), Modified: c.int(),
			Bytes: c.digest(), Settings: c.digest(),
			Records: c.int(),
			Load:    c.int(), FirstLoad: c.int(), LastLoad: c.int(),
			Who: c.text(), Failure: c.text(),
		}
		return true
	})
}

// SetStamp records a file's stamp.
func SetStamp(t *db.Tx, source, file string, s Stamp) error {
	return t.Exec("REPLACE INTO load_files (source, file, "+stampColumns+") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
		source, file, s.Size, s.Modified, int64(s.Bytes), int64(s.Settings), s.Records, s.Load, s.FirstLoad, s.LastLoad, s.Who, s.Failure)
}

// DeleteStamp forgets a file. Its rows stay.
func DeleteStamp(t *db.Tx, source, file string) error {
	return t.Exec("DELETE FROM load_files WHERE source = ? AND file = ?", source, file)
}
