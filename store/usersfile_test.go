package store_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tally/tally/store"
)

var fiveTables = []string{"flavors", "sales", "diary", "pages", "visits"}

// smallFiles holds, for each table, a file and the lines by which it grows.
var smallFiles = map[string][2]string{
	"flavors": {"flavor\nMint\nPlum\n", "Fig\n"},
	"sales": {
		"kiosk,flavor,scoops,date\nPark,Mint,2,2026-03-01\nPier,Lime,3,2026-03-02\n",
		"Park,Lime,4,2026-04-01\nPARK,Crème,1,2026-03-05\n",
	},
	"diary": {
		"runner,type,distance,date\nAda,Run,5000,2026-03-01\nBo,Run,3000,2026-03-02\n",
		"Bo,Ride,40000,2026-04-01\n",
	},
	"pages":  {"page_code,title\n/a,Open day\n/b,Lunch menu\n", "/c,Term dates\n"},
	"visits": {"page_code,views,date\n/a,5,2026-03-01\n/b,2,2026-03-02\n", "/c,9,2026-04-01\n"},
}

// grownFile returns a table's small file once it has grown.
func grownFile(table string) string { return smallFiles[table][0] + smallFiles[table][1] }

// loadSmall makes loads 1 to 5, one for each table.
func (f *fixture) loadSmall() *fixture {
	for _, table := range fiveTables {
		f.load(table, table+".csv", smallFiles[table][0])
	}
	return f
}

// answers returns every built-in report, whole and narrowed.
func (f *fixture) answers() (rows []string) {
	for _, d := range store.Reports() {
		for _, s := range []store.Selection{
			{All: true, Top: -1},
			{All: true, Since: "2026-03-02", Until: "2026-03-31"},
			{Kiosks: []string{"park"}, Types: []string{"run"}, Ignore: []string{"day"}},
			{Kiosks: []string{"park"}, Types: []string{"run"}, Since: "2026-03-01"},
		} {
			rows = append(rows, d.Name)
			rows = append(rows, f.report(d.Name, s)...)
		}
	}
	return rows
}

func TestAddedColumnsMayHaveAnyName(t *testing.T) {
	t.Parallel()
	skipIfShort(t, "SQLite reads the whole schema again for each of some hundreds of columns")
	plain, widened := newFixture(t).loadSmall(), newFixture(t).loadSmall()
	names := widened.query(`
		SELECT DISTINCT c.name FROM sqlite_schema AS s, pragma_table_info(s.name) AS c
		WHERE s.type IN ('table', 'view')`)
	// These are the columns of json_each and VALUES, and the names that queries give.
	names = append(names, "value", "atom", "path", "column1", "column2", "column3")
	names = append(names, "amount", "loaded", "place", "in_rows")
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	var script strings.Builder
	for _, table := range fiveTables {
		own := widened.query("SELECT name FROM pragma_table_info('" + table + "')")
		for _, name := range names {
			if !slices.Contains(own, name) {
				fmt.Fprintf(&script, "ALTER TABLE %s ADD %q TEXT DEFAULT 'mine';", table, name)
			}
		}
	}
	widened.edit("BEGIN;" + script.String() + "COMMIT")
	equal(t, "answers", widened.answersThroughChanges(), plain.answersThroughChanges())
}

// answersThroughChanges loads, edits, unloads and repairs. It returns what the reports and the views say on the way.
func (f *fixture) answersThroughChanges() (seen []string) {
	look := func() {
		seen = append(seen, f.answers()...)
		for _, view := range slices.Sorted(maps.Values(rankingViews)) {
			seen = append(seen, f.query("SELECT * FROM "+view)...)
		}
		for _, query := range relationQueries {
			seen = append(seen, f.query(query)...)
		}
		f.expectSound()
	}
	for _, table := range fiveTables {
		f.load(table, table+".csv", grownFile(table))
	}
	retitled := f.load("pages", "new.csv", "page_code,title\n/a,Sports day\n")
	f.edit(`
		INSERT INTO sales (kiosk, flavor, scoops) VALUES ('Öst', 'CRÈME', 7);
		UPDATE diary SET runner = 'Åsa' WHERE id = 1;
		UPDATE pages SET title = 'School meals' WHERE page_code = '/b';
		DELETE FROM visits WHERE id = 1;
		UPDATE flavors SET name = 'Pear' WHERE name = 'Plum';
		DELETE FROM flavors WHERE name = 'Fig'`)
	look()
	f.loadWith("sales", "sales.csv", smallFiles["sales"][0], store.LoadOptions{Mode: store.Replace})
	for _, id := range []int64{retitled.ID, 10, 9, 8, 6} {
		f.unload(id)
	}
	f.edit("DELETE FROM tally_sales_totals")
	_, err := f.Repair(f.t.Context())
	must(f.t, err)
	look()
	return seen
}

func TestUsersConstraintRefusesAWholeLoad(t *testing.T) {
	t.Parallel()
	for _, c := range thinned(4, []struct{ table, rule string }{
		{"sales", "ALTER TABLE sales ADD ok INTEGER CHECK (scoops < 4)"},
		{"sales", "ALTER TABLE flavors ADD ok INTEGER CHECK (name <> 'Crème')"},
		{"sales", "CREATE UNIQUE INDEX mine ON sales (kiosk)"},
		{"diary", "ALTER TABLE diary ADD ok INTEGER CHECK (type = 'Run')"},
		{"diary", "CREATE TRIGGER mine BEFORE INSERT ON diary BEGIN SELECT RAISE(ROLLBACK, 'closed'); END"},
		{"visits", "CREATE TRIGGER mine AFTER INSERT ON visits BEGIN SELECT RAISE(FAIL, 'closed'); END"},
		{"flavors", "CREATE UNIQUE INDEX mine ON flavors (replace(name, 'Fig', 'Mint'))"},
		{"pages", "ALTER TABLE pages ADD ok INTEGER CHECK (page_code < '/c')"},
		{"pages", "CREATE UNIQUE INDEX mine ON pages (length(title))"},
	}) {
		t.Run(c.rule, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t).loadSmall()
			f.edit(c.rule)
			before := f.query("SELECT count(*) FROM " + c.table)
			_, err := f.try(c.table, c.table+".csv", grownFile(c.table), store.LoadOptions{})
			wantError(t, err, store.ErrBadInput, "a rule that was added to the database")
			f.expect("SELECT count(*) FROM "+c.table, before...)
			f.expect("SELECT count(*) FROM loads", "5")
			f.expectSound()
		})
	}
}

// forEachTable returns a script once for each of the five tables. In its text, {table} is the table, {columns} are
// those of a row, and {text} is the first of them, which reports group by.
func forEachTable(script string) (all string) {
	columns := map[string][]string{
		"flavors": {"name"},
		"sales":   {"flavor", "kiosk", "scoops", "date"},
		"diary":   {"runner", "type", "distance", "date"},
		"pages":   {"page_code", "title"},
		"visits":  {"page_code", "views", "date"},
	}
	for _, table := range fiveTables {
		words := strings.NewReplacer(
			"{table}", table, "{columns}", strings.Join(columns[table], ", "), "{text}", columns[table][0])
		all += words.Replace(script) + ";\n"
	}
	return all
}

// usersTriggers are each tried on every table at once.
var usersTriggers = map[string]string{
	"skip an insert": `BEFORE INSERT ON {table} WHEN (SELECT count(*) FROM {table}) % 2 = 0
		BEGIN SELECT RAISE(IGNORE); END`,
	"skip a delete":      "BEFORE DELETE ON {table} BEGIN SELECT RAISE(IGNORE); END",
	"skip an update":     "BEFORE UPDATE ON {table} BEGIN SELECT RAISE(IGNORE); END",
	"delete the new row": "AFTER INSERT ON {table} BEGIN DELETE FROM {table} WHERE id = NEW.id; END",
	"delete older rows":  "AFTER INSERT ON {table} BEGIN DELETE FROM {table} WHERE id < NEW.id; END",
	"change the new row": `AFTER INSERT ON {table}
		BEGIN UPDATE {table} SET {text} = {text} || ' É' WHERE id = NEW.id; END`,
	"change it again": `AFTER UPDATE ON {table}
		BEGIN UPDATE {table} SET {text} = {text} || '!' WHERE id = NEW.id; END`,
	"add a row": `AFTER INSERT ON {table}
		BEGIN INSERT INTO {table} ({columns}) SELECT NEW.id || {columns} FROM {table} WHERE id = NEW.id; END`,
	"add on a delete": `AFTER DELETE ON {table}
		BEGIN INSERT INTO {table} ({columns}) SELECT hex(randomblob(4)) || {columns} FROM {table} LIMIT 1; END`,
	"add to another log": `AFTER INSERT ON {table} WHEN '{table}' <> 'diary'
		BEGIN INSERT INTO diary (runner, type) VALUES (NEW.{text}, 'Walk'); END`,
	"add a sale": `AFTER INSERT ON {table} WHEN '{table}' NOT IN ('sales', 'flavors')
		BEGIN INSERT INTO sales (kiosk, flavor, scoops) VALUES ('Öst', 'Mint', 1); END`,
}

func TestUsersTriggersLeaveTheTotalsRight(t *testing.T) {
	t.Parallel()
	skipIfShort(t, "it makes eleven databases, and changes every table of each")
	needShell(t)
	for name, trigger := range usersTriggers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t).loadSmall()
			expectSoundAfter := func(step string) {
				faults, err := f.Check(t.Context())
				must(t, err)
				equal(t, "faults after "+step, faults, nil)
			}
			f.shell(forEachTable("CREATE TRIGGER my_{table} " + trigger))
			var ids []int64
			for _, table := range fiveTables {
				ids = append(ids, f.load(table, table+".csv", grownFile(table)).ID)
			}
			expectSoundAfter("loads")
			for _, id := range slices.Backward(ids) {
				if id != 0 {
					f.unload(id)
				}
			}
			expectSoundAfter("unloads")
			f.shell(forEachTable(`INSERT INTO {table} ({columns}) SELECT 'new ' || {columns} FROM {table} LIMIT 1;
				UPDATE {table} SET {text} = 'Other ' || {text} WHERE id = (SELECT max(id) FROM {table});
				DELETE FROM {table} WHERE id = (SELECT min(id) FROM {table})`))
			expectSoundAfter("edits")
		})
	}
}

// copiedBy returns a copy of the database that the shell has made, with .dump or .clone.
func (f *fixture) copiedBy(command string) *fixture {
	restored := newFixture(f.t)
	if command == ".dump" {
		restored.shell(strings.Join(f.shell(".dump"), "\n"))
	} else {
		f.shell(".clone " + strconv.Quote(restored.path))
	}
	return restored
}

func TestRestoredDatabaseIsStillTallys(t *testing.T) {
	t.Parallel()
	needShell(t)
	skipIfShort(t, "it asks every report of four databases and their copies, twice")
	for _, format := range []string{"released", "latest"} {
		for _, command := range []string{".dump", ".clone"} {
			t.Run(format+command, func(t *testing.T) {
				t.Parallel()
				f := released(t)
				if format == "latest" {
					f.load("flavors", "", "flavor\nQuince\n")
				}
				restored := f.copiedBy(command)
				equal(t, "answers", restored.answers(), f.answers())
				restored.expectSound()
				restored.expectViewsAgree()
				// .clone fails to copy the digests of a release's files.
				if format == "latest" || command == ".dump" {
					expectSameLoads(t, restored, f)
				}
			})
		}
	}
}

// expectSameLoads checks that a copy of the released database takes further loads as the original does.
func expectSameLoads(t *testing.T, restored, original *fixture) {
	till := string(readFile(t, releaseFolder+"loaded/till.csv"))
	equal(t, "rows added by a known file", restored.load("sales", "", till).Added, 0)
	grown := till + releaseFiles[1].more + "\n"
	equal(t, "rows added by a grown file", restored.load("sales", "", grown).Added, 1)
	original.load("sales", "", grown)
	next := smallFiles["sales"][0]
	equal(t, "the next load", restored.load("sales", "", next).ID, original.load("sales", "", next).ID)
	equal(t, "answers after a load", restored.answers(), original.answers())
	const header = "PRAGMA application_id; PRAGMA user_version"
	equal(t, "header", restored.shell(header), original.shell(header))
	equal(t, "the logs that are current", restored.currentLogs(), allLogs)
	restored.expectSound()
}

func TestAnyJournalMode(t *testing.T) {
	t.Parallel()
	for _, mode := range thinned(3, list("PERSIST", "TRUNCATE", "DELETE")) {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			f.load("sales", "", smallFiles["sales"][0])
			f.edit("PRAGMA journal_mode = " + mode + "; UPDATE sales SET scoops = 9 WHERE flavor = 'Mint'")
			equal(t, "ranking", f.report(store.TopFlavors, store.Selection{}), []string{"1|Mint|9", "2|Lime|3"})
			f.expectSound()
			f.load("sales", "", "kiosk,flavor,scoops\nZoo,Lime,7\n")
			equal(t, "ranking after a load", f.report(store.TopFlavors, store.Selection{}),
				list("1|Lime|10", "2|Mint|9"))
		})
	}
}

func TestUsersOwnTables(t *testing.T) {
	t.Parallel()
	f := newFixture(t).loadSmall()
	f.edit(`CREATE TABLE shops (id INTEGER PRIMARY KEY);
		CREATE TABLE repairs (shop REFERENCES shops, at DATETIME, day DATE);
		INSERT INTO repairs VALUES (9, '2026-03-01 10:00:00+02:00', '2026-03-01');
		ALTER TABLE sales ADD shop INTEGER REFERENCES shops; UPDATE sales SET shop = 9;
		CREATE VIRTUAL TABLE notes USING fts5(body); INSERT INTO notes VALUES ('new freezer');
		CREATE VIRTUAL TABLE plots USING rtree(id, west, east); INSERT INTO plots VALUES (7, 1, 3)`)
	f.expectSound()
	f.expect("SELECT at, day FROM repairs", "2026-03-01 10:00:00+02:00|2026-03-01")
	f.expect("SELECT body FROM notes WHERE notes MATCH 'freezer'", "new freezer")
	f.expect("SELECT id FROM plots WHERE west < 2 AND east > 2", "7")
	f.unload(f.load("sales", "", "kiosk,flavor,scoops\nZoo,Lime,7\n").ID)
	f.expect("SELECT count(*) FROM sales", "2")
}
