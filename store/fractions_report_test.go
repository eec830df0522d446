package store_test

import (
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/store"
)

// weighed returns a database in which Ash and Pier tie, and Fig and Nut do, although their floats add up differently.
func weighed(t *testing.T) *fixture {
	f := newFixture(t)
	f.load("flavors", "", "Fig\nNut\nTea\n")
	f.edit(`INSERT INTO sales (kiosk, flavor, scoops, date, time, cents) VALUES
		('Ash', 'Fig', 0.3, '2026-03-02', '09:00:00', 600), ('Ash', 'Tea', 0.5, '2026-03-02', '10:00:00', 100),
		('Pier', 'Nut', 0.1, '2026-03-02', '11:00:00', 200), ('Zoo', 'Nut', 0.2, '2026-03-09', '11:00:00', 400),
		('Pier', 'Tea', 0.7, '2026-03-09', '10:00:00', 100), ('Zoo', 'Tea', -0.2, '2026-03-09', '10:00:00', -50)`)
	return f
}

// inEachState runs a check while the edits are only noted, once they are summed, and once the triggers are lost.
func (f *fixture) inEachState(check func()) {
	check()
	f.Settle(f.t.Context())
	equal(f.t, "the logs that are summed", f.currentLogs(), list("diary", "sales", "visits"))
	check()
	f.edit("DROP TRIGGER tally_sales_updating")
	check()
}

func TestBuiltInReportsSumFractionsExactly(t *testing.T) {
	t.Parallel()
	needShell(t)
	f := weighed(t)
	f.inEachState(func() {
		for name, want := range map[string][]string{
			"top-flavors":    list("1|Tea|1", "2|Fig|0.3", "3|Nut|0.3"),
			"kiosks":         list("1|Ash|0.8|Tea", "2|Pier|0.8|Tea", "3|Zoo|0|Nut"),
			"flavor-revenue": list("1|Fig|0.3|6.0", "2|Nut|0.3|6.0", "3|Tea|1|1.5"),
			"kiosk-revenue":  list("1|Ash|0.8|7.0", "2|Zoo|0|3.5", "3|Pier|0.8|3.0"),
			"busy-hours":     list("Monday|9|0.3", "Monday|10|1", "Monday|11|0.3"),
		} {
			equal(t, name, f.report(name, store.Selection{}), want)
		}
		f.expectViewsAgree()
		f.expectSound()
	})
}

func TestWholeSumsKeepAllSixtyFourBits(t *testing.T) {
	t.Parallel()
	needShell(t)
	f := weighed(t)
	f.edit("INSERT INTO sales (kiosk, flavor, scoops) VALUES ('Van', 'Big', 4611686018427387905), ('Zoo', 'Big', 2)")
	f.inEachState(func() {
		want := list("1|Big|4611686018427387907", "2|Tea|1", "3|Fig|0.3")
		equal(t, "the report", f.report("top-flavors", store.Selection{}), want)
		equal(t, "the view", f.shell("SELECT * FROM flavor_ranking LIMIT 3"), want)
	})
}

// ownWithHeader returns the names of the columns and then the rows of a user's report.
func (f *fixture) ownWithHeader(text string, s store.Selection) (rows []string) {
	f.t.Helper()
	must(f.t, f.Read(f.t.Context(), func(r *store.Reader) error {
		report, err := r.Prepare(store.ParseReport("", text), s)
		must(f.t, err)
		result, err := r.Query(report.Statement)
		must(f.t, err)
		rows, err = lines(r, report.Statement)
		rows = append(list(strings.Join(result.Columns, "|")), rows...)
		return err
	}))
	return rows
}

func TestOwnReportsSumFractionsExactly(t *testing.T) {
	t.Parallel()
	f := weighed(t)
	f.inEachState(func() {
		for _, c := range [][]string{
			{
				"SELECT flavor, sum(scoops) FROM selected_sales WHERE kiosk > '' GROUP BY 1 ORDER BY 2 DESC, 1",
				"flavor|sum(scoops)", "Tea|1.0", "Fig|0.3", "Nut|0.3",
			},
			{"SELECT sum(scoops) AS tea FROM selected_sales WHERE flavor = 'Tea'", "tea", "1"},
			{"SELECT flavor FROM sales GROUP BY 1 HAVING sum(sales.scoops) = 0.3", "flavor", "Fig", "Nut"},
			{"SELECT sum(iif(flavor = 'Nut', scoops, 0)) AS nut FROM clean_sales", "nut", "0.3"},
			{"SELECT sum(scoops) OVER (ORDER BY id) AS run FROM sales WHERE flavor = 'Nut'", "run", "0.1", "0.3"},
			// What has more places is not rounded, and a division stays one of fractions.
			{"SELECT sum(scoops / 16) AS part FROM sales WHERE flavor = 'Fig'", "part", "0.01875"},
			{"SELECT sum(scoops) / 4 AS part FROM sales WHERE flavor = 'Tea'", "part", "0.25"},
		} {
			equal(t, c[0], f.ownWithHeader(c[0], store.Selection{}), c[1:])
		}
	})
}

func TestOwnReportIsLeftAsItIsWhileEverySaleIsWhole(t *testing.T) {
	t.Parallel()
	f := weighed(t)
	f.edit("UPDATE sales SET scoops = 2")
	const query = "SELECT sum(scoops) FROM sales"
	f.inEachState(func() {
		must(t, f.Read(t.Context(), func(r *store.Reader) error {
			report, err := r.Prepare(store.ParseReport("", query), store.Selection{})
			must(t, err)
			equal(t, "the SQL", report.SQL, query)
			return nil
		}))
	})
}

func TestFractionsAreComparedExactly(t *testing.T) {
	t.Parallel()
	f := weighed(t)
	s := store.Selection{
		Since: "2026-03-09", Until: "2026-03-15", Compare: "previous", Now: time.Date(2026, 4, 1, 0, 0, 0, 0, time.UTC),
	}
	equal(t, "kiosks", f.report("kiosks", s), list("1|Pier|0.7|Tea|0.1|0.6", "2|Ash|0||0.8|-0.8", "3|Zoo|0|Nut|0|0"))
	const withMoney = `-- subject: flavor
		-- figure: sold
		SELECT flavor, sum(scoops) AS sold, as_money(sum(cents)) AS revenue FROM selected_sales GROUP BY 1 LIMIT :top`
	f.edit("UPDATE sales SET scoops = 0.325 WHERE flavor = 'Fig'")
	s.Top = -1
	equal(t, "a user's", f.ownWithHeader(withMoney, s),
		list("flavor|sold|revenue|before|change", "Nut|0.2|4.0|0.1|0.1", "Tea|0.5|0.5|0.5|0", "Fig|0||0.325|-0.325"))
}

func TestHistoryHasTheThousandthsApart(t *testing.T) {
	t.Parallel()
	must(t, weighed(t).Read(t.Context(), func(r *store.Reader) error {
		history, err := r.History("sales", store.Selection{})
		must(t, err)
		equal(t, "in all", history.Sums, store.Sums{Rows: 6, Amount: 1, Thousandths: 600, Cents: 1350})
		equal(t, "the last day", history.Days[1].Sums, store.Sums{Rows: 3, Thousandths: 700, Cents: 450})
		return nil
	}))
}

func TestGridAddsFractionsAndKeepsWholeScoopsAnInteger(t *testing.T) {
	t.Parallel()
	f := weighed(t)
	report := builtInReport(t, "top-flavors")
	byKiosk := store.Selection{By: "kiosk"}
	expectGrid(f, report, byKiosk,
		"Ash|Pier|Zoo", "Tea|0.5|0.7|-0.2|1", "Fig|0.3|0|0|0.3", "Nut|0|0.1|0.2|0.3", "0.8|0.8|0|1.6")
	must(t, f.Read(t.Context(), func(r *store.Reader) error {
		grid, _, err := r.Pivot(report, byKiosk)
		must(t, err)
		equal(t, "the total of Tea", grid.Rows[0].Total, store.Value{Kind: store.Integer, Integer: 1})
		return nil
	}))
}
