package ledger

import (
	"cmp"
	"database/sql"
	"encoding/json"

	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/overlap"
)

// Extras are what the ledger holds beside a print.
type Extras struct {
	// Flags is what Flags returned.
	Flags             string
	Merged, Refreshed bool
	// FirstRow and LastRow bound the ids of the load's rows.
	FirstRow, LastRow int64
	// Catalogue digests the flavors or pages that the file listed, if any.
	Catalogue sql.NullInt64
	// OpenEntry is the first text of a last line that had no line end.
	OpenEntry string
}

// AddPrint records the file that a load saw.
func AddPrint(t *db.Tx, p *overlap.Print, e Extras) error {
	err := t.Exec(`
		INSERT INTO load_prints (
		  load_id, series, scope, merged, first_row, last_row,
		  records, head, tail, head_text,
		  record_sum, value_sum, bytes, catalogue,
		  open_line, open_text, open_entry
		) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		p.Load, p.Series, e.Flags, e.Merged, e.FirstRow, e.LastRow,
		p.Records, blob(p.Head), blob(p.Tail), blob(p.HeadText),
		int64(p.RecordSum), int64(p.ValueSum), int64(p.Bytes), e.Catalogue,
		p.OpenLine, blob(p.OpenText), e.OpenEntry)
	if err != nil {
		return err
	}
	who, _ := json.Marshal(p.Who)
	return t.Exec(`
		INSERT INTO load_sources (load_id, family, name, who, first_second, refreshed, sparse, former)
		VALUES (?, ?, ?, nullif(?, 'null'), ?, ?, ?, ?)
		ON CONFLICT DO NOTHING`,
		p.Load, cmp.Or(p.Family, p.Series), p.Name, string(who), p.FirstSecond, e.Refreshed, p.Sparse, p.Former)
}

// blob returns bytes as they are stored. The sqlite3 shell's .clone drops a row with an empty blob, so one byte stands for none.
func blob(b []byte) []byte {
	if len(b) == 0 {
		return []byte{0}
	}
	return b
}

// HasCatalogue reports whether a load listed just the flavors or pages that have a digest.
func HasCatalogue(t *db.Tx, digest uint64) (bool, error) {
	return db.One[bool](t, "SELECT EXISTS (SELECT 1 FROM load_prints WHERE catalogue = ?)", int64(digest))
}

// FormerLoad is a load that was made in database format 5.
type FormerLoad struct {
	ID, Records int64
	// Format is that of its file.
	Format string
}

// FindFormer returns the load of format 5 whose file had a digest and some flags, or nil. The database may have any format.
func FindFormer(t *db.Tx, table *dataset.Table, digest uint64, flags string) (*FormerLoad, error) {
	query := "SELECT id, records, format FROM loads JOIN load_prints ON load_id = id WHERE table_name = ? AND bytes = ? AND scope = ?"
	if t.Format >= sourcesFormat {
		query += " AND id NOT IN (SELECT load_id FROM load_sources)"
	}
	load, err := db.One[FormerLoad](t, query, table.Name, int64(digest), flags)
	if load.ID == 0 || err != nil {
		return nil, err
	}
	return &load, nil
}

// RowIDs returns the ids that bound the rows of some loads.
func RowIDs(t *db.Tx, loads []int64) (first, last int64, err error) {
	ids, err := db.One[struct{ First, Last int64 }](t, `
		SELECT coalesce(min(first_row), 1) AS first, coalesce(max(last_row), 0) AS last
		FROM load_prints
		WHERE load_id IN (SELECT value FROM json_each(?)) AND first_row <= last_row`, db.JSON(loads))
	return ids.First, ids.Last, err
}
