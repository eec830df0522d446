package store_test

import (
	"database/sql"
	"os"
	"strings"
	"testing"

	"github.com/tally/tally/migrations"
	"github.com/tally/tally/store"
)

// format9With returns an empty database in format 9, on which a script has run.
func format9With(t *testing.T, script string) *fixture {
	f := newFixture(t)
	f.edit(strings.Join(migrations.Texts()[:9], "\n") + `;
		CREATE TABLE goose_db_version (
		  id INTEGER PRIMARY KEY, version_id, is_applied, tstamp TIMESTAMP DEFAULT CURRENT_TIMESTAMP);
		INSERT INTO goose_db_version (version_id, is_applied) SELECT value, 1 FROM json_each('[0,1,2,3,4,5,6,7,8,9]');
		` + script)
	return f
}

func (f *fixture) upgrade() { f.load("flavors", "", "Mint\n") }

// storedAs returns how sales stores a value in a column, or "refused". It leaves no row behind.
func storedAs(t *testing.T, db *sql.DB, column, value string) (quoted string) {
	tx, err := db.Begin()
	must(t, err)
	defer func() { must(t, tx.Rollback()) }()
	_, err = tx.Exec("INSERT INTO sales (id, kiosk, flavor, scoops) VALUES (999, 'Van', 'Fig', 1)")
	must(t, err)
	if _, err := tx.Exec("UPDATE sales SET " + column + " = " + value + " WHERE id = 999"); err != nil {
		return "refused"
	}
	must(t, tx.QueryRow("SELECT quote("+column+") FROM sales WHERE id = 999").Scan(&quoted))
	return quoted
}

const usersAdditions = `
	CREATE TABLE tills (name TEXT PRIMARY KEY);
	INSERT INTO tills VALUES ('A'), ('4');
	ALTER TABLE sales ADD till TEXT REFERENCES tills ON DELETE CASCADE;
	ALTER TABLE sales ADD "odd, ""name"")" INT CHECK ("odd, ""name"")" <> 4) /* a comment, (so) */;
	ALTER TABLE sales ADD weight REAL DEFAULT 1;
	ALTER TABLE sales ADD anything any;
	ALTER TABLE sales ADD photo BLOB;
	ALTER TABLE sales ADD doubled INTEGER AS (2 * scoops);
	CREATE UNIQUE INDEX by_scoops ON sales (scoops, anything) WHERE scoops > 1;
	CREATE TABLE seen (sale INTEGER REFERENCES sales, scoops);
	CREATE TRIGGER see AFTER INSERT ON sales BEGIN INSERT INTO seen VALUES (NEW.id, NEW.scoops); END;
	CREATE VIEW large AS SELECT id FROM sales WHERE scoops > 1;
	INSERT INTO sales (id, kiosk, flavor, scoops, till, anything) VALUES (7, 'Park', 'Mint', 3, 'A', '007');`

func TestScoopsTakeThreeDecimalsAndNoText(t *testing.T) {
	t.Parallel()
	for name, f := range map[string]*fixture{
		"new": newFixture(t), "upgraded": format9With(t, ""), "altered": format9With(t, usersAdditions),
	} {
		f.upgrade()
		db := f.open()
		for value, want := range map[string]string{
			"'4'": "4", "4.0": "4", "3.125": "3.125", "'-0.001'": "-0.001",
			"9223372036854775807": "9223372036854775807",
			"999999999999.5":      "999999999999.5", "1000000000000.5": "refused", "1e30": "refused",
			"3.1255": "refused", "0.1 + 0.2": "refused", "'ten'": "refused", "'4 kg'": "refused", "''": "refused",
			"x'34'": "refused", "NULL": "refused",
		} {
			equal(t, name+": "+value, storedAs(t, db, "scoops", value), want)
		}
	}
}

func TestOtherColumnsOfSalesTakeWhatTheyTookWhileItWasStrict(t *testing.T) {
	t.Parallel()
	values := list("4", "'4'", "'007'", "5.0", "2.5", "'ten'", "''", "x'34'", "NULL", "'2026-03-01'")
	ours := list("kiosk", "flavor", "date", "load_id", "time", "receipt", "cents")
	for script, columns := range map[string][]string{
		"":             ours,
		usersAdditions: append(list("till", `"odd, ""name"")"`, "weight", "anything", "photo"), ours...),
	} {
		strict := format9With(t, script).open()
		f := format9With(t, script)
		f.upgrade()
		upgraded := f.open()
		for _, column := range columns {
			for _, value := range values {
				equal(t, column+" = "+value, storedAs(t, upgraded, column, value), storedAs(t, strict, column, value))
			}
		}
	}
}

func TestUpgradeToFractionsKeepsWhatTheUserAdded(t *testing.T) {
	t.Parallel()
	needShell(t)
	f := format9With(t, usersAdditions)
	const kept = `
		SELECT rootpage FROM sqlite_schema WHERE name = 'sales';
		SELECT rootpage, sql FROM sqlite_schema WHERE name IN ('by_scoops', 'seen', 'see', 'large');
		SELECT * FROM pragma_foreign_key_list('sales');
		SELECT *, typeof(anything) FROM sales;
		SELECT * FROM seen;
		PRAGMA integrity_check;`
	before := f.shell(kept)
	f.upgrade()
	equal(t, "what the user has", f.shell(kept), before)

	f.shell("INSERT INTO sales (id, kiosk, flavor, scoops) VALUES (8, 'Park', 'Mint', 1.125)")
	f.expect("SELECT doubled, seen.scoops FROM sales JOIN seen ON sale = id JOIN large USING (id)", "6|3", "2.25|1.125")
	equal(t, "the report", f.report("top-flavors", store.Selection{}), list("1|Mint|4.125"))
	f.expectSound()
}

func TestUpgradeToFractionsReachesAProgramThatHasTheFileOpen(t *testing.T) {
	t.Parallel()
	f := format9With(t, usersAdditions)
	db := f.open()
	equal(t, "before", storedAs(t, db, "scoops", "0.5"), "refused")
	f.upgrade()
	equal(t, "after", storedAs(t, db, "scoops", "0.5"), "0.5")
}

func TestUpgradeToFractionsSumsDroppedTotalsAgain(t *testing.T) {
	t.Parallel()
	f := unpackFormat9(t)
	f.edit("DROP TABLE tally_sales_totals")
	f.upgrade()
	equal(t, "revenue", f.report("flavor-revenue", store.Selection{Top: 1}), list("1|Lime|9|25.27"))
	f.expectSound()
}

func TestRestoredDumpHasTheSameFractions(t *testing.T) {
	t.Parallel()
	needShell(t)
	f := newFixture(t)
	f.upgrade()
	f.shell(`INSERT INTO sales (kiosk, flavor, scoops)
		SELECT 'Park', 'Mint', (value * 1001 - 99999) / 1000.0 FROM generate_series(1, 2000)`)
	want := f.query("SELECT scoops FROM sales")
	dump := strings.Join(f.shell(".dump"), "\n")
	must(t, os.Remove(f.path))
	f.shell(dump)
	f.expect("SELECT scoops FROM sales", want...)
}
