package store_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/store"
)

// upgradeWarnings upgrades the file by loading a workout, and returns what the upgrade said.
func (f *fixture) upgradeWarnings() string {
	var warnings []store.Problem
	f.OnWarning(func(p store.Problem) { warnings = append(warnings, p) })
	f.load("diary", "", "runner,type,distance\nZoe,Swim,750\n")
	return said(warnings)
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestUpgradeRenamesUsersColumns(t *testing.T) {
	t.Parallel()
	f := unpack(t, format8)
	// Load 4 took back row 15, whose note is kept for unload.
	f.edit(`ALTER TABLE sales RENAME note TO receipt;
		UPDATE load_taken SET columns = replace(columns, '"note"', '"receipt"');
		ALTER TABLE sales ADD Time TEXT DEFAULT 'noon';
		ALTER TABLE sales ADD time_own TEXT DEFAULT 'taken';
		CREATE VIEW noted AS SELECT id, receipt FROM sales WHERE receipt NOT NULL`)
	wantAll(t, f.upgradeWarnings(), "sales.receipt is now receipt_own", "sales.Time is now Time_own_own")
	f.expect("SELECT receipt, receipt_own, time, time_own, time_own_own FROM sales WHERE id = 2", "|mine||taken|noon")
	f.expect("SELECT * FROM noted", "2|mine")
	f.unload(4)
	f.expect("SELECT receipt, receipt_own FROM sales WHERE id = 15", "|voided later")
	f.expectSound()
}

func TestUpgradeRenamesUsersTablesAndViews(t *testing.T) {
	t.Parallel()
	for _, folder := range list(releaseFolder, format8) {
		f := unpack(t, folder)
		f.edit(`CREATE TABLE clean_diary (what TEXT);
			INSERT INTO clean_diary VALUES ('mop');
			CREATE VIEW clean_sales AS SELECT what, 'clean_sales' AS label FROM clean_diary;
			CREATE VIEW chores AS SELECT clean_sales.what, label FROM clean_sales;
			CREATE VIEW peek AS SELECT * FROM sales_totals`)
		wantAll(t, f.upgradeWarnings(),
			"table clean_diary is now clean_diary_own",
			"view clean_sales is now clean_sales_own",
			"view peek reads sales_totals")
		f.expect("SELECT * FROM clean_diary_own", "mop")
		f.expect("SELECT * FROM chores", "mop|clean_sales")
		f.expect("SELECT runner FROM clean_diary WHERE distance = 750", "Zoe")
		f.expect("SELECT count(*) FROM sqlite_schema WHERE name = 'peek'", "1")
		f.expectSound()
	}
}

func TestUpgradeLeavesUsersRelationsTheirNames(t *testing.T) {
	t.Parallel()
	for _, folder := range list(releaseFolder, format8, format9) {
		f := unpack(t, folder)
		f.edit(`CREATE TABLE Selected_Sales (mine);
			INSERT INTO selected_sales VALUES (42);
			CREATE VIEW selected_diary AS SELECT 7 AS mine;
			CREATE TRIGGER selected_club AFTER INSERT ON selected_sales BEGIN SELECT 1; END;
			CREATE INDEX selected_visits ON selected_sales (mine)`)
		warnings := f.upgradeWarnings()
		wantAll(t, warnings, "index selected_visits is now selected_visits_own")
		equal(t, warnings, strings.Count(warnings, "selected_"), 2)
		f.expect("SELECT * FROM selected_sales, selected_diary", "42|7")
		f.expect("SELECT runner FROM selected_club WHERE distance = 750", "Zoe")
		f.expect("SELECT sum(views) = (SELECT sum(views) FROM clean_visits) FROM selected_visits", "1")
		f.expectSound()
	}
}

func TestUpgradeKeepsWhatUsersMadeOfTallysViews(t *testing.T) {
	t.Parallel()
	f := unpack(t, format9)
	f.edit(`CREATE TRIGGER mine INSTEAD OF DELETE ON clean_sales BEGIN DELETE FROM sales WHERE id = OLD.id; END;
		DROP VIEW flavor_ranking;
		CREATE TABLE flavor_ranking AS SELECT 'Mint' AS favourite`)
	wantAll(t, f.upgradeWarnings(), "table flavor_ranking is now flavor_ranking_own")
	f.expect("SELECT * FROM flavor_ranking_own", "Mint")
	f.edit("DELETE FROM clean_sales")
	f.expect("SELECT count(*) FROM clean_sales", "0")
	f.expectSound()
}

// A false total shows whether the upgrade has summed the rows again.
func TestUpgradeFromFormat9SumsAgainOnlyIfItMust(t *testing.T) {
	t.Parallel()
	for edit, isSummedAgain := range map[string]bool{
		"UPDATE sales SET scoops = scoops + 1": false,
		"DROP TRIGGER tally_sales_updating":    true,
		"DROP TABLE tally_edits":               true,
	} {
		f := unpack(t, format9)
		f.edit("UPDATE tally_visits_totals SET views = views + 1;" + edit)
		faults, err := f.Check(t.Context())
		must(t, err)
		equal(t, "no faults after "+edit, faults == nil, isSummedAgain)
		equal(t, "current after "+edit, f.currentLogs(), allLogs)
		f.expect("SELECT sum(scoops) = (SELECT sum(scoops) FROM clean_sales) FROM selected_sales", "1")
	}
}

func TestAnEarlierFormatIsReadWhileItCannotBeUpgraded(t *testing.T) {
	t.Parallel()
	for folder, format := range map[string]int{releaseFolder: 5, format8: 8, format9: 9} {
		locked := unpack(t, folder)
		writer := locked.open()
		_, err := writer.Exec("BEGIN IMMEDIATE")
		must(t, err)
		const ranking = "SELECT * FROM flavor_ranking JOIN selected_flavors USING (flavor)"
		locked.expect(ranking, unpack(t, folder).query(ranking)...)
		var own int
		must(t, writer.QueryRow("PRAGMA user_version").Scan(&own))
		equal(t, "the file's own format", own, format)
	}
}
