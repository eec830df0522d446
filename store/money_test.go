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

// event is a sale or a workout.
type event struct {
	who, what string
	day       time.Time
	// amount is in scoops or metres, and extra in cents or seconds. hour and extra may be unknown.
	hour, amount, extra int
	// fraction is the thousandths of a scoop that a sale has besides its amount.
	fraction int64
}

func (e event) thousandths() int64 { return 1000*int64(e.amount) + e.fraction }

// withFractions gives some of the sales a fraction.
func withFractions(r *rand.Rand, sales []event) []event {
	for i := range sales {
		sales[i].fraction = oneOf(r, someFractions)
	}
	return sales
}

const unknown = -1

var (
	whos  = list("a", "b", "c", "d")
	whats = list("p", "q", "r")
)

// someEvents returns events in the order of their days, of which there are 80.
func someEvents(r *rand.Rand, count, mostAmount int) (events []event) {
	orUnknown := func(n int) int { return oneOf(r, []int{n, n, n, n, n, unknown}) }
	for i := range count {
		events = append(events, event{
			who:    oneOf(r, whos),
			what:   oneOf(r, whats),
			day:    time.Date(2026, 1, 20+i*80/count, 0, 0, 0, 0, time.UTC),
			hour:   orUnknown(9 + r.IntN(3)),
			amount: r.IntN(mostAmount),
			extra:  orUnknown(r.IntN(3000)),
		})
	}
	return events
}

// asFile writes events under a header.
func asFile(header string, events []event, formatExtra func(int) string) string {
	lines := []string{header}
	for _, e := range events {
		var clock, extra string
		if e.hour != unknown {
			clock = fmt.Sprintf("%02d:30", e.hour)
		}
		if e.extra != unknown {
			extra = formatExtra(e.extra)
		}
		cells := list(e.who, e.what, inUnits(e.thousandths()), e.day.Format(time.DateOnly), clock, extra)
		lines = append(lines, strings.Join(cells, ","))
	}
	return strings.Join(lines, "\n") + "\n"
}

func formatCents(cents int) string { return fmt.Sprintf("%d.%02d", cents/100, cents%100) }

func formatMinutes(seconds int) string { return fmt.Sprintf("%d:%02d", seconds/60, seconds%60) }

// eventSelection is a selection, in the terms of events.
type eventSelection struct {
	who, what    []string
	since, until string
	weekday      string
}

func anyEventSelection(r *rand.Rand) eventSelection {
	s := eventSelection{
		who:  oneOf(r, [][]string{nil, whos[:1], whos[1:]}),
		what: oneOf(r, [][]string{nil, whats[1:]}),
	}
	if r.IntN(3) > 0 {
		s.since = oneOf(r, list("2026-01-25", "2026-02-01"))
		s.until = oneOf(r, list("2026-02-08", "2026-02-28", "2026-03-29"))
	}
	return s
}

// orAll returns the chosen names or, if none are, all.
func orAll(chosen, all []string) []string {
	if chosen == nil {
		return all
	}
	return chosen
}

// of returns the selected events.
func (s eventSelection) of(events []event) (selected []event) {
	for _, e := range events {
		date := e.day.Format(time.DateOnly)
		weekday := e.day.Weekday().String()
		isNamed := slices.Contains(orAll(s.who, whos), e.who) && slices.Contains(orAll(s.what, whats), e.what)
		isInPeriod := date >= s.since && date <= cmp.Or(s.until, date)
		if isNamed && isInPeriod && weekday == cmp.Or(s.weekday, weekday) {
			selected = append(selected, e)
		}
	}
	return selected
}

func modelRevenue(sales []event, names []string, nameOf func(event) string) (rows []string) {
	type takings struct {
		sales, priced, cents int
		thousandths          int64
	}
	byName := map[string]takings{}
	for _, e := range sales {
		t := byName[nameOf(e)]
		t.sales++
		t.thousandths += e.thousandths()
		if e.extra != unknown {
			t.priced++
			t.cents += e.extra
		}
		byName[nameOf(e)] = t
	}
	ranked := slices.SortedFunc(slices.Values(names), func(a, b string) int {
		return cmp.Or(cmp.Compare(byName[b].cents, byName[a].cents), cmp.Compare(a, b))
	})
	for i, name := range ranked {
		t := byName[name]
		revenue := strings.TrimSuffix(formatCents(t.cents), "0")
		if t.sales > 0 && t.priced == 0 {
			revenue = ""
		}
		rows = append(rows, fmt.Sprintf("%d|%s|%s|%s", i+1, name, inUnits(t.thousandths), revenue))
	}
	return rows
}

var weekFromMonday = []time.Weekday{
	time.Monday, time.Tuesday, time.Wednesday, time.Thursday, time.Friday, time.Saturday, time.Sunday,
}

func modelHours(sales []event) (rows []string) {
	for _, weekday := range weekFromMonday {
		scoops := map[int]int64{}
		for _, e := range sales {
			if e.day.Weekday() == weekday && e.hour != unknown {
				scoops[e.hour] += e.thousandths()
			}
		}
		for _, hour := range slices.Sorted(maps.Keys(scoops)) {
			rows = append(rows, fmt.Sprintf("%s|%d|%s", weekday, hour, inUnits(scoops[hour])))
		}
	}
	return rows
}

// paced sums those workouts of a runner that have both a distance and a duration.
type paced struct {
	runner                    string
	workouts, metres, seconds int
}

func sumPaced(workouts []event, runner, sport string) paced {
	sum := paced{runner: runner}
	for _, e := range workouts {
		if e.who == runner && e.what == sport && e.amount > 0 && e.extra > 0 {
			sum.workouts++
			sum.metres += e.amount
			sum.seconds += e.extra
		}
	}
	return sum
}

func modelPace(workouts []event) (rows []string) {
	for _, sport := range whats {
		var sums []paced
		for _, runner := range whos {
			if sum := sumPaced(workouts, runner, sport); sum.workouts > 0 {
				sums = append(sums, sum)
			}
		}
		slices.SortStableFunc(sums, func(a, b paced) int { return cmp.Compare(a.seconds*b.metres, b.seconds*a.metres) })
		for _, s := range sums {
			pace := formatPace(s.seconds, s.metres)
			row := fmt.Sprintf("%s|%s|%d|%d|%d|%s", sport, s.runner, s.workouts, s.metres, s.seconds, pace)
			rows = append(rows, row)
		}
	}
	return rows
}

func modelShares(sales []event, flavors []string) (rows []string) {
	scoops := map[string]int64{}
	var total int64
	for _, e := range sales {
		scoops[e.what] += e.thousandths()
		total += e.thousandths()
	}
	ranked := slices.SortedFunc(slices.Values(flavors), func(a, b string) int {
		return cmp.Or(cmp.Compare(scoops[b], scoops[a]), cmp.Compare(a, b))
	})
	for i, flavor := range ranked {
		share := ""
		if total > 0 {
			tenths := (2000*scoops[flavor] + total) / (2 * total)
			share = fmt.Sprintf("%d.%d", tenths/10, tenths%10)
		}
		rows = append(rows, fmt.Sprintf("%d|%s|%s|%s", i+1, flavor, inUnits(scoops[flavor]), share))
	}
	return rows
}

// best is a runner's longest workout of one type, and the quickest that is a kilometre or more.
type best struct {
	runner           string
	longest, fastest event
}

func bestOf(workouts []event, runner, sport string) best {
	b := best{runner: runner}
	for _, e := range workouts {
		if e.who != runner || e.what != sport {
			continue
		}
		if e.amount > b.longest.amount {
			b.longest = e
		}
		isFaster := b.fastest.amount == 0 || e.extra*b.fastest.amount < b.fastest.extra*e.amount
		if e.amount >= 1000 && e.extra > 0 && isFaster {
			b.fastest = e
		}
	}
	return b
}

func modelBests(workouts []event) (rows []string) {
	for _, sport := range whats {
		var bests []best
		for _, runner := range whos {
			if b := bestOf(workouts, runner, sport); b.longest.amount > 0 {
				bests = append(bests, b)
			}
		}
		slices.SortStableFunc(bests, func(a, b best) int { return cmp.Compare(b.longest.amount, a.longest.amount) })
		for _, b := range bests {
			pace := ""
			if b.fastest.amount > 0 {
				pace = formatPace(b.fastest.extra, b.fastest.amount)
			}
			rows = append(rows, fmt.Sprintf("%s|%s|%d|%s", sport, b.runner, b.longest.amount, pace))
		}
	}
	return rows
}

// formatPace writes the time for a kilometre, rounded half up.
func formatPace(seconds, metres int) string {
	return formatMinutes((2000*seconds + metres) / (2 * metres))
}

// checkEventReport holds a report against its model, both whole and by weekday. The model is given the selected events.
func checkEventReport(f *fixture, name string, s eventSelection, events []event, model func([]event) []string) {
	selection := store.Selection{
		Kiosks: s.who, Runners: s.who, Flavors: s.what, Types: s.what, Since: s.since, Until: s.until,
	}
	equal(f.t, fmt.Sprint(name, s), f.report(name, selection), model(s.of(events)))

	var want []string
	for _, weekday := range weekFromMonday {
		group := s
		group.weekday = weekday.String()
		selected := group.of(events)
		if selected == nil {
			continue
		}
		for _, row := range model(selected) {
			want = append(want, group.weekday+"|"+row)
		}
	}
	selection.By = "weekday"
	equal(f.t, fmt.Sprint(name, " by weekday ", s), f.report(name, selection), want)
}

func checkMoneyAndPace(f *fixture, s eventSelection, sales, workouts []event) {
	checkEventReport(f, "kiosk-revenue", s, sales, func(selected []event) []string {
		return modelRevenue(selected, orAll(s.who, whos), func(e event) string { return e.who })
	})
	checkEventReport(f, "flavor-revenue", s, sales, func(selected []event) []string {
		return modelRevenue(selected, orAll(s.what, whats), func(e event) string { return e.what })
	})
	checkEventReport(f, "busy-hours", s, sales, modelHours)
	checkEventReport(f, "flavor-share", s, sales, func(selected []event) []string {
		return modelShares(selected, orAll(s.what, whats))
	})
	checkEventReport(f, "pace", s, workouts, modelPace)
	checkEventReport(f, "bests", s, workouts, modelBests)
}

// Many rows a day are summed by day, and few are not. Either may then be edited, and taken in by a write.
func TestMoneyHoursAndPaceAgainstAModel(t *testing.T) {
	t.Parallel()
	asDollars := func(cents int) string { return "$" + formatCents(cents) }
	asDuration := func(seconds int) string { return fmt.Sprintf("0:%02d:%02d", seconds/60, seconds%60) }
	for seed, count := range unlessShort([]int{400, 400, 500, 9000}, []int{400}) {
		r := rand.New(rand.NewPCG(uint64(seed), 21))
		sales := withFractions(r, someEvents(r, count, 9))
		workouts := someEvents(r, count, 9000)
		f := newFixture(t)
		f.load("sales", "", asFile("kiosk,flavor,scoops,date,time,revenue", sales, asDollars))
		f.load("diary", "", asFile("runner,type,distance,date,start time,duration", workouts, asDuration))
		for round := range 6 {
			checkMoneyAndPace(f, anyEventSelection(r), sales, workouts)
			if round == 3 {
				f.Settle(t.Context())
				continue
			}
			i := r.IntN(count)
			who := oneOf(r, whos)
			extra := 1 + r.IntN(3000)
			f.edit("UPDATE sales SET kiosk = ?1, cents = ?2, time = '20:00:00' WHERE id = ?3", who, extra, i+1)
			sales[i].who = who
			sales[i].extra = extra
			sales[i].hour = 20
			f.edit("UPDATE diary SET runner = ?1, seconds = ?2 WHERE id = ?3", who, extra, i+1)
			workouts[i].who = who
			workouts[i].extra = extra
		}
		f.expectSound()
	}
}

func TestAmountsInTwoCurrenciesGetAWarning(t *testing.T) {
	t.Parallel()
	for amounts, want := range map[[2]string]string{
		{"£2.50", "3.00 €"}:      "both £ and €",
		{"2.50 CHF", "eur 3.00"}: "both CHF and EUR",
		{"US$2.50", "-＄3.00"}:    "",
		{"2.50 EUR", "€3.00"}:    "",
		{"2.50", "€3.00"}:        "",
	} {
		text := fmt.Sprintf("kiosk,flavor,scoops,revenue\nA,Mint,1,%s\nB,Mint,1,%s\n", amounts[0], amounts[1])
		loaded := inMemory(t).load("sales", "", text)
		if want == "" {
			equal(t, "warnings", said(loaded.Warnings), "")
		} else {
			wantWarning(t, loaded, want)
		}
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
