package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"time"
)

// crowd is a kind of small file of which one day may have very many.
type crowd struct {
	name, table string
	rowsEach    int
	// write writes the file with a number.
	write func(w io.Writer, random *rand.Rand, n int)
}

const crowdRows = 200

var crowds = []crowd{
	{name: "logs", table: "visits", rowsEach: crowdRows, write: writeServerLog},
	{name: "receipts", table: "sales", rowsEach: 1, write: writeReceipt},
	{name: "kiosks", table: "sales", rowsEach: crowdRows, write: writeKioskDay},
}

// crowdSuite times a load of files that all have the same day: at full size, of 100 and of 1,000.
func crowdSuite(b *bench) {
	fewer := max(100*b.rows/fullRows, 1)
	for _, c := range crowds {
		var tasks []task
		for _, count := range []int{fewer, 10 * fewer} {
			dir := fmt.Sprint(c.name, count)
			for n := range count {
				random := rand.New(rand.NewPCG(1, uint64(n)))
				b.folder.generate(fmt.Sprintf("%s/%d", dir, n), func(w io.Writer) { c.write(w, random, n) })
			}
			tasks = append(tasks, task{
				name:        fmt.Sprint(count, " files"),
				before:      fromNothing(b),
				command:     b.tallyOn(loadDatabase, "load", c.table, dir+"/*"),
				answer:      b.tallyOn(loadDatabase, "sql", "--format", "answer", "SELECT count(*) FROM "+c.table),
				rightAnswer: duckdb(fmt.Sprint("SELECT ", count*c.rowsEach)),
			})
		}
		b.compare(fmt.Sprintf("Load one day's %s, in files of %d rows", c.name, c.rowsEach), b.runs, tasks...)
	}
}

// timesOfOneDay returns crowdRows times between 10:00 and 20:00, in order.
func timesOfOneDay(random *rand.Rand) (times []time.Time) {
	for range crowdRows {
		times = append(times, dayAt(0).Add(10*time.Hour+time.Duration(random.IntN(36_000))*time.Second))
	}
	slices.SortFunc(times, time.Time.Compare)
	return times
}

func writeServerLog(w io.Writer, random *rand.Rand, _ int) {
	for _, at := range timesOfOneDay(random) {
		fmt.Fprintf(w, "192.0.2.%d - - [%s] \"GET /%d HTTP/1.1\" 200 5\n",
			random.IntN(250), at.Format("02/Jan/2006:15:04:05 -0700"), random.IntN(50))
	}
}

const crowdHeader = "time,receipt,kiosk,flavor,scoops\n"

func writeReceipt(w io.Writer, random *rand.Rand, n int) {
	at := timesOfOneDay(random)[random.IntN(crowdRows)]
	fmt.Fprintf(w, crowdHeader+"%s,%d,Park,%s,1\n", at.Format(time.DateTime), n, nameAt("flavor", random.IntN(10)))
}

// writeKioskDay numbers each kiosk's receipts from 0, so that only the times tell their sales apart.
func writeKioskDay(w io.Writer, random *rand.Rand, n int) {
	fmt.Fprint(w, crowdHeader)
	for receipt, at := range timesOfOneDay(random) {
		fmt.Fprintf(w, "%s,%d,%s,%s,%d\n", at.Format(time.DateTime), receipt,
			nameAt("kiosk", n), nameAt("flavor", random.IntN(10)), 1+random.IntN(3))
	}
}
