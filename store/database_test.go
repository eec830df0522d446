package store_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/tally/tally/migrations"
	"github.com/tally/tally/store"
)

const oneSale = "kiosk,flavor,scoops,date\npark,mint,1,2026-03-01\n"

func (f *fixture) bytes() []byte { return readFile(f.t, f.path) }

func (f *fixture) expectOnlyFiles(want ...string) {
	f.t.Helper()
	names, err := filepath.Glob(filepath.Join(f.dir, "*"))
	must(f.t, err)
	for i, name := range names {
		names[i] = filepath.Base(name)
	}
	equal(f.t, "files", names, want)
}

func TestUnusableDatabaseIsLeftAlone(t *testing.T) {
	t.Parallel()
	rewrite := func(change func([]byte) []byte) func(*fixture) {
		return func(f *fixture) {
			f.load("sales", "", oneSale)
			must(f.t, os.WriteFile(f.path, change(f.bytes()), 0o666))
		}
	}
	const pageSize = 16384
	makeForeign := func(f *fixture) { f.edit("CREATE TABLE notes (x)") }
	makeNewer := func(f *fixture) {
		f.load("sales", "", oneSale)
		f.edit("PRAGMA user_version = 99")
	}
	asText := func([]byte) []byte { return []byte(strings.Repeat(oneSale, 9)) }
	firstHalf := func(file []byte) []byte { return file[:len(file)/2] }
	withSpoiltPage := func(file []byte) []byte {
		copy(file[5*pageSize:], "rubbish, rubbish")
		return file
	}
	for name, c := range map[string]struct {
		spoil func(*fixture)
		says  string
	}{
		"foreign": {makeForeign, "not a tally database"},
		"newer":   {makeNewer, "newer tally"},
		"text":    {rewrite(asText), "not a tally database"},
		"short":   {rewrite(firstHalf), "damaged"},
		"spoilt":  {rewrite(withSpoiltPage), "damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			c.spoil(f)
			before := f.bytes()
			_, loadErr := f.try("sales", "", salesOf("", 2), options{})
			_, checkErr := f.Check(t.Context())
			_, repairErr := f.Repair(t.Context())
			for _, err := range []error{loadErr, checkErr, repairErr} {
				wantError(t, err, nil, c.says)
			}
			equal(t, "unchanged", bytes.Equal(f.bytes(), before), true)
			f.expectOnlyFiles("tally.db")
		})
	}
}

func TestOnlyAGoodLoadCreatesTheDatabase(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	_, err := f.tryQuery("SELECT 1")
	wantError(t, err, store.ErrNoData, "tally.db")
	_, err = f.Unload(t.Context(), 1)
	wantError(t, err, store.ErrNoData, "tally.db")
	_, err = f.try("sales", "", "rubbish", options{})
	wantError(t, err, store.ErrBadInput, "")
	f.expectOnlyFiles()
	f.load("sales", "", oneSale)
	f.query("SELECT 1")
	f.expectOnlyFiles("tally.db")
}

func TestAReaderUpgradesACopyOfALockedFile(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	db := f.open()
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, migrations.FS)
	must(t, err)
	_, err = provider.UpTo(t.Context(), 5)
	must(t, errors.Join(err, db.Close()))
	f.edit("PRAGMA journal_mode = WAL; INSERT INTO sales (kiosk, flavor, scoops) VALUES ('a', 'b', 1)")

	writer := f.open()
	_, err = writer.Exec("BEGIN IMMEDIATE")
	must(t, err)
	equal(t, "report beside a writer", f.report(store.TopFlavors, store.Selection{}), list("1|b|1"))
	f.expectSound()
	f.expect("SELECT count(*) FROM clean_sales", "1")
	var format int
	must(t, writer.QueryRow("PRAGMA user_version").Scan(&format))
	equal(t, "the file's own format", format, 5)
	must(t, writer.Close())

	f.load("sales", "", oneSale)
	f.expect("SELECT user_version = (SELECT max(version_id) FROM goose_db_version) FROM pragma_user_version", "1")
	f.expect("SELECT * FROM pragma_user_version", fmt.Sprint(len(provider.ListSources())))
	f.expectSound()
}

func TestLockHoldsUpLoadsButNotReports(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("sales", "", oneSale)
	other := f.open()
	_, err := other.Exec("BEGIN EXCLUSIVE; DELETE FROM sales")
	must(t, err)
	equal(t, "report", f.report(store.TopFlavors, store.Selection{}), list("1|mint|1"))
	f.Store = store.New(f.path, 100*time.Millisecond)
	_, err = f.try("sales", "", salesOf("", 2), options{})
	wantError(t, err, store.ErrLocked, "--wait")
	must(t, other.Close())
	equal(t, "total", f.load("sales", "", salesOf("", 2)).Total, 2)
}

func TestReportSeesNoneOfALoadUnderWay(t *testing.T) {
	t.Parallel()
	for _, isFirst := range thinned(2, []bool{true, false}) {
		f := newFixture(t)
		looks := 0
		if !isFirst {
			f.load("sales", "", oneSale)
		}
		f.loadWith("sales", "", salesOf("", span(1, 200_000)...), options{Progress: func(step string, _, _ int64) {
			if !strings.HasPrefix(step, "storing") {
				return
			}
			looks++
			if isFirst {
				_, err := f.tryQuery("SELECT count(*) FROM sales")
				wantError(t, err, store.ErrNoData, "")
			} else {
				f.expect("SELECT count(*) FROM sales", "1")
			}
		}})
		equal(t, "looked during the load", looks > 3, true)
		f.expect("SELECT count(*) >= 200000 FROM sales", "1")
		const writeVersionAt, wal = 18, 2
		equal(t, "the header says WAL", f.bytes()[writeVersionAt], wal)
	}
}

func TestCancelledLoadStoresNothing(t *testing.T) {
	t.Parallel()
	for _, f := range thinned(2, []*fixture{newFixture(t), inMemory(t)}) {
		f.load("sales", "", oneSale)
		ctx, cancel := context.WithCancel(t.Context())
		sources := []store.Source{{Name: "in", Reader: strings.NewReader(salesOf("", span(1, 100_000)...))}}
		_, err := f.Load(ctx, "sales", sources, options{Progress: func(step string, done, _ int64) {
			if strings.HasPrefix(step, "storing") && done > 0 {
				cancel()
			}
		}})
		equal(t, "cancelled", errors.Is(err, context.Canceled), true)
		cancel()
		f.expect("SELECT count(*) FROM sales", "1")
		f.expectSound()
	}
}

func TestRepairRebuildsWhatCheckFindsAndKeepsTheUsersOwn(t *testing.T) {
	t.Parallel()
	for _, c := range thinned(7, []struct{ edit, fault string }{
		{"UPDATE tally_sales_totals SET scoops = 9", "tally_sales_totals"},
		{"DELETE FROM tally_sales_totals WHERE span <> ''", "tally_sales_totals"},
		{"UPDATE tally_diary_totals SET measured = 0", "tally_diary_totals"},
		{"INSERT INTO tally_visits_totals VALUES (1, '', '/z', 1, 1)", "tally_visits_totals"},
		{"UPDATE tally_bigrams SET second = 'night'", "tally_bigrams"},
		{"UPDATE tally_blocks SET first_date = '2027-01-01'", "tally_blocks"},
		{"DROP TABLE tally_edits", "table tally_edits"},
		{"DROP TABLE tally_names", "table tally_names"},
		{"DROP VIEW bigram_counts", "view bigram_counts"},
	}) {
		t.Run(c.fault, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			f.load("sales", "", oneSale)
			f.load("diary", "", "runner,type,distance\nada,run,900\nbob,run,500\n")
			f.load("visits", "", "1 1\nv /a\n/a Open day\n")
			f.edit(`CREATE VIEW mine AS SELECT * FROM flavor_ranking; CREATE INDEX my_dates ON sales (date);
				CREATE TRIGGER my_guard BEFORE DELETE ON sales BEGIN SELECT RAISE(IGNORE); END;` + c.edit)
			for _, find := range []func(context.Context) ([]string, error){f.Check, f.Repair} {
				faults, err := find(t.Context())
				must(t, err)
				if found := strings.Join(faults, "; "); !strings.Contains(found, c.fault) {
					t.Fatalf("found %q, want %q", found, c.fault)
				}
			}
			f.expectSound()
			f.expect("SELECT flavor, runner, second FROM mine, runner_averages, bigram_counts", "mint|ada|day")
			f.expect("SELECT name FROM sqlite_schema WHERE name GLOB 'my_*' ORDER BY 1", "my_dates", "my_guard")
		})
	}
}

func TestEditsInTheShellReachTheReports(t *testing.T) {
	t.Parallel()
	needShell(t)
	f := newFixture(t)
	f.load("sales", "", "kiosk,flavor,scoops\nПарк,Пломбир,1\nПарк,mint,3\n")
	f.load("visits", "", "1 1\nv /a\n/a Open day\n")
	f.shell(`
		INSERT OR IGNORE INTO sales (kiosk, flavor, scoops) VALUES ('ПАРК', 'ПЛОМБИР', 4), ('Парк', 'MINT', 1);
		INSERT INTO flavors (name) VALUES ('fig');
		REPLACE INTO pages (page_code, title) VALUES ('/a', 'День Знаний');`)
	// The first round sees the edits as triggers noted them, and the second once a write has taken them in.
	for range 2 {
		flavors := f.report(store.TopFlavors, store.Selection{Names: list("парк")})
		equal(t, "flavors", flavors, list("1|Пломбир|5", "2|mint|4", "3|fig|0"))
		equal(t, "bigrams", f.report(store.TopBigram, store.Selection{}), list("1|день|знаний|1"))
		f.expectSound()
		f.load("diary", "", "")
	}
	views := f.shell("SELECT * FROM bigram_counts; SELECT * FROM flavor_ranking LIMIT 1")
	equal(t, "views", views, list("1|день|знаний|1", "1|Пломбир|5"))
	f.shell("DELETE FROM sales; ALTER TABLE sales ADD COLUMN note TEXT")
	equal(t, "total", f.load("sales", "", oneSale).Total, 1)
	f.expectSound()
}

func TestSQLCanOnlyRead(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("sales", "", oneSale)
	before := f.bytes()
	other := filepath.Join(f.dir, "other.db")
	for _, query := range []string{
		"DELETE FROM sales",
		"WITH x AS (SELECT 1) UPDATE sales SET scoops = 2 RETURNING *",
		"CREATE TEMP TABLE x (y)",
		"ATTACH '" + other + "' AS other",
		"VACUUM INTO '" + other + "'",
		"PRAGMA query_only = 0",
		"PRAGMA journal_mode = DELETE",
		"COMMIT",
		"SELECT 1; DELETE FROM sales",
		"UPDATE sqlite_dbpage SET data = zeroblob(16384)",
		"SELECT nothing_at_all",
	} {
		_, err := f.tryQuery(query)
		wantError(t, err, nil, "")
	}
	equal(t, "unchanged", bytes.Equal(f.bytes(), before), true)
	f.expectOnlyFiles("tally.db")
	f.expect("SELECT ';', ':x', x'00ff', NULL, 0.5; -- done", ";|:x|00ff||0.5")
	f.expect("SELECT name FROM pragma_table_info('flavors') LIMIT 1", "name")
	const manyPages = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 99999) SELECT i FROM n"
	equal(t, "streamed rows", len(f.query(manyPages)), 99999)
}

func TestScriptKeepsValuesWhole(t *testing.T) {
	t.Parallel()
	needShell(t)
	f := newFixture(t)
	statement := store.Statement{
		SQL: "SELECT hex(:a), 1-:b, typeof(:c) -- :d",
		Params: map[string]store.Value{
			"a": {Kind: store.Text, Text: "';\n.quit\n"},
			"b": {Kind: store.Integer, Integer: -1},
			"c": {Kind: store.Real, Real: 2},
		},
	}
	script, err := statement.Script()
	must(t, err)
	equal(t, script, f.shell(script), list("273B0A2E717569740A|2|real"))
}
