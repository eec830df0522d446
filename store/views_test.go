package store_test

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tally/tally/queries"
	"github.com/tally/tally/store"
)

// relationQueries read every column of each selected_ relation, however its rows are split.
var relationQueries = []string{
	"SELECT kiosk, flavor, sum(round(scoops * 1000)), sum(cents) FROM selected_sales GROUP BY 1, 2",
	"SELECT date, sum(round(scoops * 1000)), sum(cents) FROM selected_days GROUP BY 1",
	"SELECT kiosk, sum(orders), sum(cents) FROM selected_orders GROUP BY 1",
	"SELECT weekday, hour, sum(round(scoops * 1000)), sum(cents) FROM selected_hours GROUP BY 1, 2",
	// Neither of these has a row, since whole scoops are an integer.
	"SELECT kiosk, flavor, scoops FROM selected_sales WHERE typeof(scoops) <> 'integer' AND scoops = round(scoops)",
	"SELECT weekday, hour, scoops FROM selected_hours WHERE typeof(scoops) <> 'integer' AND scoops = round(scoops)",
	`SELECT runner, type, sum(workouts), sum(distance), sum(seconds),
	        sum(paced_workouts), sum(paced_distance), sum(paced_seconds)
	 FROM selected_diary GROUP BY 1, 2`,
	`SELECT runner, type, sum(workouts), sum(distance), sum(seconds),
	        sum(paced_workouts), sum(paced_distance), sum(paced_seconds)
	 FROM selected_club GROUP BY 1, 2`,
	"SELECT runner, type, max(longest), min(pace), typeof(min(pace)) FROM selected_bests GROUP BY 1, 2",
	"SELECT page_code, sum(views) FROM selected_visits GROUP BY 1",
	"SELECT first, second, sum(count) FROM selected_bigrams GROUP BY 1, 2",
	"SELECT flavor, key FROM selected_flavors ORDER BY 1",
	"SELECT kiosk, key FROM selected_kiosks ORDER BY 1",
	"SELECT runner, key FROM selected_runners ORDER BY 1",
	"SELECT type, key FROM selected_types ORDER BY 1",
}

// rankingViews holds the view for each of the three first reports.
var rankingViews = map[string]string{
	store.TopFlavors: "flavor_ranking", store.AboveAverage: "runner_averages", store.TopBigram: "bigram_counts",
}

// askedInShell is a question, as sqlite3 is given it and as tally is.
type askedInShell struct {
	sql       string
	report    store.Definition
	selection store.Selection
}

// everyQuestion returns one for each relation, for each file in queries/ and for each view of a ranking.
func everyQuestion(t tester) (questions []askedInShell) {
	for _, sql := range relationQueries {
		questions = append(questions, askedInShell{sql: sql + ";", report: store.ParseReport("", sql)})
	}
	for _, d := range store.Reports() {
		// A report that has no name answers from empty tables too.
		name := d.Name
		d.Name = ""
		if view := rankingViews[name]; view != "" {
			whole := store.Selection{All: true, Top: -1}
			questions = append(questions, askedInShell{sql: "SELECT * FROM " + view + ";", report: d, selection: whole})
		}
		file, err := fs.ReadFile(queries.FS, name+".sql")
		must(t, err)
		// The shell applies neither units nor a counted file's query.
		d.Cents, d.Metres, d.MeanMetres, d.SecondsPerKm = nil, nil, nil, nil
		all := store.Selection{All: true}
		questions = append(questions, askedInShell{sql: string(file), report: d, selection: all})
	}
	return questions
}

var decimalFraction = regexp.MustCompile(`\d+\.\d+`)

// toSixPlaces rounds the fractions in some rows, of which the shell prints fewer digits than Go.
func toSixPlaces(rows []string) (rounded []string) {
	for _, row := range rows {
		rounded = append(rounded, decimalFraction.ReplaceAllStringFunc(row, func(text string) string {
			x, _ := strconv.ParseFloat(text, 64)
			return strconv.FormatFloat(x, 'f', 6, 64)
		}))
	}
	return rounded
}

// expectViewsAgree checks that the views, the text of --show-sql and tally itself give the same answers.
func (f *fixture) expectViewsAgree() {
	f.t.Helper()
	var want []string
	var overViews, shown string
	must(f.t, f.Read(f.t.Context(), func(r *store.Reader) error {
		for i, q := range everyQuestion(f.t) {
			report, err := r.Prepare(q.report, q.selection)
			must(f.t, err)
			rows, err := lines(r, report.Statement)
			must(f.t, err)
			script, err := report.Script()
			must(f.t, err)
			heading := fmt.Sprint("question ", i)
			want = append(append(want, heading), rows...)
			overViews += ".print " + heading + "\n" + q.sql + "\n"
			shown += ".print " + heading + "\n" + script
		}
		return nil
	}))
	equal(f.t, "the views", toSixPlaces(f.shell(overViews)), toSixPlaces(want))
	equal(f.t, "--show-sql", toSixPlaces(f.shell(shown)), toSixPlaces(want))
}

// currentLogs returns those whose totals the views read.
func (f *fixture) currentLogs() []string {
	return f.query("SELECT table_name FROM tally_current WHERE table_name <> 'pages' ORDER BY 1")
}

var allLogs = []string{"diary", "sales", "visits"}

// editedDatabase is one to which anything may be done, by tally or by hand.
type editedDatabase struct{ *fixture }

// SQL folds only ASCII and splits only plain titles, so what is typed in by hand keeps to those.
var (
	typedNames   = rapid.SampledFrom(list("Mint", "MINT", "mint", "Lime", "lime", "Fig", "Old Town", "Plum"))
	typedTitles  = rapid.SampledFrom(list("Open day", "go go GO", " 2026  open Day ", "Menu", "", "day 7 go"))
	loadedNames  = rapid.OneOf(typedNames, rapid.Just("Öst"))
	loadedTitles = rapid.OneOf(typedTitles, rapid.Just("École d'été | Open day"))
	someDays     = rapid.SampledFrom(list("", "2026-02-28", "2026-03-01", "2026-03-02"))
	someTimes    = rapid.SampledFrom(list("", "09:30:00", "14:00:00"))
	someReceipts = rapid.SampledFrom(list("", "R1", "R2"))
	someAmounts  = rapid.SampledFrom(list("", "0", "3", "1005", "2400"))
)

// loadRows loads a few rows into each log.
func (e editedDatabase) loadRows(t *rapid.T) {
	files := map[string]string{
		"sales":  "kiosk,flavor,scoops,date,time,revenue,receipt\n",
		"diary":  "runner,type,distance,date,start time,seconds\n",
		"visits": "page_code,views\n",
	}
	for range 3 {
		names := loadedNames.Draw(t, "first") + "," + loadedNames.Draw(t, "second")
		moment := "2026-03-0" + fmt.Sprint(rapid.IntRange(1, 3).Draw(t, "day"), ",", someTimes.Draw(t, "time"))
		count := rapid.IntRange(1, 4).Draw(t, "count")
		revenueAndReceipt := someAmounts.Draw(t, "revenue") + "," + someReceipts.Draw(t, "receipt")
		files["sales"] += fmt.Sprintf("%s,%d,%s,%s\n", names, count, moment, revenueAndReceipt)
		files["diary"] += fmt.Sprintf("%s,%d,%s,%s\n", names, 1001*count, moment, someAmounts.Draw(t, "seconds"))
		files["visits"] += fmt.Sprintf("%s,%d\n", typedNames.Draw(t, "page"), count)
	}
	for _, log := range allLogs {
		e.loadWith(log, "", files[log], store.LoadOptions{Mode: store.Again})
	}
	equal(t, "the logs that are current after a load", e.currentLogs(), allLogs)
}

func (e editedDatabase) loadTitles(t *rapid.T) {
	e.load("pages", "", pagesCSV(rapid.MapOfN(typedNames, loadedTitles, 1, 4).Draw(t, "titles")))
}

// addRule adds an alias or an exclusion. An alias leads to a name that has one spelling, and no rule leads on from it.
func (e editedDatabase) addRule(t *rapid.T) {
	rule := store.Rule{Kind: rapid.SampledFrom(store.Kinds()).Draw(t, "kind")}
	if rule.Kind == "word" {
		rule.Name = rapid.SampledFrom(list("go", "open day", "d*")).Draw(t, "word")
	} else {
		rule.Name = rapid.SampledFrom(list("Mint", "lime", "Öst", "*n", "P*")).Draw(t, "name")
		rule.CountsAs = rapid.SampledFrom(list("", "Fig", "New")).Draw(t, "counts as")
	}
	_, err := e.AddRules(t.Context(), rule)
	must(t, err)
}

// typedEdits are what a user might run. Each word in braces stands for a value.
var typedEdits = []string{
	"INSERT INTO sales (kiosk, flavor, scoops, date, time, cents) VALUES ({name}, {name}, 2, {day}, {time}, {amount})",
	"UPDATE sales SET kiosk = {name} WHERE kiosk = {name}",
	"UPDATE sales SET flavor = {name} WHERE flavor = {name}",
	"UPDATE sales SET scoops = -1, cents = {amount}, time = '1230', date = {day} WHERE id % 3 = 0",
	"DELETE FROM sales WHERE kiosk = {name} OR id = (SELECT max(id) FROM sales)",
	"INSERT INTO diary (runner, type, distance, seconds) VALUES ({name}, {name}, {amount}, {amount})",
	"UPDATE diary SET runner = {name}, distance = {amount} WHERE runner = {name}",
	"UPDATE diary SET type = {name}, seconds = -5 WHERE type = {name}",
	"DELETE FROM diary WHERE type = {name} OR id % 4 = 0",
	"INSERT INTO visits (page_code, views) VALUES ({name}, coalesce({amount}, 1))",
	"UPDATE visits SET page_code = {name} WHERE id % 2 = 0",
	"DELETE FROM visits WHERE page_code = {name}",
	"INSERT OR IGNORE INTO flavors (name) VALUES ({name})",
	"DELETE FROM flavors WHERE name = {name}",
	"REPLACE INTO pages (page_code, title) VALUES ({name}, {title})",
	"UPDATE pages SET title = {title} WHERE id % 2 = 0",
	"DELETE FROM pages WHERE page_code = {name}",
}

var wordInBraces = regexp.MustCompile(`\{\w+\}`)

func drawEdits(t *rapid.T) string {
	values := map[string]*rapid.Generator[string]{
		"{name}": typedNames, "{title}": typedTitles, "{day}": someDays, "{time}": someTimes, "{amount}": someAmounts,
	}
	script := strings.Join(rapid.SliceOfN(rapid.SampledFrom(typedEdits), 1, 4).Draw(t, "edits"), ";\n") + ";\n"
	return wordInBraces.ReplaceAllStringFunc(script, func(word string) string {
		value := values[word].Draw(t, word)
		if value == "" && word != "{title}" {
			return "NULL"
		}
		return "'" + value + "'"
	})
}

func (e editedDatabase) editByHand(t *rapid.T) { e.shell(drawEdits(t)) }

// editWithoutTriggers drops some triggers, edits, and perhaps makes them again just as they were.
func (e editedDatabase) editWithoutTriggers(t *rapid.T) {
	patterns := list("*", "*sales*", "*flavor*", "*diary*", "*visits*", "*pages*", "*ing")
	pattern := rapid.SampledFrom(patterns).Draw(t, "dropped")
	chosen := " FROM sqlite_schema WHERE type = 'trigger' AND name GLOB '" + pattern + "' ORDER BY rowid"
	script := strings.Join(e.query("SELECT 'DROP TRIGGER ' || name || ';'"+chosen), "\n") + drawEdits(t)
	if rapid.Bool().Draw(t, "made again") {
		script += strings.Join(e.query("SELECT sql || ';'"+chosen), "\n")
	}
	e.shell("BEGIN;\n" + script + "\nCOMMIT;")
}

func TestViewsAgreeWithTallyAfterAnything(t *testing.T) {
	t.Parallel()
	needShell(t)
	rapid.Check(t, func(t *rapid.T) {
		e := editedDatabase{newFixture(t)}
		e.loadRows(t)
		e.loadTitles(t)
		steps := []func(*rapid.T){
			e.loadRows, e.loadTitles, e.addRule, e.addRule, e.editByHand, e.editByHand, e.editWithoutTriggers,
			func(*rapid.T) { e.shell("VACUUM") },
			func(t *rapid.T) { e.Settle(t.Context()) },
		}
		for range unlessShort(3, 2) {
			for _, step := range rapid.SliceOfN(rapid.IntRange(0, len(steps)-1), 1, 3).Draw(t, "steps") {
				steps[step](t)
			}
			e.expectViewsAgree()
		}
	})
}

// The totals are falsified here, which shows where each answer comes from.
func TestViewsReadTheTotalsOnlyWhileThoseAreCurrent(t *testing.T) {
	t.Parallel()
	needShell(t)
	const sums = `
		SELECT sum(scoops) FROM selected_sales;
		SELECT sum(scoops) FROM selected_hours;
		SELECT sum(scoops) FROM flavor_ranking;
		SELECT sum(distance) FROM selected_diary;
		SELECT sum(distance) FROM runner_averages;
		SELECT sum(views) FROM selected_visits;
		SELECT sum(count) FROM bigram_counts;`
	const triggerMadeAgain = "DROP TRIGGER tally_sales_deleting;\n" +
		"CREATE TRIGGER tally_sales_deleting BEFORE DELETE ON sales BEGIN SELECT 1; END"
	const fromTotals, fromRows = "20 20 20 8000 5000 30 30", "2 2 2 800 500 3 3"
	for edit, want := range map[string]string{
		"SELECT 1 WHERE 0": fromTotals,
		"CREATE INDEX mine ON sales (date); DROP INDEX mine":  fromTotals,
		"ALTER TABLE sales ADD note TEXT":                     fromTotals,
		"UPDATE sales SET receipt = 'R1'":                     "2 2 2 8000 5000 30 30",
		"INSERT INTO diary (runner, type) VALUES ('Cy', 'x')": "20 20 20 800 500 30 30",
		"UPDATE visits SET time = NULL":                       "20 20 20 8000 5000 3 3",
		"DROP TRIGGER tally_diary_updating":                   fromRows,
		triggerMadeAgain:                                      fromRows,
		"VACUUM":                                              fromRows,
	} {
		t.Run(edit, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			f.load("sales", "", "kiosk,flavor,scoops,date\nPark,Mint,2,2026-03-01 10:15\n")
			f.load("diary", "", "runner,type,distance\nAda,Run,500\nBo,Run,300\n")
			f.load("visits", "", "3 1\nv1 /a\nv2 /a\nv3 /a\n/a Open day\n")
			f.shell(`UPDATE tally_sales_totals SET scoops = 10 * scoops;
				UPDATE tally_diary_totals SET distance = 10 * distance;
				UPDATE tally_visits_totals SET views = 10 * views;` + edit)
			equal(t, "sums", strings.Join(f.shell(sums), " "), want)
		})
	}
}

func TestViewsPrintASpellingThatAnEditHasPutInAnothersPlace(t *testing.T) {
	t.Parallel()
	needShell(t)
	f := newFixture(t).loadSmall()
	f.edit("UPDATE sales SET kiosk = 'PIER' WHERE kiosk = 'Pier'; UPDATE diary SET runner = 'bo' WHERE runner = 'Bo'")
	f.expect("SELECT kiosk FROM selected_kiosks UNION SELECT runner FROM selected_diary", "Ada", "PIER", "Park", "bo")
	f.expectViewsAgree()
}

func TestViewsNoticeRowsThatNoTriggerSaw(t *testing.T) {
	t.Parallel()
	needShell(t)
	f := newFixture(t).loadSmall()
	f.shell(".dbconfig enable_trigger off\nINSERT INTO sales (kiosk, flavor, scoops) VALUES ('Van', 'Mint', 7);")
	const scoops = "SELECT sum(scoops) FROM selected_sales; SELECT * FROM flavor_ranking LIMIT 1"
	equal(t, "scoops", f.shell(scoops), list("12", "1|Mint|9"))
}

func TestSettleMakesTheViewsQuickAgain(t *testing.T) {
	t.Parallel()
	for _, edit := range []string{
		"VACUUM", "DROP TRIGGER tally_flavor_sold", "DELETE FROM sales", "DROP TABLE tally_bookmark",
	} {
		f := newFixture(t).loadSmall()
		f.edit(edit)
		equal(t, "sales is current after "+edit, slices.Contains(f.currentLogs(), "sales"), false)
		f.Settle(t.Context())
		equal(t, "current after "+edit+" and a write", f.currentLogs(), allLogs)
		f.expectSound()
	}
}

func TestQueriesHaveTheirUsualLengthInTheShell(t *testing.T) {
	t.Parallel()
	for _, d := range store.Reports() {
		limit := fmt.Sprintf("LIMIT coalesce(:top, %d)", d.Top)
		equal(t, d.Name+" has "+limit, strings.Contains(d.SQL, limit), d.Top != 0)
	}
}

// docs/own-reports.md gives these numbers.
func TestAStatementMayNameEachViewSeveralTimes(t *testing.T) {
	t.Parallel()
	f := inMemory(t).loadSmall()
	times := map[string]int{"clean_sales": 20, "clean_diary": 20, "clean_visits": 20, "flavor_ranking": 12}
	for _, view := range f.query("SELECT name FROM sqlite_schema WHERE type = 'view' AND name NOT GLOB 'tally_*'") {
		counts := slices.Repeat([]string{"(SELECT count(*) FROM " + view + ")"}, max(times[view], 7))
		if _, err := f.tryQuery("SELECT " + strings.Join(counts, " + ")); err != nil {
			t.Errorf("%s, %d times: %v", view, len(counts), err)
		}
	}
}

func TestUserMayReplaceARelation(t *testing.T) {
	t.Parallel()
	f := newFixture(t).loadSmall()
	f.edit(`DROP VIEW selected_sales; CREATE TABLE Selected_Sales (mine); INSERT INTO selected_sales VALUES (42);
		DROP VIEW selected_diary; CREATE VIEW selected_diary AS SELECT 7 AS mine;
		DROP VIEW selected_visits`)
	expectTheirs := func() {
		t.Helper()
		f.expectSound()
		f.expect("SELECT * FROM selected_sales, selected_diary", "42|7")
		f.expect("SELECT flavor, runner FROM flavor_ranking, runner_averages WHERE rank = 1", "Lime|Ada")
		equal(t, "top-flavors", f.report(store.TopFlavors, store.Selection{Top: 1}), list("1|Lime|3"))
	}
	expectTheirs()
	rows, _ := f.own("SELECT sum(views) FROM selected_visits", store.Selection{Until: "2026-03-01"})
	equal(t, "a relation whose view was dropped", rows, list("5"))

	f.load("visits", "", "page_code\n/z\n")
	expectTheirs()
	f.expect("SELECT sum(views) FROM selected_visits", "8")

	f.edit("DELETE FROM tally_sales_totals")
	faults, err := f.Repair(t.Context())
	must(t, err)
	equal(t, "faults", faults, list("tally_sales_totals differs from the five tables"))
	expectTheirs()

	// Renaming a table leaves the totals trusted, so this is not left to a rebuild.
	f.edit("ALTER TABLE selected_sales RENAME TO mine")
	faults, err = f.Repair(t.Context())
	must(t, err)
	equal(t, "faults", faults, nil)
	f.expect("SELECT sum(scoops) FROM selected_sales", "5")
}
