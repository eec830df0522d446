package store_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/tally/tally/store"
)

// bestsOfRows is the report bests, written over the rows of clean_diary.
const bestsOfRows = `
-- metres: longest
-- seconds-per-km: pace
SELECT type, runner, max(distance) AS longest,
       min(1000.0 * seconds / distance) FILTER (WHERE distance >= 1000 AND seconds > 0) AS pace
FROM clean_diary
WHERE distance > 0
GROUP BY type, runner
ORDER BY type, longest DESC, runner`

// loadSomeWorkouts has few distances and durations, so that a best is often tied.
func loadSomeWorkouts(f *fixture, r *rand.Rand) (load int64) {
	text := "runner,type,distance,seconds,date\n"
	for range 1 + r.IntN(30) {
		text += fmt.Sprintf("%s,%s,%s,%s,%s\n", oneOf(r, whos), oneOf(r, whats),
			oneOf(r, list("", "0", "999", "1000", "3000", "7001")), oneOf(r, list("", "300", "900", "1000")),
			oneOf(r, orderDates))
	}
	return f.loadWith("diary", "", text, store.LoadOptions{Mode: store.Again}).ID
}

func editSomeWorkouts(f *fixture, r *rand.Rand) {
	edit := oneOf(r, list(
		"UPDATE diary SET distance = 1500", "UPDATE diary SET distance = 9000, date = NULL",
		"UPDATE diary SET distance = NULL", "UPDATE diary SET seconds = 5000", "UPDATE diary SET seconds = -5",
		"UPDATE diary SET runner = 'b'", "UPDATE diary SET type = 'q'", "DELETE FROM diary",
		"INSERT INTO diary (runner, type, distance, seconds) SELECT runner, type, 2000, 100 FROM diary"))
	f.edit(edit+" WHERE id % 7 = ?", r.IntN(7))
}

func TestBestsAgainstAModelOverTheRows(t *testing.T) {
	t.Parallel()
	for _, seed := range unlessShort([]uint64{1, 2, 3, 4}, []uint64{1}) {
		r := rand.New(rand.NewPCG(seed, 30))
		f := newFixture(t)
		loads := []int64{loadSomeWorkouts(f, r), loadSomeWorkouts(f, r)}
		for range 40 {
			switch step := r.IntN(10); {
			case step < 2:
				loads = append(loads, loadSomeWorkouts(f, r))
			case step < 4 && len(loads) > 1:
				f.unload(loads[len(loads)-1])
				loads = loads[:len(loads)-1]
			case step == 4:
				f.Settle(t.Context())
				f.expectSound()
			case step == 5:
				rule := oneOf(r, []store.Rule{{Kind: "runner", Name: "d", CountsAs: "c"}, {Kind: "type", Name: "p"}})
				f.alias(rule.Kind, rule.Name, rule.CountsAs)
			default:
				editSomeWorkouts(f, r)
			}
			some := store.Selection{
				Runners: oneOf(r, [][]string{nil, {"b", "c"}}),
				Since:   oneOf(r, list("", "2026-02-28")),
				By:      oneOf(r, list("", "runner", "type", "weekday", "day")),
			}
			for _, s := range []store.Selection{{}, some} {
				want, _ := f.own(bestsOfRows, s)
				equal(t, fmt.Sprint("bests of ", s), f.report("bests", s), want)
			}
		}
		f.expectViewsAgree()
	}
}

func TestBestsAreStoredAndChecked(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("diary", "", "runner,type,distance,seconds\nAda,Run,2000,600\n")
	f.edit("UPDATE tally_bests SET longest = 5000")
	equal(t, "the report", f.report("bests", store.Selection{}), list("Run|Ada|5000|5:00"))
	f.expect("SELECT longest FROM selected_bests", "5000")
	faults, err := f.Repair(t.Context())
	must(t, err)
	equal(t, "faults", faults, list("tally_bests differs from the five tables"))
	f.expect("SELECT longest FROM selected_bests", "2000")
}
