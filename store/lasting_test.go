package store_test

import (
	"testing"

	"github.com/tally/tally/store"
)

const threeRunners = "runner,type,distance,date\nAda,run,900,2026-01-05\nBo,run,600,2026-01-06\nCy,run,300,2026-01-07\n"

// prepared returns a report from a Read that has ended.
func prepared(f *fixture, name string, s store.Selection) (report *store.Report) {
	must(f.t, f.Read(f.t.Context(), func(r *store.Reader) (err error) {
		report, err = r.Report(name, s)
		return err
	}))
	return report
}

func TestReportIsRightAfterItsReadHasEnded(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("diary", "", threeRunners)
	f.load("pages", "", "page_code,title\n/a,open day\n/b,school play\n")
	f.load("visits", "", "page_code,date\n/a,2026-01-05\n")
	runners := prepared(f, "leaderboard", store.Selection{Period: "2026-01", Top: 1})
	pairs := prepared(f, store.TopBigram, store.Selection{Period: "2026-01"})

	f.edit("INSERT INTO diary (runner, type, distance, date) VALUES ('BO', 'run', 600, '2026-01-08')")
	f.edit("INSERT INTO visits (page_code, views, date) VALUES ('/b', 2, '2026-01-08')")
	must(t, f.Read(t.Context(), func(r *store.Reader) error {
		rows, err := lines(r, runners.Statement)
		must(t, err)
		equal(t, "leaderboard", rows, []string{"1|Bo|2|1200|600.0"})
		rows, err = lines(r, pairs.Statement)
		equal(t, "top-bigram", rows, []string{"1|school|play|2"})
		return err
	}))
}

func TestChangesToAReportsStatementAreRun(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	f.load("diary", "", threeRunners)
	must(t, f.Read(t.Context(), func(r *store.Reader) error {
		report, err := r.Report("leaderboard", store.Selection{})
		must(t, err)
		report.Params["top"] = store.Value{Kind: store.Integer, Integer: 2}
		rows, err := lines(r, report.Statement)
		must(t, err)
		equal(t, "with another parameter", rows, []string{"1|Ada|1|900|900.0", "2|Bo|1|600|600.0"})

		report.SQL = "SELECT sum(distance) FROM (" + report.SQL + ")"
		rows, err = lines(r, report.Statement)
		equal(t, "with other SQL", rows, []string{"1500"})
		return err
	}))
}
