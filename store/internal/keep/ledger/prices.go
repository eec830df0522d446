package ledger

import (
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/evidence"
	"github.com/tally/tally/store/internal/keep/reload"
)

// This file corrects the revenue of the sales whose price was taken in the wrong meaning. That needs no file, since
// either reading follows from the other and the quantity.

// withMisread is a WITH clause that defines misread: the sales that are still as one of the versions ?1 left them, and
// whose revenue depends on what a price means. A sale that was edited by hand is not among them.
const withMisread = `
	WITH guessed AS MATERIALIZED (
	  SELECT id, load_id, first_id, last_id
	  FROM tally_versions
	  WHERE id IN (SELECT value FROM json_each(?1)) AND load_id > 0
	), changed AS MATERIALIZED (
	  SELECT from_load, row_id, max(load_id) AS last_load
	  FROM tally_undo
	  WHERE load_id >= (SELECT min(load_id) FROM guessed)
	  GROUP BY from_load, row_id
	), written (version, from_load, row_id) AS (
	  SELECT guessed.id, sales.load_id, sales.id
	  FROM guessed
	  CROSS JOIN sales ON sales.id BETWEEN first_id AND last_id AND +sales.load_id = guessed.load_id
	  LEFT JOIN changed ON (changed.from_load, changed.row_id) = (sales.load_id, sales.id)
	  WHERE changed.row_id IS NULL
	  UNION ALL
	  SELECT guessed.id, from_load, row_id FROM changed JOIN guessed ON guessed.load_id = last_load
	), misread AS (
	  SELECT written.*
	  FROM written
	  CROSS JOIN sales ON sales.id = row_id AND +sales.load_id = from_load
	  WHERE abs(scoops) NOT IN (0, 1) AND cents <> 0
	    AND NOT EXISTS (
	      SELECT 1 FROM tally_originals AS kept WHERE (kept.load_id, kept.row_id) = (from_load, written.row_id)
	    )
	)`

// CountMisread counts the stored sales that would change if some versions had taken their prices in the other meaning.
// The counts are by the versions' ids.
func CountMisread(t *db.Tx, versions []*reload.Version) (map[int64]int64, error) {
	type count struct{ Version, Rows int64 }
	const query = withMisread + "SELECT version, count(*) AS rows FROM misread GROUP BY version"
	all, err := db.All[count](t, query, idsOf(versions))
	counts := map[int64]int64{}
	for _, c := range all {
		counts[c.Version] = c.Rows
	}
	return counts, err
}

// CorrectPrices gives the sales that CountMisread counts the revenue that follows from a price's true meaning.
// It does so as part of a load, so undoing that load undoes the correction.
func (l Log) CorrectPrices(load int64, versions []*reload.Version, means evidence.Meaning) error {
	const list = "CREATE TEMP TABLE tally_fates AS " + withMisread + "SELECT row_id, from_load, ?2 AS fate FROM misread"
	if err := l.Tx.Exec(list, idsOf(versions), reload.Correct); err != nil {
		return err
	}
	if err := l.keepForUndo(load); err != nil {
		return err
	}
	const rows = "SELECT row_id FROM temp.tally_fates"
	err := l.Writer.Edit(load, rows, func() error {
		return l.Tx.Exec(`
			UPDATE sales
			SET cents = CAST(round(iif(?, cents * abs(scoops), 1.0 * cents / abs(scoops))) AS INTEGER)
			WHERE id IN (`+rows+")", means == evidence.PerItem)
	})
	if err != nil {
		return err
	}
	return l.Tx.Exec("DROP TABLE temp.tally_fates")
}

// idsOf returns the ids of some versions as a JSON array.
func idsOf(versions []*reload.Version) string {
	ids := make([]int64, len(versions))
	for i, v := range versions {
		ids[i] = v.ID
	}
	return db.JSON(ids)
}
