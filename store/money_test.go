package store_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/store"
)

// event is a sale or a workout. Its hour, its extra (cents or seconds) and a workout's amount are -1 if unknown.
type event struct {
	who, what           string
	day                 time.Time
	hour, amount, extra int
}

var whos, whats = list("a", "b", "c", "d"), list("p", "q", "r")

func someEvents(r *rand.Rand, count, mostAmount int) (events []event) {
	orUnknown := func(n int) int { return oneOf(r, []int{n, n, n, n, n, -1}) }
	for i := range count {
		day := time.Date(2026, 1, 20+i*80/count, 0, 0, 0, 0, time.UTC)
		events = append(events, event{oneOf(r, whos), oneOf(r, whats), day, orUnknown(9 + r.IntN(3)), r.IntN(mostAmount), orUnknown(r.IntN(3000))})
	}
	return events
}

// asFile writes events under a header. extra formats the last column.
func asFile(header string, events []event, extra func(int) string) string {
	lines := []string{header}
	for _, e := range events {
		clock, last := "", ""
		if e.hour >= 0 {
			clock = fmt.Sprintf("%02d:30", e.hour)
		}
		if e.extra >= 0 {
			last = extra(e.extra)
		}
		lines = append(lines, fmt.Sprintf("%s,%s,%d,%s,%s,%s", e.who, e.what, e.amount, e.day.Format(time.DateOnly), clock, last))
	}
	return strings.Join(lines, "\n") + "\n"
}

// eventQuestion is a selection, in the terms of events.
type eventQuestion struct {
	who, what    []string
	since, until string
	weekday      string
}

func (q eventQuestion) of(events []event) []event {
	return slices.DeleteFunc(slices.Clone(events), func(e event) bool {
		date := e.day.Format(time.DateOnly)
		return q.who != nil && !slices.Contains(q.who, e.who) || q.what != nil && !slices.Contains(q.what, e.what) ||
			date < q.since || q.until != "" && date > q.until || q.weekday != "" && e.day.Weekday().String() != q.weekday
	})
}

func modelRevenue(sales []event, names []string, nameOf func(event) string) (rows []string) {
	scoops, cents, sold, priced := map[string]int{}, map[string]int{}, map[string]bool{}, map[string]bool{}
	for _, e := range sales {
		name := nameOf(e)
		scoops[name] += e.amount
		cents[name] += max(e.extra, 0)
		sold[name], priced[name] = true, priced[name] || e.extra >= 0
	}
	for i, name := range slices.SortedFunc(slices.Values(names), func(a, b string) int { return cmp.Or(cents[b]-cents[a], cmp.Compare(a, b)) }) {
		revenue := strings.TrimSuffix(fmt.Sprintf("%d.%02d", cents[name]/100, cents[name]%100), "0")
		if sold[name] && !priced[name] {
			revenue = ""
		}
		rows = append(rows, fmt.Sprintf("%d|%s|%d|%s", i+1, name, scoops[name], revenue))
	}
	return rows
}

func modelHours(sales []event) (rows []string) {
	scoops := map[int]int{}
	for _, e := range sales {
		if e.hour >= 0 {
			scoops[(int(e.day.Weekday())+6)%7*24+e.hour] += e.amount
		}
	}
	for _, at := range slices.Sorted(maps.Keys(scoops)) {
		rows = append(rows, fmt.Sprintf("%s|%d|%d", time.Weekday((at/24+1)%7), at%24, scoops[at]))
	}
	return rows
}

func modelPace(workouts []event) (rows []string) {
	for _, what := range whats {
		var sums []event
		counts := map[string]int{}
		for _, who := range whos {
			sum := event{who: who}
			for _, e := range workouts {
				if e.who == who && e.what == what && e.amount > 0 && e.extra > 0 {
					sum.amount, sum.extra, counts[who] = sum.amount+e.amount, sum.extra+e.extra, counts[who]+1
				}
			}
			if counts[who] > 0 {
				sums = append(sums, sum)
			}
		}
		slices.SortStableFunc(sums, func(a, b event) int { return a.extra*b.amount - b.extra*a.amount })
		for _, s := range sums {
			pace := (2000*s.extra + s.amount) / (2 * s.amount)
			rows = append(rows, fmt.Sprintf("%s|%s|%d|%d|%d|%d:%02d", what, s.who, counts[s.who], s.amount, s.extra, pace/60, pace%60))
		}
	}
	return rows
}

func checkMoneyAndPace(f *fixture, r *rand.Rand, sales, workouts []event) {
	q := eventQuestion{who: oneOf(r, [][]string{nil, whos[:1], whos[1:]}), what: oneOf(r, [][]string{nil, whats[1:]})}
	if r.IntN(3) > 0 {
		q.since, q.until = oneOf(r, list("2026-01-25", "2026-02-01")), oneOf(r, list("2026-02-08", "2026-02-28", "2026-03-29"))
	}
	or := func(names, all []string) []string {
		if names == nil {
			return all
		}
		return names
	}
	for name, model := range map[string]func(eventQuestion) []string{
		"kiosk-revenue": func(q eventQuestion) []string {
			return modelRevenue(q.of(sales), or(q.who, whos), func(e event) string { return e.who })
		},
		"flavor-revenue": func(q eventQuestion) []string {
			return modelRevenue(q.of(sales), or(q.what, whats), func(e event) string { return e.what })
		},
		"busy-hours": func(q eventQuestion) []string { return modelHours(q.of(sales)) },
		"pace":       func(q eventQuestion) []string { return modelPace(q.of(workouts)) },
	} {
		s := store.Selection{Kiosks: q.who, Runners: q.who, Flavors: q.what, Types: q.what, Since: q.since, Until: q.until}
		equal(f.t, fmt.Sprint(name, q), f.report(name, s), model(q))

		var want []string
		for day := range 7 {
			one, rows := q, sales
			if one.weekday = time.Weekday((day + 1) % 7).String(); name == "pace" {
				rows = workouts
			}
			for _, row := range model(one) {
				if len(one.of(rows)) > 0 {
					want = append(want, one.weekday+"|"+row)
				}
			}
		}
		s.By = "weekday"
		equal(f.t, fmt.Sprint(name, " by weekday ", q), f.report(name, s), want)
	}
}

// Many rows a day are summed by day, and few are not. Either may then be edited, and taken in by a write.
func TestMoneyHoursAndPaceAgainstAModel(t *testing.T) {
	t.Parallel()
	for seed, count := range unlessShort([]int{400, 400, 500, 9000}, []int{400}) {
		r, f := rand.New(rand.NewPCG(uint64(seed), 21)), newFixture(t)
		sales, workouts := someEvents(r, count, 9), someEvents(r, count, 9000)
		f.load("sales", "", asFile("kiosk,flavor,scoops,date,time,revenue", sales, func(n int) string { return fmt.Sprintf("$%d.%02d", n/100, n%100) }))
		f.load("diary", "", asFile("runner,type,distance,date,start time,duration", workouts, func(n int) string { return fmt.Sprintf("0:%02d:%02d", n/60, n%60) }))
		for round := range 6 {
			checkMoneyAndPace(f, r, sales, workouts)
			if round == 3 {
				f.Settle(t.Context())
				continue
			}
			i, who, extra := r.IntN(count), oneOf(r, whos), 1+r.IntN(3000)
			f.edit("UPDATE sales SET kiosk = ?1, cents = ?2, time = '20:00:00' WHERE id = ?3", who, extra, i+1)
			f.edit("UPDATE diary SET runner = ?1, seconds = ?2 WHERE id = ?3", who, extra, i+1)
			sales[i].who, sales[i].extra, sales[i].hour = who, extra, 20
			workouts[i].who, workouts[i].extra = who, extra
		}
		f.expectSound()
	}
}

func TestReceiptsOutlastASpreadsheet(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	const header = "date,receipt,kiosk,flavor,scoops,total\n"
	f.load("sales", "till.csv", header+"2026-03-01 10:00,01001,a,b,1,４．５０\n2026-03-01 10:05,01002,a,b,1,2\n")
	f.load("sales", "till.csv", header+"2026-03-01 10:00,1001.0,a,b,1,4.50\n2026-03-01 10:05,\"1,002\",a,b,3,2\n")
	f.expect("SELECT scoops, cents, receipt NOT NULL FROM sales ORDER BY time", "1|450|1", "3|200|1")
}
