package ledger

import (
	"github.com/tally/tally/store/internal/db"
)

// Workout is a stored workout that has a date and a distance, with what the ledger knows of its file.
type Workout struct {
	Runner, Type, Date string
	// Second is its start within the day, or -1.
	Second          int64
	Seconds, Metres int64
	Export          int64
	// Path is that of the export's latest version. Clock and DistanceStep are those of the workout's own.
	Path, Clock  string
	DistanceStep float64 `db:"distance_step"`
}

// Workouts returns those that loads have brought for some spellings of runners and of types, by date and then by
// distance.
func Workouts(t *db.Tx, runners, types []string) ([]Workout, error) {
	return db.All[Workout](t, `
		WITH latest AS MATERIALIZED (
		  SELECT export, max(id), path FROM tally_versions WHERE table_name = 'diary' GROUP BY export
		), versions AS MATERIALIZED (
		  SELECT load_id, export, latest.path, clock, distance_step
		  FROM tally_versions JOIN latest USING (export)
		  WHERE load_id > 0
		)
		SELECT runner, type, date, coalesce(unixepoch('1970-01-01 ' || time), -1) AS second,
		       coalesce(seconds, 0) AS seconds, distance AS metres, export, path, clock, distance_step
		FROM diary JOIN versions USING (load_id)
		WHERE date NOT NULL AND distance > 0
		  AND runner IN (SELECT value FROM json_each(?1)) AND type IN (SELECT value FROM json_each(?2))
		ORDER BY date, distance, diary.id`, db.JSON(runners), db.JSON(types))
}
