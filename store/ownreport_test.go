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
			for _, column := range append([]string{d.Figure, d.Line}, d.Subject...) {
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

func TestOwnReports(t *testing.T) {
	t.Parallel()
	needShell(t)
	f := newFixture(t).loadSmall()
	f.shell(`INSERT INTO sales (kiosk, flavor, scoops, date) VALUES ('Öst', 'Crème', 1, '2026-03-03'), ('ÖST', 'CRÈME', 10, '2026-04-01');
		UPDATE pages SET title = 'École d''été' WHERE page_code = '/b'`)
	type selection = store.Selection
	scripts := map[string][]string{}
	for _, c := range thinned(4, []struct {
		sql  string
		s    selection
		want string
	}{
		{"SELECT sum(scoops) FROM selected_sales", selection{}, "16"},
		{"SELECT sum(scoops) FROM selected_sales; -- done", selection{Kiosks: []string{"öst"}}, "11"},
		{`select sum(SCOOPS) from "Selected_Sales" s where s.KIOSK = 'Park'`, selection{}, "2"},
		{"SELECT count(DISTINCT kiosk), count(DISTINCT flavor) FROM selected_sales", selection{}, "3|3"},
		{"SELECT * FROM selected_sales", selection{Since: "2026-03-02", Until: "2026-03-02"}, "Pier|Lime|3|"},
		{"SELECT flavor, key FROM selected_flavors WHERE key LIKE 'cr%'", selection{}, "Crème|crème"},
		{"SELECT runner, key FROM selected_runners ORDER BY key", selection{}, "Ada|ada Bo|bo"},
		{"SELECT as_distance(sum(distance)), as_distance(sum(distance), sum(workouts)) FROM selected_diary", selection{}, "8000|4000.0"},
		{"SELECT as_distance(total(distance), 3), as_distance(7.5, 2), as_distance(201, 200) FROM selected_diary", selection{}, "2666.67|3.75|1.01"},
		{"SELECT first, second, sum(count) FROM selected_bigrams GROUP BY 1, 2", selection{Ignore: []string{"Day"}}, "école|d'été|2"},
		{"SELECT (SELECT sum(views) FROM selected_visits), sum(scoops) FROM selected_sales", selection{Until: "2026-03-01"}, "5|2"},
		{"SELECT :since, :until", selection{Since: "2026-03-01", Until: "2026-03-31"}, "2026-03-01|2026-03-31"},
		{"-- top: 1\nSELECT name FROM flavors ORDER BY id LIMIT :top", selection{}, "Mint"},
		{"WITH selected_sales AS (SELECT 42 AS scoops) SELECT sum(scoops) FROM selected_sales", selection{}, "42"},
		{"WITH selected_sales AS (SELECT 42 AS scoops) SELECT count(*) FROM selected_flavors, selected_sales", selection{Since: "2030-01-01"}, "4"},
		{"WITH sales AS (SELECT 1), names AS (SELECT 1), flavors AS (SELECT 1) SELECT sum(scoops) FROM selected_sales JOIN selected_flavors USING (flavor)", selection{Kiosks: []string{"pier"}, Since: "2026-03-01"}, "3"},
		{"WITH pages AS (SELECT 1), visits AS (SELECT 1), page_bigrams AS (SELECT 1), visit_totals AS (SELECT 1) SELECT sum(count) FROM selected_bigrams", selection{Since: "2026-03-01"}, "7"},
		{"WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2) SELECT sum(i * scoops) FROM n, selected_sales", selection{}, "48"},
	}) {
		rows, script := f.own(c.sql, c.s)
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
		_, err := r.Prepare(store.ParseReport("mine", "SELECT * FROM selected_sales"), store.Selection{Kiosks: []string{"Park"}})
		return err
	})
	wantError(t, err, store.ErrBadOption, "--kiosk does not apply")
}
