package store_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/tally/tally/store"
)

// manyGroups is enough days, or names, for a report to turn to a sorted copy of the rows partway.
const manyGroups = 22

// withShuffledLogs returns a database whose logs are in no order.
func withShuffledLogs(t *testing.T) *fixture {
	r := rand.New(rand.NewPCG(1, 2))
	name := func(prefix string, count int) string { return prefix + string(rune('a'+r.IntN(count))) }
	date := func() string { return fmt.Sprintf("2026-03-%02d", 1+r.IntN(manyGroups)) }
	sales := "kiosk,flavor,scoops,date,time,receipt,revenue\n"
	diary := "runner,type,distance,duration,date\n"
	visits := "page_code,date\n"
	pages := "page_code,title\n"
	for i := range 300 {
		sales += fmt.Sprintf("%s,%s,%d,%s,%d:30,R%d,%d.50\n",
			name("k", manyGroups), name("f", 3), 1+r.IntN(4), date(), 10+r.IntN(3), r.IntN(2), r.IntN(9))
		diary += fmt.Sprintf("%s,%s,%d,%d,%s\n",
			name("r", manyGroups), name("t", 2), 3000+r.IntN(3000), 1200+r.IntN(600), date())
		visits += fmt.Sprintf("/p%d,%s\n", r.IntN(manyGroups), date())
		pages += fmt.Sprintf("/p%d,%s %s %s\n", i, name("w", 4), name("w", 4), name("w", 4))
	}
	f := newFixture(t)
	f.load("sales", "", sales)
	f.load("diary", "", diary)
	f.load("pages", "", pages)
	f.load("visits", "", visits)
	f.alias("runner", "rc", "")
	f.alias("kiosk", "kb", "ka")
	f.alias("kiosk", "kc", "")
	return f
}

const editsOfEachLog = `
	UPDATE sales SET scoops = 0.25, date = '2026-03-05' WHERE id % 7 = 0;
	DELETE FROM sales WHERE id % 11 = 0;
	INSERT INTO sales (kiosk, flavor, scoops, date, receipt) VALUES ('kd', 'fa', 1, '2026-03-21', 'R1');
	UPDATE diary SET distance = 9000 WHERE id % 7 = 0;
	UPDATE visits SET date = '2026-03-20' WHERE id % 7 = 0;
	UPDATE pages SET title = 'wb wa' WHERE id % 3 = 0`

// The script of --show-sql reads the rows, and shares nothing between its groups.
func TestManyGroupsGetTheAnswersOfTheirScript(t *testing.T) {
	builtIn := func(name string) store.Definition {
		d, err := store.FindReport(name)
		must(t, err)
		return d
	}
	inOrderOfIDs := store.ParseReport("ids", "SELECT group_concat(id), sum(scoops) FROM clean_sales")
	cases := []struct {
		report store.Definition
		by     string
	}{
		{builtIn("kiosks"), "day"},
		{builtIn("sales-summary"), "day"},
		{builtIn("busy-hours"), "day"},
		{builtIn("above-average"), "runner"},
		{builtIn("bests"), "runner"},
		{builtIn("top-bigram"), "page"},
		{inOrderOfIDs, "kiosk"},
		{store.ParseReport("views", "SELECT sum(views) FROM clean_visits"), "day"},
	}
	f := withShuffledLogs(t)
	for _, step := range []struct {
		name   string
		change func()
	}{
		{"the loads", func() {}},
		{"edits", func() { f.edit(editsOfEachLog) }},
		{"a flavor is excluded", func() { f.alias("flavor", "fc", "") }},
		{"a trigger is dropped", func() { f.edit("DROP TRIGGER tally_sales_updating") }},
	} {
		step.change()
		for _, c := range thinned(3, cases) {
			must(t, f.Read(t.Context(), func(r *store.Reader) error {
				report, err := r.Prepare(c.report, store.Selection{By: c.by})
				must(t, err)
				got, err := lines(r, report.Statement)
				must(t, err)
				want := rowsOfEachGroup(t, r, c.report, c.by)
				equal(t, c.report.Name+" by "+c.by+" after "+step.name, got, want)
				equal(t, c.report.Name+" has rows", len(got) > 0, true)
				return nil
			}))
		}
	}
}

// rowsOfEachGroup runs the script of each group in turn, and puts its label before its rows.
func rowsOfEachGroup(t *testing.T, r *store.Reader, d store.Definition, by string) (all []string) {
	groups, err := r.Groups(d, store.Selection{}, by)
	must(t, err)
	for _, group := range groups {
		report, err := r.Prepare(d, group.Selection)
		must(t, err)
		script, err := report.Script()
		must(t, err)
		rows, err := lines(r, store.Statement{SQL: script})
		must(t, err)
		for _, row := range rows {
			all = append(all, group.Label+"|"+row)
		}
	}
	return all
}

func TestARollupOfOneRunnerHasOnlyTheirWorkouts(t *testing.T) {
	f := inMemory(t)
	f.load("diary", "", "runner,type,distance\nAda,Run,9000\nBea,Run,6000\nCy,Run,3000\n")
	f.categorise("runner", "Seniors", "Ada", "Bea")
	s := store.Selection{Runners: list("Ada"), Rollup: list("runner")}
	equal(t, "above the club's average", f.report(store.AboveAverage, s), list("Seniors|1|9000|9000.0|6000.0"))
}
