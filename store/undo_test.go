package store_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tally/tally/store"
)

const tillExport = `time,receipt,kiosk,flavor,scoops
2026-03-01 10:00,1,Park,Mint,1
2026-03-02 10:00,2,Park,Lime,2
2026-03-02 11:00,3,Park,Plum,30
`

var (
	refreshing      = store.LoadOptions{Mode: store.Refresh}
	correctedExport = strings.Replace(tillExport, "Plum,30", "Mint,3", 1) + "2026-03-03 10:00,4,Park,Mint,4\n"
	voidedExport    = strings.Replace(tillExport, "2026-03-02 11:00,3,Park,Plum,30\n", "", 1)
)

func TestTryCountsAndChangesNoByte(t *testing.T) {
	t.Parallel()
	for name, f := range map[string]*fixture{"new": newFixture(t), "released": released(t)} {
		text := correctedExport
		if name == "new" {
			f.load("sales", "till.csv", tillExport)
		} else {
			text = string(readFile(t, releaseFolder+"loaded/till.csv")) + releaseFiles[1].more + "\n"
		}
		before := f.bytes()
		trial, err := f.Try(
			t.Context(),
			"sales",
			[]store.Source{{Name: "in", Reader: strings.NewReader(text)}},
			refreshing,
		)
		must(t, err)
		equal(t, name+": the file is as it was", string(f.bytes()) == string(before), true)
		left, err := filepath.Glob(f.path + "-wal")
		must(t, err)
		for _, wal := range left {
			equal(t, name+": bytes in the log", len(readFile(t, wal)), 0)
		}
		loaded := f.loadWith("sales", "", text, refreshing)
		equal(t, name+": rows are added and known", loaded.Added > 0 && loaded.Known > 0, true)
		equal(t, name+": only the trial has reasons", len(trial.Results[0].Reasons) > 0 && loaded.Reasons == nil, true)
		trial.Results[0].Reasons = nil
		equal(t, name+": the trial", trial.Results, []store.Loaded{loaded})
	}
}

func TestUnloadRestoresTheUsersColumns(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("sales", "till.csv", tillExport)
	f.edit(`ALTER TABLE sales ADD "it's ""odd""" TEXT;
		ALTER TABLE sales ADD price REAL; ALTER TABLE sales ADD photo BLOB;
		ALTER TABLE sales ADD twice INTEGER AS (2 * scoops);
		UPDATE sales SET "it's ""odd""" = '["a"]', price = 0.1 + 0.2, photo = x'00ff' WHERE flavor = 'Plum'`)
	const rows = `SELECT id, load_id, flavor, twice, quote("it's ""odd"""), price = 0.1 + 0.2, quote(photo)
		FROM sales ORDER BY id`
	before := f.query(rows)
	loaded := f.load("sales", "till.csv", voidedExport)
	f.expect("SELECT name FROM flavors ORDER BY 1", "Lime", "Mint")
	f.edit("ALTER TABLE sales ADD later TEXT NOT NULL DEFAULT 'new'")
	f.unload(loaded.ID)
	f.expect(rows, before...)
	f.expect("SELECT DISTINCT later FROM sales", "new")
	f.expectSound()
}

func TestUnloadRestoresARowWhoseIDWasReused(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	first := f.load("sales", "till.csv", tillExport)
	second := f.loadWith("sales", "till.csv", voidedExport, refreshing)
	f.load("sales", "pier.csv", "kiosk,flavor,scoops\nPier,Lime,7\n")
	f.unload(second.ID)
	f.expect("SELECT id, scoops FROM sales ORDER BY id", "1|1", "2|2", "3|7", "4|30")
	f.expectSound()
	f.unload(first.ID)
	f.expect("SELECT kiosk FROM sales", "Pier")
	f.expectSound()
}

func TestExportThatChangedNothingStillWinsItsDays(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const lastDay = "2026-03-03 10:00,4,Park,Mint,4\n"
	named := store.LoadOptions{Mode: store.Refresh, Source: "till"}
	f.loadWith("sales", "a.csv", tillExport, named)
	f.loadWith("sales", "b.csv", "time,receipt,kiosk,flavor,scoops\n"+lastDay, named)
	equal(t, "load", f.loadWith("sales", "c.csv", tillExport+lastDay, named).ID, 0)
	f.loadWith("sales", "d.csv", voidedExport+"2026-03-02 12:00,5,Park,Lime,9\n", named)
	f.expect("SELECT sum(scoops) FROM sales", "37")
}

func TestHintsSuitACommandWithSeveralFiles(t *testing.T) {
	t.Parallel()
	_, err := newFixture(t).Load(t.Context(), "sales", []store.Source{
		{
			Name:   "a",
			Reader: strings.NewReader(tillOf(week(1, 2)...)),
		},
		{Name: "b", Reader: strings.NewReader(tillOf(without(week(1, 3), 4)...))},
	}, store.LoadOptions{})
	wantError(t, err, store.ErrBadInput, "--refresh")
	refusal, _ := errors.AsType[*store.Error](err)
	for _, unsafe := range []string{"--again", "load 1"} {
		if text := said(refusal.Problems); strings.Contains(text, unsafe) {
			t.Errorf("%q names %s", text, unsafe)
		}
	}
}
