package store_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/store"
)

const (
	sheetHeader = "date,runner,type,distance (km)\n"
	adasRows    = "2026-03-02,Ada,Run,2\n2026-03-03,Ada,Run,3\n2026-03-04,Ada,Run,4\n2026-03-05,Ada,Run,5\n" +
		"2026-03-06,Ada,Run,6\n"
	zeldasRow = "2026-03-07,Zelda,Run,7\n"
	// everyKm lists the kilometres of every row, by date.
	everyKm = "SELECT group_concat(km, ' ') FROM (SELECT distance / 1000 AS km FROM diary ORDER BY date, km)"
)

// loadRunner loads a file of one workout, with --set.
func (f *fixture) loadRunner(name, runner string) store.Loaded {
	f.t.Helper()
	const text = "date,type,distance (km)\n2026-03-01,Run,5\n"
	f.write(name, text)
	return f.loadWith("diary", name, text, store.LoadOptions{Set: []string{"runner=" + runner}})
}

func TestForgetTakesOnlyANameThatSomebodyHas(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("diary", "club.csv", sheetHeader+adasRows+zeldasRow)
	_, err := f.AddRules(t.Context(), store.Rule{Kind: "runner", Name: "Z*", CountsAs: "Zelda"})
	must(t, err)
	before := f.bytes()
	causes := map[string]string{"Zorro": "no runner", "Z*": "no pattern", "Run": "no runner", "": "no runner"}
	for name, cause := range causes {
		_, err := f.ForgetRunner(t.Context(), name)
		wantError(t, err, store.ErrBadOption, cause)
	}
	wantError(t, f.RemoveForgotten(t.Context(), "Zelda"), store.ErrBadOption, "is forgotten")
	equal(t, "the file is as it was", string(f.bytes()) == string(before), true)
}

func TestForgetKeepsOtherPeoplesRules(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	const moreRows = "2026-03-08,Zoe,Run,8\n2026-03-09,Zed,Run,9\n2026-03-10,Zq,Run,10\n"
	f.load("diary", "", sheetHeader+adasRows+zeldasRow+moreRows)
	_, err := f.AddRules(t.Context(),
		store.Rule{Kind: "runner", Name: "Z*", CountsAs: "Zelda"},
		store.Rule{Kind: "runner", Name: "Zoe", CountsAs: "Ada"},
		store.Rule{Kind: "runner", Name: "Zed"},
		store.Rule{Kind: "runner", Name: "Zelda"},
		store.Rule{Kind: "runner", Name: "Zelda (*"},
		store.Rule{Kind: "runner", Name: "Guest*"})
	must(t, err)
	equal(t, "erased", f.forget("zelda"), store.Forgotten{Names: []string{"Zelda", "Zq"}, Rows: 2})
	f.expect("SELECT name FROM name_rules ORDER BY 1", "Guest*", "Zed", "Zoe")
	f.expect(everyKm, "2 3 4 5 6 8 9")
}

func TestForgetSparesOtherPeoplesPaths(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, othersPath, other string
		spared                  int
	}{
		{name: "Al", othersPath: "local/Alice.csv", other: "Alice"},
		{name: "Ada", othersPath: "Ada Lee/run.csv", other: "Ada Lee", spared: 1},
		{name: "May", othersPath: "2026/May/bo.csv", other: "Bo", spared: 1},
	} {
		f := newFixture(t)
		f.loadRunner(c.name+"/own.csv", c.name)
		f.loadRunner(c.othersPath, c.other)
		equal(t, "spared paths", len(f.forget(c.name).Spared), c.spared)
		equal(t, "the other's file", f.loadRunner(c.othersPath, c.other).Known, 1)
		equal(t, "the own file", f.loadRunner(c.name+"/own.csv", c.name).IsForgotten, true)
		files := f.query("SELECT file FROM loads ORDER BY id")
		equal(t, "the own path", files[0], "[forgotten]")
		equal(t, "the other's path", strings.HasSuffix(filepath.ToSlash(files[1]), c.othersPath), true)
		f.expect("SELECT runner FROM diary", c.other)
	}
}

func TestFileBehindAMaskedPathIsStillKnown(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.loadRunner("zelda.csv", "Zelda")
	const together = "date,type,distance (km)\n2026-04-01,Run,5\n2026-04-02,Run,6\n"
	path := f.write("zelda/ada.csv", together)
	f.loadWith("diary", "zelda/ada.csv", together, ada)
	f.forget("Zelda")

	// If Ada's file seemed gone, this would ask whether it has been renamed.
	f.loadWith("diary", "bo.csv", together, store.LoadOptions{Set: []string{"runner=Bo"}})
	loaded, err := f.LoadedAmong(t.Context(), []string{path})
	must(t, err)
	equal(t, "loaded", loaded, []string{path})
	undone, err := f.UnloadAll(t.Context(), nil, []string{path})
	must(t, err)
	equal(t, "files", len(undone[0].Reloadable), 1)
	f.expect("SELECT DISTINCT runner FROM diary", "Bo")
	f.expectNoTrace("zelda")
}

func TestForgetFollowsNamesThatWereChangedByHand(t *testing.T) {
	t.Parallel()
	for name, trigger := range map[string]string{
		"plain":          "SELECT 1",
		"user's trigger": "CREATE TRIGGER mine AFTER INSERT ON diary BEGIN SELECT 1; END",
	} {
		f := newFixture(t)
		f.load("diary", "club.csv", sheetHeader+adasRows+zeldasRow+"2026-03-08,Ada,Run,8\n")
		f.edit(trigger)
		f.edit("UPDATE diary SET runner = iif(distance = 7000, 'Bo', 'ZELDA') WHERE distance IN (3000, 7000)")
		equal(t, name+": rows", f.forget("Zelda").Rows, 1)
		f.expectNoTrace("zelda")
		f.load("diary", "club.csv", sheetHeader+"2026-03-08,Ada,Run,8\n"+adasRows+zeldasRow+"2026-03-09,Ada,Run,9\n")
		f.expect(everyKm, "2 4 5 6 7 8 9")
		f.expect("SELECT runner FROM diary WHERE distance = 7000", "Bo")
		f.expectSound()
	}
}

func TestForgetChangesNothingIfATriggerKeepsTheRows(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("diary", "club.csv", sheetHeader+zeldasRow)
	f.edit("CREATE TRIGGER mine BEFORE DELETE ON diary BEGIN SELECT RAISE(IGNORE); END")
	_, err := f.ForgetRunner(t.Context(), "Zelda")
	wantError(t, err, nil, "keeps the runner's rows")
	wantError(t, f.RemoveForgotten(t.Context(), "Zelda"), store.ErrBadOption, "is forgotten")
}

func TestUnloadBringsBackARowThatTheForgottenRunnersReplaced(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	// Rows with the same start are paired, although their runners differ.
	timed := func(rows string) string {
		return sheetHeader + strings.ReplaceAll(adasRows, ",Ada", " 09:00,Ada") + rows
	}
	f.load("diary", "club.csv", timed("2026-03-07 09:00,Bo,Run,7\n2026-03-08 09:00,Zelda,Run,8\n"))
	second := f.load("diary", "club.csv", timed("2026-03-07 09:00,Zelda,Run,7\n2026-03-08 09:00,Zelda,Run,9\n"))
	equal(t, "changed", second.Changed, 2)
	f.forget("Zelda")
	f.unload(second.ID)
	f.expect("SELECT runner, distance FROM diary WHERE date > '2026-03-06'", "Bo|7000")
	f.expectNoTrace("zelda")
	f.expectSound()
}

func TestGrownSheetTakesBackNoOtherRowAfterForget(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	text := sheetHeader + adasRows + zeldasRow + "2026-03-08,Ada,Run,8\n"
	// The export has one row that the later file lacks.
	f.load("diary", "club.csv", text+"2026-03-05,Bo,Run,1\n")
	f.loadWith("diary", "club.csv", text, store.LoadOptions{Mode: store.Merge})
	f.forget("Zelda")
	loaded := f.load("diary", "club.csv", text+"2026-03-09,Zelda,Run,far\n2026-03-10,Ada,Run,10\n")
	wantWarning(t, loaded, "")
	f.expect(everyKm, "2 3 4 1 5 6 8 10")
}

func TestReturningRunnersOldFileChangesNobodyElsesRows(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	older := sheetHeader + "2026-03-01,Zelda,Run,1\n" + adasRows + zeldasRow + "2026-03-08,Ada,Run,8\n"
	newer := sheetHeader + adasRows + zeldasRow + "2026-03-08,Ada,Run,80\n2026-03-09,Zelda,Run,9\n"
	f.load("diary", "older.csv", older)
	f.loadWith("diary", "newer.csv", newer, refreshing)
	f.forget("Zelda")
	must(t, f.RemoveForgotten(t.Context(), "Zelda"))

	returned := f.load("diary", "older.csv", older)
	equal(t, "added and known", []int64{returned.Added, returned.Known}, []int64{2, 6})
	f.expect(everyKm, "1 2 3 4 5 6 7 80")
	f.load("diary", "newer.csv", newer)
	f.expect(everyKm, "1 2 3 4 5 6 7 80 9")
	equal(t, "a further load", f.load("diary", "older.csv", older).ID, 0)
	f.expectSound()
}

func TestForgetSaysSoIfAReaderKeepsOldBytes(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("diary", "club.csv", sheetHeader+adasRows+zeldasRow)
	reader, err := f.open().Begin()
	must(t, err)
	var rows int
	must(t, reader.QueryRow("SELECT count(*) FROM diary").Scan(&rows))

	erased, err := store.New(f.path, 100*time.Millisecond).ForgetRunner(t.Context(), "Zelda")
	wantError(t, err, store.ErrLocked, "run the same command again")
	equal(t, "rows", erased.Rows, 1)

	// The connection stays open, so SQLite does not remove the log by itself.
	must(t, reader.Rollback())
	equal(t, "rows of the second run", f.forget("Zelda").Rows, 0)
	f.expectNoTrace("zelda")
}

func TestForgetRemovesWhatOtherProgramsLeft(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("diary", "club.csv", sheetHeader+adasRows+zeldasRow)
	f.edit("CREATE INDEX mine ON diary (runner); ANALYZE")
	f.edit("PRAGMA journal_mode = PERSIST; UPDATE diary SET distance = 1")
	_, err := os.Stat(f.path + "-journal")
	must(t, err)
	f.forget("Zelda")
	f.expectNoTrace("zelda")
	f.expect("SELECT kept FROM tally_triggers", "1")
}

func TestForgetInTheDatabaseOfARelease(t *testing.T) {
	t.Parallel()
	f := released(t)
	runner := f.query("SELECT runner FROM diary ORDER BY length(runner) DESC")[0]
	others := f.query("SELECT * FROM diary WHERE runner <> '" + runner + "'")
	f.forget(runner)
	f.expectNoTrace(strings.ToLower(runner))
	f.expect("SELECT * FROM diary", others...)
	f.expectSound()
}
