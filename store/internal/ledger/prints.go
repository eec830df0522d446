package ledger

import (
	"bytes"
	"database/sql"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/overlap"
)

// History returns what a table's files are recognised by.
func History(t *db.Tx, table *dataset.Table) (*overlap.History, error) {
	history := overlap.NewHistory(func(series int64, span cell.Span, use func(overlap.Chunk) bool) error {
		return t.Scan(`
			SELECT load_id, position, hashes
			FROM load_records
			WHERE series = ?1 AND (?2 = '' OR first_date IS NULL OR first_date <= ?3 AND last_date >= ?2)
			ORDER BY position`, []db.Value{db.Int(series), db.Str(span.First.String()), db.Str(span.Last.String())},
			func(r db.Row) bool { return use(overlap.Chunk{Load: r.Int(0), Position: r.Int(1), Hashes: r.Bytes(2)}) })
	})
	return history, t.Scan(`
		SELECT id, series, iif(file = '-', '', file), scope, records, bad_rows, first_date, last_date,
		       head, tail, head_text, record_sum, value_sum, bytes, open_line, open_text
		FROM loads
		JOIN load_prints ON load_id = id
		WHERE table_name = ?
		ORDER BY id`, []db.Value{db.Str(table.Name)}, func(r db.Row) bool {
		history.Add(&overlap.Print{
			Load: r.Int(0), Series: r.Int(1), Path: r.Text(2), Scope: r.Text(3), Records: r.Int(4), BadRows: r.Int(5),
			Span: cell.Span{First: cell.ISODay(r.Bytes(6)), Last: cell.ISODay(r.Bytes(7))},
			Head: bytes.Clone(r.Bytes(8)), Tail: bytes.Clone(r.Bytes(9)), HeadText: bytes.Clone(r.Bytes(10)),
			RecordSum: uint64(r.Int(11)), ValueSum: uint64(r.Int(12)), Bytes: uint64(r.Int(13)),
			OpenLine: int(r.Int(14)), OpenText: bytes.Clone(r.Bytes(15)),
		})
		return true
	})
}

// Extras are what load_prints holds beside a print.
type Extras struct {
	Merged bool
	// FirstRow and LastRow bound the ids of the load's rows.
	FirstRow, LastRow int64
	// Catalogue digests the flavors or pages that the file listed, if any.
	Catalogue sql.NullInt64
	// OpenEntry is the first text of a last line that had no line end.
	OpenEntry string
}

// AddPrint records the file that a load saw.
func AddPrint(t *db.Tx, p *overlap.Print, e Extras) error {
	return t.Exec(`
		INSERT INTO load_prints
		VALUES (?, ?, ?, ?, ?, ?, ?, coalesce(?, x''), coalesce(?, x''), coalesce(?, x''), ?, ?, ?, ?, ?, coalesce(?, x''), ?)`,
		p.Load, p.Series, p.Scope, e.Merged, e.FirstRow, e.LastRow, p.Records, []byte(p.Head), []byte(p.Tail), []byte(p.HeadText),
		int64(p.RecordSum), int64(p.ValueSum), int64(p.Bytes), e.Catalogue, p.OpenLine, p.OpenText, e.OpenEntry)
}

// HasCatalogue reports whether a load listed just the flavors or pages that have a digest.
func HasCatalogue(t *db.Tx, digest uint64) (bool, error) {
	return db.One[bool](t, "SELECT EXISTS (SELECT 1 FROM load_prints WHERE catalogue = ?)", int64(digest))
}

// AddChunk records the hashes of some records, whose dates have a span unless one is undated.
func AddChunk(t *db.Tx, series int64, c overlap.Chunk, span cell.Span) error {
	return t.Exec("INSERT INTO load_records VALUES (?, ?, ?, nullif(?, ''), nullif(?, ''), ?)",
		series, c.Position, c.Load, span.First.String(), span.Last.String(), []byte(c.Hashes))
}
