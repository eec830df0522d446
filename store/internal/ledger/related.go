package ledger

import (
	"slices"

	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/overlap"
)

// selectRelated selects the loads that have a day of a file's, or no days if it has none; those
// that begin with its first line; and the last few of its path. readPrint follows its columns.
const selectRelated = `
	WITH related (id) AS MATERIALIZED (
	  SELECT id FROM loads WHERE table_name = ?1 AND last_date >= ?2 AND first_date <= ?3
	  UNION
	  SELECT id FROM loads WHERE table_name = ?1 AND last_date IS NULL AND ?2 IS NULL
	  UNION
	  SELECT load_id FROM load_prints WHERE substr(head_text, 1, 8) = ?4
	  UNION
	  SELECT * FROM (SELECT id FROM loads WHERE file = ?5 AND table_name = ?1 ORDER BY id DESC LIMIT 20)
	)
	SELECT id, series, coalesce(family, series),
	       iif(file = '-', '', file), name,
	       records, bad_rows,
	       first_date, last_date, first_second,
	       head, tail, head_text,
	       record_sum, value_sum, bytes,
	       open_line, nullif(open_text, x'00'),
	       former IS NOT 0, sparse, EXISTS (SELECT 1 FROM load_taken WHERE load_taken.load_id = id),
	       who,
	       (SELECT json_group_array(needs) FROM load_needs WHERE load_needs.load_id = id),
	       scope, format,
	       EXISTS (SELECT 1 FROM load_sightings WHERE load_sightings.load_id = id)
	FROM related
	CROSS JOIN loads USING (id)
	JOIN load_prints ON load_prints.load_id = id
	LEFT JOIN load_sources ON load_sources.load_id = id
	WHERE table_name = ?1
	ORDER BY id`

// readPrint reads a row of selectRelated. A print whose flags were lost takes the scope given.
func readPrint(r db.Row, ifLost overlap.Scope) (p *overlap.Print, hasSightings bool) {
	c := cursor{row: r}
	p = &overlap.Print{
		Load: c.int(), Series: c.int(), Family: c.int(),
		Path: c.text(), Name: c.text(),
		Records: c.int(), BadRows: c.int(),
		Span: c.span(), FirstSecond: int32(c.int()),
		Head: c.blob(), Tail: c.blob(), HeadText: c.blob(),
		RecordSum: c.digest(), ValueSum: c.digest(), Bytes: c.digest(),
		OpenLine: int(c.int()), OpenText: c.blob(),
		Former: c.bool(), Sparse: c.bool(), Corrects: c.bool(),
	}
	c.json(&p.Who)
	c.json(&p.Needs)
	flags, format := c.text(), c.text()
	p.Scope = ScopeOf(flags, format)
	if flags == lostFlags {
		p.Scope = ifLost
	}
	return p, c.bool()
}

// Related returns the prints of a table that could bear on a file, in order. A load's sightings follow it.
func Related(t *db.Tx, table *dataset.Table, file *overlap.Print) ([]*overlap.Print, error) {
	firstLine := db.Value{Kind: db.Blob, Text: string(file.HeadText[:min(len(file.HeadText), 8)])}
	args := []db.Value{db.Str(table.Name), db.StrOrNull(file.Span.First.String()), db.Str(file.Span.Last.String()), firstLine, db.Str(file.Path)}
	var prints []*overlap.Print
	sighted := map[int64]*overlap.Print{}
	err := t.Scan(selectRelated, args, func(r db.Row) bool {
		p, hasSightings := readPrint(r, file.Scope)
		prints = append(prints, p)
		if hasSightings {
			sighted[p.Load] = p
		}
		return true
	})
	if err != nil || len(sighted) == 0 {
		return prints, err
	}
	sightings, err := sightingsOf(t, sighted)
	prints = append(prints, sightings...)
	slices.SortStableFunc(prints, overlap.ByLoad)
	return prints, err
}
