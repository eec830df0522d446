package main

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"
)

const (
	daysInYear    = 365
	secondsInHour = 3600
	// Each day's rows are spread evenly over the hours that the kiosks are open.
	openingHour, hoursOpen = 10, 10
	// A corrected export has one scoop more in one in correctedOneIn of the sales of correctedDay.
	correctedDay, correctedOneIn = -3, 100
	// earliestDay is before that of any file, so that each row's number is positive.
	earliestDay = -4000
)

// The sizes of the wide logs, which docs/performance.md gives too.
const (
	kioskCount  = 500
	flavorCount = 100
	runnerCount = 2000
	typeCount   = 8
	pageCount   = 10_000
)

// dayAt counts from day 0, the last of 2025.
func dayAt(day int) time.Time { return time.Date(2025, 12, 31+day, 0, 0, 0, 0, time.UTC) }

// nameAt returns a name of letters that differs for each n.
func nameAt(prefix string, n int) string {
	const letters = 26
	if n >= letters {
		prefix = nameAt(prefix, n/letters)
	}
	return prefix + string(rune('a'+n%letters))
}

// export is the days of a log that a file holds, with both ends.
type export struct {
	firstDay, lastDay int
	isCorrected       bool
}

// lastDays returns the export of so many days up to day 0.
func lastDays(days int) export { return export{firstDay: 1 - days} }

// nextDay returns the export as it is a day later.
func (e export) nextDay() export {
	e.lastDay++
	return e
}

func (e export) corrected() export {
	e.isCorrected = true
	return e
}

var wholeYear = lastDays(daysInYear)

// generator makes the files of one log. A day's rows depend only on the day, so any two of its files agree where
// they overlap.
type generator struct {
	name, table, header string
	rowsPerDay          int
	line                func(row) string
}

// row is what is known of a row before its line is made.
type row struct {
	random *rand.Rand
	date   string
	// number is unique in the log, and second is the time of day.
	number, second int
	// extraScoops is 1 for a sale that is corrected.
	extraScoops int
}

// anyName returns one of the first names of a kind, at random.
func (r row) anyName(kind string, count int) string { return nameAt(kind, r.random.IntN(count)) }

// file generates an export in a folder, and returns its name.
func (g generator) file(f *folder, e export) string {
	name := fmt.Sprintf("%s-%d_%d_%d_%t.csv", g.name, g.rowsPerDay, e.firstDay, e.lastDay, e.isCorrected)
	f.generate(name, func(w io.Writer) { g.write(w, e) })
	return name
}

func (g generator) write(w io.Writer, e export) {
	fmt.Fprintln(w, g.header)
	for day := e.firstDay; day <= e.lastDay; day++ {
		random := rand.New(rand.NewPCG(uint64(day), 1))
		date := dayAt(day).Format(time.DateOnly)
		for i := range g.rowsPerDay {
			r := row{
				random: random,
				date:   date,
				number: (day-earliestDay)*g.rowsPerDay + i,
				second: secondsInHour*openingHour + secondsInHour*hoursOpen*i/g.rowsPerDay,
			}
			if e.isCorrected && day == correctedDay && i%correctedOneIn == 1 {
				r.extraScoops = 1
			}
			fmt.Fprintln(w, g.line(r))
		}
	}
}

func (g generator) rowsInYear() int { return daysInYear * g.rowsPerDay }

// perDay returns how many rows a day make at least so many in a year.
func perDay(rowsInYear float64) int { return int(math.Ceil(rowsInYear / daysInYear)) }

// wideSales has almost one row for each day, kiosk and flavor, and only dates.
func wideSales(rows int) generator {
	return generator{
		name:       "wide",
		table:      "sales",
		header:     "kiosk,flavor,scoops,date",
		rowsPerDay: perDay(float64(rows)),
		line: func(r row) string {
			kiosk := r.anyName("kiosk", kioskCount)
			flavor := r.anyName("flavor", flavorCount)
			scoops := 1 + r.random.IntN(20) + r.extraScoops
			return fmt.Sprintf("%s,%s,%d,%s", kiosk, flavor, scoops, r.date)
		},
	}
}

// tillSales has times, receipts and money.
func tillSales(name string, rowsPerDay, kiosks, flavors int) generator {
	return generator{
		name:       name,
		table:      "sales",
		header:     "date,time,receipt,kiosk,flavor,scoops,revenue",
		rowsPerDay: rowsPerDay,
		line: func(r row) string {
			clock := fmt.Sprintf("%02d:%02d:%02d", r.second/secondsInHour, r.second/60%60, r.second%60)
			// Numbers that rose by one on each row would be a running number, and no receipt.
			receipt := 3 * r.number
			scoops := 1 + r.random.IntN(4) + r.extraScoops
			cents := scoops * (180 + 10*r.random.IntN(12))
			kiosk := r.anyName("kiosk", kiosks)
			flavor := r.anyName("flavor", flavors)
			return fmt.Sprintf("%s,%s,R%d,%s,%s,%d,%d.%02d",
				r.date, clock, receipt, kiosk, flavor, scoops, cents/100, cents%100)
		},
	}
}

func wideTillSales(rows int) generator {
	return tillSales("tills", perDay(float64(rows)), kioskCount, flavorCount)
}

// chainSales is like a real chain's: at full size, eleven rows for each day, kiosk and flavor.
func chainSales(rows int) generator {
	const shareOfRows, kiosks, flavors = 0.4, 12, 40
	return tillSales("chain", perDay(float64(rows)*shareOfRows), kiosks, flavors)
}

// diary has workouts of up to a marathon. One in twenty has no distance.
func diary(rows int) generator {
	return generator{
		name:       "diary",
		table:      "diary",
		header:     "runner,type,distance,duration,date",
		rowsPerDay: perDay(float64(rows)),
		line: func(r row) string {
			metres := 500 + r.random.IntN(42_000)
			distance := strconv.Itoa(metres)
			if r.random.IntN(20) == 0 {
				distance = ""
			}
			runner := r.anyName("runner", runnerCount)
			sport := r.anyName("type", typeCount)
			secondsPerKm := 240 + r.random.IntN(200)
			return fmt.Sprintf("%s,%s,%s,%d,%s", runner, sport, distance, metres*secondsPerKm/1000, r.date)
		},
	}
}

func visits(rows int) generator {
	return generator{
		name:       "visits",
		table:      "visits",
		header:     "visit_id,page_code,date",
		rowsPerDay: perDay(float64(rows)),
		line: func(r row) string {
			return fmt.Sprintf("v%d,%s,%s", r.number, r.anyName("/page", pageCount), r.date)
		},
	}
}

// pages has every page in each day. A title has one to ten words, some far commoner than others.
var pages = generator{
	name:       "pages",
	table:      "pages",
	header:     "page_code,title",
	rowsPerDay: pageCount,
	line: func(r row) string {
		title := make([]string, 1+r.random.IntN(10))
		for i := range title {
			title[i] = r.anyName("w", 1+r.random.IntN(300))
		}
		return nameAt("/page", r.number%pageCount) + "," + strings.Join(title, " ")
	},
}

// writeTrack writes an hour's run due north, with a point each second. It covers 0.09 degrees.
func writeTrack(w io.Writer, start time.Time) {
	const degreesPerSecond = 0.000025
	fmt.Fprintln(w, `<?xml version="1.0"?>`+
		`<gpx version="1.1" creator="tally-bench" xmlns="http://www.topografix.com/GPX/1/1">`+
		`<trk><type>running</type><trkseg>`)
	for second := 0; second <= secondsInHour; second++ {
		latitude := 52 + degreesPerSecond*float64(second)
		at := start.Add(time.Duration(second) * time.Second).Format(time.RFC3339)
		fmt.Fprintf(w, `<trkpt lat="%.6f" lon="13.4"><ele>34</ele><time>%s</time></trkpt>`+"\n", latitude, at)
	}
	fmt.Fprintln(w, "</trkseg></trk></gpx>")
}
