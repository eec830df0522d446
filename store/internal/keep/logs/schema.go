package logs

import (
	"slices"

	"github.com/tally/tally/migrations"
	"github.com/tally/tally/store/internal/db"
)

// logSchema is how a log stands in the file, to which a user may have added.
type logSchema struct {
	// isUnchanged is set if the table is as the migrations made it, and so has no CHECK of the user's.
	isUnchanged bool
	// hasUsersRules is set if a trigger or a foreign key of the user's may skip, change or delete any row.
	hasUsersRules bool
	// suspended are those of tally's triggers that must not fire while a Writer works.
	suspended []db.Object
}

// listingTriggers are those that add a sale's flavor to the list, as added by hand. That is never right for a load's
// sale, so they are always suspended.
var listingTriggers = []string{"tally_flavor_sold", "tally_flavor_changed"}

func readLogSchema(t *db.Tx, log string) (*logSchema, error) {
	objects, err := t.Schema()
	if err != nil {
		return nil, err
	}
	hasActingKey, err := db.One[bool](t, `
		SELECT EXISTS (
		  SELECT 1 FROM pragma_foreign_key_list(?) WHERE on_delete <> 'NO ACTION' OR on_update <> 'NO ACTION')`, log)
	if err != nil {
		return nil, err
	}
	// A trigger on any table counts, since a load may fire that too.
	s := &logSchema{hasUsersRules: hasActingKey || slices.ContainsFunc(objects, isUsersTrigger)}
	for _, o := range objects {
		if o.Name == log {
			s.isUnchanged = o.SQL == migrations.Find(log).SQL
		}
		if o.Type != "trigger" || o.Table != log {
			continue
		}
		if !s.hasUsersRules || slices.Contains(listingTriggers, o.Name) {
			s.suspended = append(s.suspended, o)
		}
	}
	return s, nil
}

func isUsersTrigger(o db.Object) bool {
	return o.Type == "trigger" && migrations.Find(o.Name).Type != "trigger"
}

// fewestUncheckedRows is the smallest batch for which the CHECK constraints are turned off. Fewer rows are checked in
// a few milliseconds, so they keep that second line of defence.
const fewestUncheckedRows = 10_000

// maySkipChecks reports whether a batch can go in without its CHECK constraints. Reading has enforced tally's own.
func (s *logSchema) maySkipChecks(rows int) bool {
	return s.isUnchanged && !s.hasUsersRules && rows >= fewestUncheckedRows
}
