package ledger

import (
	"bytes"
	"cmp"
	"database/sql"
	"encoding/json"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/overlap"
)

// relatedLoads selects the loads that have a day of a file's, or no days if it has
// none; those that begin with its first line; and the last few of its path.
const relatedLoads = `
	WITH related (id) AS MATERIALIZED (
	  SELECT id FROM loads WHERE table_name = ?1 AND last_date >= ?2 AND first_date <= ?3
	  UNION
	  SELECT id FROM loads WHERE table_name = ?1 AND last_date IS NULL AND ?2 IS NULL
	  UNION
	  SELECT load_id FROM load_prints WHERE substr(head_text, 1, 8) = ?4
	  UNION
	  SELECT * FROM (SELECT id FROM loads WHERE file = ?5 AND table_name = ?1 ORDER BY id DESC LIMIT 20)
	)`

// Related returns the prints of a table that could bear on a file, in order.
func Related(t *db.Tx, table *dataset.Table, file *overlap.Print) ([]*overlap.Print, error) {
	var prints, sightings []*overlap.Print
	args := []db.Value{
		db.Str(table.Name), db.StrOrNull(file.Span.First.String()), db.Str(file.Span.Last.String()),
		{Kind: db.Blob, Text: string(file.HeadText[:min(len(file.HeadText), 8)])}, db.Str(file.Path),
	}
	err := t.Scan(relatedLoads+`
		SELECT id, series, coalesce(family, series), iif(file = '-', '', file), name, scope, format,
		       records, bad_rows, first_date, last_date, first_second, who,
		       head, tail, head_text, record_sum, value_sum, bytes, former IS NOT 0, open_line, nullif(open_text, x'00'), sparse,
		       (SELECT json_group_array(needs) FROM load_needs WHERE load_needs.load_id = id),
		       EXISTS (SELECT 1 FROM load_sightings WHERE load_sightings.load_id = id),
		       EXISTS (SELECT 1 FROM load_taken WHERE load_taken.load_id = id)
		FROM related
		CROSS JOIN loads USING (id)
		JOIN load_prints ON load_prints.load_id = id
		LEFT JOIN load_sources ON load_sources.load_id = id
		WHERE table_name = ?1
		ORDER BY id`, args, func(r db.Row) bool {
		p := &overlap.Print{
			Load: r.Int(0), Series: r.Int(1), Family: r.Int(2), Path: r.Text(3), Name: r.Text(4), Scope: ScopeOf(r.Text(5), r.Text(6)),
			Records: r.Int(7), BadRows: r.Int(8), Span: cell.Span{First: cell.ISODay(r.Bytes(9)), Last: cell.ISODay(r.Bytes(10))}, FirstSecond: int32(r.Int(11)),
			Head: bytes.Clone(r.Bytes(13)), Tail: bytes.Clone(r.Bytes(14)), HeadText: bytes.Clone(r.Bytes(15)),
			RecordSum: uint64(r.Int(16)), ValueSum: uint64(r.Int(17)), Bytes: uint64(r.Int(18)), Former: r.Int(19) != 0,
			OpenLine: int(r.Int(20)), OpenText: bytes.Clone(r.Bytes(21)), Sparse: r.Int(22) != 0, Corrects: r.Int(25) != 0,
		}
		if r.Text(5) == lostFlags {
			p.Scope = file.Scope
		}
		if who := r.Bytes(12); who != nil {
			_ = json.Unmarshal(who, &p.Who)
		}
		_ = json.Unmarshal(r.Bytes(23), &p.Needs)
		prints = append(prints, p)
		if r.Int(24) != 0 {
			sightings = append(sightings, p)
		}
		return true
	})
	if err != nil || sightings == nil {
		return prints, err
	}
	sightings, err = sightingsOf(t, sightings)
	prints = append(prints, sightings...)
	slices.SortStableFunc(prints, func(a, b *overlap.Print) int { return cmp.Compare(a.Load, b.Load) })
	return prints, err
}

// sightingsOf returns a print for each file that was found to hold nothing beyond one of some loads.
func sightingsOf(t *db.Tx, loads []*overlap.Print) (sightings []*overlap.Print, err error) {
	ids, byID := []int64{}, map[int64]*overlap.Print{}
	for _, p := range loads {
		ids, byID[p.Load] = append(ids, p.Load), p
	}
	err = t.Scan(`
		SELECT load_id, file, name, scope, records, head, record_sum, first_date, last_date, first_second
		FROM load_sightings
		WHERE load_id IN (SELECT value FROM json_each(?))`, []db.Value{db.Str(db.JSON(ids))}, func(r db.Row) bool {
		load := byID[r.Int(0)]
		p := &overlap.Print{
			Load: load.Load, Series: load.Series, Family: load.Family, Sighting: true,
			Path: r.Text(1), Name: r.Text(2), Records: r.Int(4), Head: bytes.Clone(r.Bytes(5)), RecordSum: uint64(r.Int(6)),
			Span: cell.Span{First: cell.ISODay(r.Bytes(7)), Last: cell.ISODay(r.Bytes(8))}, FirstSecond: int32(r.Int(9)),
		}
		_ = json.Unmarshal(r.Bytes(3), &p.Scope)
		sightings = append(sightings, p)
		return true
	})
	return sightings, err
}

// AddSighting records a file that changed nothing because of some loads.
func AddSighting(t *db.Tx, p *overlap.Print, loads []int64) error {
	scope, _ := json.Marshal(p.Scope)
	return t.Exec(`
		INSERT INTO load_sightings
		SELECT value, ?, ?, ?, ?, ?, ?, nullif(?, ''), nullif(?, ''), ? FROM json_each(?) WHERE true
		ON CONFLICT DO NOTHING`, int64(p.RecordSum), p.Path, p.Name, string(scope), p.Records, []byte(p.Head[:8]),
		p.Span.First.String(), p.Span.Last.String(), p.FirstSecond, db.JSON(loads))
}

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
	err := t.Exec("INSERT INTO load_prints VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
		p.Load, p.Series, e.Flags, e.Merged, e.FirstRow, e.LastRow, p.Records, blob(p.Head), blob(p.Tail), blob(p.HeadText),
		int64(p.RecordSum), int64(p.ValueSum), int64(p.Bytes), e.Catalogue, p.OpenLine, blob(p.OpenText), e.OpenEntry)
	if err != nil {
		return err
	}
	who, _ := json.Marshal(p.Who)
	return t.Exec("INSERT INTO load_sources VALUES (?, ?, ?, nullif(?, 'null'), ?, ?, ?, ?) ON CONFLICT DO NOTHING",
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

// Former is a load that was made in format 5.
type Former struct {
	ID, Records int64
	Format      string
}

// FormerLoad returns the load of format 5 whose file had a digest and some flags, or nil. The database may have any format.
func FormerLoad(t *db.Tx, table *dataset.Table, digest uint64, flags string) (*Former, error) {
	query := "SELECT id, records, format FROM loads JOIN load_prints ON load_id = id WHERE table_name = ? AND bytes = ? AND scope = ?"
	if t.Format >= sourcesFormat {
		query += " AND id NOT IN (SELECT load_id FROM load_sources)"
	}
	loads, err := db.All[Former](t, query, table.Name, int64(digest), flags)
	if len(loads) == 0 {
		return nil, err
	}
	return &loads[0], err
}
