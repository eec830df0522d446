package store_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store"
)

// own returns the rows of a user's report, and its script for the shell.
func (f *fixture) own(text string, s store.Selection) (rows []string, script string) {
	f.t.Helper()
	must(f.t, f.Read(f.t.Context(), func(r *store.Reader) error {
		report, err := r.Prepare(store.ParseReport("mine", text), s)
		if err != nil {
			return err
		}
		script, err = report.Script()
		if err != nil {
			return err
		}
		rows, err = lines(r, report.Statement)
		return err
	}))
	return rows, script
}

func TestBuiltInHeadersNameColumnsOfTheResult(t *testing.T) {
	t.Parallel()
	f := newFixture(t).loadSmall()
	for _, d := range store.Reports() {
		must(t, f.Read(t.Context(), func(r *store.Reader) error {
			report, err := r.Prepare(d, store.Selection{})
			if err != nil {
				return err
			}
			result, err := r.Query(report.Statement)
			if err != nil {
				return err
			}
			named := slices.Concat(list(d.Figure, d.Line), d.Subject, d.Cents, d.Metres, d.MeanMetres, d.SecondsPerKm)
			for _, column := range named {
				if column != "" && !slices.Contains(result.Columns, column) {
					t.Errorf("%s names %q, but its columns are %q", d.Name, column, result.Columns)
				}
			}
			return nil
		}))
	}
}

func TestThreeFirstQueriesFitHalfAScreen(t *testing.T) {
	t.Parallel()
	for _, name := range []string{store.TopFlavors, store.AboveAverage, store.TopBigram} {
		d, err := store.FindReport(name)
		must(t, err)
		if n := strings.Count(strings.TrimSpace(d.SQL), "\n") + 1; n > 25 {
			t.Errorf("%s has %d lines of SQL", name, n)
		}
	}
}

// ownReportCases are asked of the small files, after TestOwnReports has edited those.
var ownReportCases = []struct {
	sql       string
	selection store.Selection
	want      string
}{
	{sql: "SELECT sum(scoops) FROM selected_sales", want: "16"},
	{
		sql:       "SELECT sum(scoops) FROM selected_sales; -- done",
		selection: store.Selection{Kiosks: []string{"öst"}},
		want:      "11",
	},
	{sql: `select sum(SCOOPS) from "Selected_Sales" s where s.KIOSK = 'Park'`, want: "2"},
	{sql: "SELECT count(DISTINCT kiosk), count(DISTINCT flavor) FROM selected_sales", want: "3|3"},
	{
		sql:       "SELECT * FROM selected_sales",
		selection: store.Selection{Since: "2026-03-02", Until: "2026-03-02"},
		want:      "Pier|Lime|3|",
	},
	{sql: "SELECT kiosk, sum(scoops) FROM selected_sales", selection: store.Selection{Weekday: 7}, want: "Park|2"},
	{sql: "SELECT flavor, key FROM selected_flavors WHERE key LIKE 'cr%'", want: "Crème|crème"},
	{sql: "SELECT runner, key FROM selected_runners ORDER BY key", want: "Ada|ada Bo|bo"},
	{
		sql:  "SELECT as_distance(sum(distance)), as_distance(sum(distance), sum(workouts)) FROM selected_diary",
		want: "8000|4000.0",
	},
	{
		sql:  "SELECT as_distance(total(distance), 3), as_distance(7.5, 2), as_distance(201, 200) FROM selected_diary",
		want: "2666.67|3.75|1.01",
	},
	{sql: "SELECT as_money(1250), as_pace(1500, 5000)", want: "12.5|5:00"},
	{
		sql: `-- metres: total
			-- mean-metres: mean
			SELECT sum(distance) AS total, avg(distance) AS mean FROM clean_diary`,
		selection: store.Selection{DistanceUnit: "mi"},
		want:      "4.97|2.49",
	},
	{
		sql:       "SELECT first, second, sum(count) FROM selected_bigrams GROUP BY 1, 2",
		selection: store.Selection{Ignore: []string{"Day"}},
		want:      "école|d'été|2",
	},
	{
		sql:       "SELECT (SELECT sum(views) FROM selected_visits), sum(scoops) FROM selected_sales",
		selection: store.Selection{Until: "2026-03-01"},
		want:      "5|2",
	},
	{
		sql:       "SELECT :since, :until",
		selection: store.Selection{Since: "2026-03-01", Until: "2026-03-31"},
		want:      "2026-03-01|2026-03-31",
	},
	{sql: "-- top: 1\nSELECT name FROM flavors ORDER BY id LIMIT :top", want: "Mint"},
	{sql: "WITH selected_sales AS (SELECT 42 AS scoops) SELECT sum(scoops) FROM selected_sales", want: "42"},
	{
		sql:       "WITH selected_sales AS (SELECT 42 AS scoops) SELECT count(*) FROM selected_flavors, selected_sales",
		selection: store.Selection{Since: "2030-01-01"},
		want:      "4",
	},
	{
		sql: `WITH sales AS (SELECT 1), names AS (SELECT 1), flavors AS (SELECT 1), clean_sales AS (SELECT 1)
			SELECT sum(scoops)
			FROM selected_sales JOIN selected_flavors USING (flavor) JOIN selected_kiosks USING (kiosk)`,
		selection: store.Selection{Kiosks: []string{"pier"}, Since: "2026-03-01"},
		want:      "3",
	},
	{
		sql: `WITH pages AS (SELECT 1), visits AS (SELECT 1), page_bigrams AS (SELECT 1), visit_totals AS (SELECT 1)
			SELECT sum(count) FROM selected_bigrams`,
		selection: store.Selection{Since: "2026-03-01"},
		want:      "7",
	},
	{
		sql: `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2)
			SELECT sum(i * scoops) FROM n, selected_sales`,
		want: "48",
	},
}

func TestOwnReports(t *testing.T) {
	t.Parallel()
	needShell(t)
	f := newFixture(t).loadSmall()
	f.shell(`
		INSERT INTO sales (kiosk, flavor, scoops, date)
		VALUES ('Öst', 'Crème', 1, '2026-03-03'), ('ÖST', 'CRÈME', 10, '2026-04-01');
		UPDATE pages SET title = 'École d''été' WHERE page_code = '/b'`)
	scripts := map[string][]string{}
	for _, c := range thinned(4, ownReportCases) {
		rows, script := f.own(c.sql, c.selection)
		equal(t, c.sql, strings.Join(rows, " "), c.want)
		scripts[script] = rows
	}
	f.Settle(t.Context())
	for script, rows := range scripts {
		equal(t, "in the shell: "+script, f.shell(script), rows)
		equal(t, "as a script: "+script, f.query(script), rows)
	}
}

func TestUsersTableHidesARelation(t *testing.T) {
	t.Parallel()
	f := newFixture(t).loadSmall()
	before := f.answers()
	f.edit(`DROP VIEW selected_sales; DROP VIEW selected_diary;
		CREATE TABLE Selected_Sales (flavor, scoops); INSERT INTO selected_sales VALUES ('Plum', 42);
		CREATE VIEW selected_diary AS SELECT 1 AS mine`)
	rows, _ := f.own("SELECT sum(scoops), mine FROM selected_sales, selected_diary", store.Selection{})
	equal(t, "the user's report", rows, []string{"42|1"})
	equal(t, "the built-in reports", f.answers(), before)

	err := f.Read(t.Context(), func(r *store.Reader) error {
		mine := store.ParseReport("mine", "SELECT * FROM selected_sales")
		_, err := r.Prepare(mine, store.Selection{Kiosks: []string{"Park"}})
		return err
	})
	wantError(t, err, store.ErrBadOption, "--kiosk does not apply")
}
