package ledger

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/overlap"
)

// AddSighting records a file that changed nothing because of some loads. The file must have a record.
func AddSighting(t *db.Tx, p *overlap.Print, loads []int64) error {
	scope, _ := json.Marshal(p.Scope)
	return t.Exec(`
		INSERT INTO load_sightings (load_id, record_sum, file, name, scope, records, head, first_date, last_date, first_second)
		SELECT value, ?, ?, ?, ?, ?, ?, nullif(?, ''), nullif(?, ''), ? FROM json_each(?) WHERE true
		ON CONFLICT DO NOTHING`,
		int64(p.RecordSum), p.Path, p.Name, string(scope), p.Records, []byte(p.Head[:8]),
		p.Span.First.String(), p.Span.Last.String(), p.FirstSecond, db.JSON(loads))
}

// sightingsOf returns a print for each file that was found to hold nothing beyond one of some loads.
func sightingsOf(t *db.Tx, loads map[int64]*overlap.Print) (sightings []*overlap.Print, err error) {
	const query = `
		SELECT load_id, file, name, records, head, record_sum, first_date, last_date, first_second, scope
		FROM load_sightings
		WHERE load_id IN (SELECT value FROM json_each(?))`
	ids := slices.Sorted(maps.Keys(loads))
	err = t.Scan(query, []db.Value{db.Str(db.JSON(ids))}, func(r db.Row) bool {
		c := cursor{row: r}
		load := loads[c.int()]
		p := &overlap.Print{
			Load: load.Load, Series: load.Series, Family: load.Family, Sighting: true,
			Path: c.text(), Name: c.text(),
			Records: c.int(), Head: c.blob(), RecordSum: c.digest(),
			Span: c.span(), FirstSecond: int32(c.int()),
		}
		c.json(&p.Scope)
		sightings = append(sightings, p)
		return true
	})
	return sightings, err
}
