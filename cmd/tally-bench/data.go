package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// generate writes a file unless it is there, and returns its name.
func (b *bench) generate(name string, fill func(io.Writer)) string {
	if _, err := os.Stat(b.path(name)); err == nil || b.err != nil {
		return name
	}
	b.check(os.MkdirAll(filepath.Dir(b.path(name)), 0o777))
	file, err := os.Create(b.path("unfinished"))
	if err != nil {
		b.check(err)
		return name
	}
	w := bufio.NewWriter(file)
	fill(w)
	// An update reads a file again while it is only seconds old.
	b.check(cmp.Or(w.Flush(), file.Close(), os.Chtimes(file.Name(), dayAt(0), dayAt(0)), os.Rename(file.Name(), b.path(name))))
	return name
}

// dayAt counts from the last day of 2025.
func dayAt(offset int) time.Time { return time.Date(2025, 12, 31+offset, 0, 0, 0, 0, time.UTC) }

// word returns a word of letters that differs for each n.
func word(prefix string, n int) string {
	if n >= 26 {
		prefix = word(prefix, n/26)
	}
	return prefix + string(rune('a'+n%26))
}

// shape is a kind of log. A day's rows depend only on the day, so any two files of a shape agree where they overlap.
type shape struct {
	name, table, header string
	perDay              int
	row                 func(r row) string
}

// row is the place of a row in its log.
type row struct {
	*rand.Rand
	date string
	// number is unique, and second is the time of day.
	number, second int
	// correction is 1 for a row whose quantity is to be corrected.
	correction int
}

func (r row) name(prefix string, count int) string { return word(prefix, r.IntN(count)) }

// export returns a file of the days from first to last. If corrected is set, one in a hundred sales of day -3 is.
func (b *bench) export(s shape, first, last int, corrected bool) string {
	return b.generate(fmt.Sprintf("%s-%d_%d_%d_%t.csv", s.name, s.perDay, first, last, corrected), func(w io.Writer) { s.write(w, first, last, corrected) })
}

func (b *bench) year(s shape) string { return b.export(s, -364, 0, false) }

func (s shape) write(w io.Writer, first, last int, corrected bool) {
	const opens, hoursOpen = 10, 10
	fmt.Fprintln(w, s.header)
	for day := first; day <= last; day++ {
		r := row{Rand: rand.New(rand.NewPCG(uint64(day), 1)), date: dayAt(day).Format(time.DateOnly)}
		for i := range s.perDay {
			r.number, r.second, r.correction = (day+4000)*s.perDay+i, 3600*opens+3600*hoursOpen*i/s.perDay, 0
			if corrected && day == -3 && i%100 == 1 {
				r.correction = 1
			}
			fmt.Fprintln(w, s.row(r))
		}
	}
}

// perDay returns how many rows a day make a share of the rows in a year.
func (b *bench) perDay(share float64) int { return int(math.Ceil(float64(b.rows) * share / 365)) }

// wide has almost one row for each day, kiosk and flavor, and only dates.
func (b *bench) wide() shape {
	return shape{"wide", "sales", "kiosk,flavor,scoops,date", b.perDay(1), func(r row) string {
		return fmt.Sprintf("%s,%s,%d,%s", r.name("kiosk", 500), r.name("flavor", 100), 1+r.IntN(20)+r.correction, r.date)
	}}
}

// tills has times, receipts and money.
func tills(name string, perDay, kiosks, flavors int) shape {
	return shape{name, "sales", "date,time,receipt,kiosk,flavor,scoops,revenue", perDay, func(r row) string {
		scoops := 1 + r.IntN(4) + r.correction
		cents := scoops * (180 + 10*r.IntN(12))
		// Numbers that rose by one on each row would be a running number, and no receipt.
		return fmt.Sprintf("%s,%02d:%02d:%02d,R%d,%s,%s,%d,%d.%02d", r.date, r.second/3600, r.second/60%60, r.second%60, 3*r.number,
			r.name("kiosk", kiosks), r.name("flavor", flavors), scoops, cents/100, cents%100)
	}}
}

func (b *bench) wideTills() shape { return tills("tills", b.perDay(1), 500, 100) }

func (b *bench) diary() shape {
	return shape{"diary", "diary", "runner,type,distance,duration,date", b.perDay(1), func(r row) string {
		metres := 500 + r.IntN(42_000)
		distance := strconv.Itoa(metres)
		if r.IntN(20) == 0 {
			distance = ""
		}
		return fmt.Sprintf("%s,%s,%s,%d,%s", r.name("runner", 2000), r.name("type", 8), distance, metres*(240+r.IntN(200))/1000, r.date)
	}}
}

const pageCount = 10_000

func (b *bench) visits() shape {
	return shape{"visits", "visits", "visit_id,page_code,date", b.perDay(1), func(r row) string {
		return fmt.Sprintf("v%d,%s,%s", r.number, r.name("/page", pageCount), r.date)
	}}
}

// pages returns a file of titles. Each has one to ten words, some far commoner than others.
func (b *bench) pages() string {
	return b.export(shape{"pages", "pages", "page_code,title", pageCount, func(r row) string {
		title := make([]string, 1+r.IntN(10))
		for i := range title {
			title[i] = r.name("w", 1+r.IntN(300))
		}
		return word("/page", r.number%pageCount) + "," + strings.Join(title, " ")
	}}, 0, 0, false)
}

// writeTrack writes an hour's run due north, with a point each second.
func writeTrack(w io.Writer, start time.Time) {
	fmt.Fprintln(w, `<?xml version="1.0"?><gpx version="1.1" creator="tally-bench" xmlns="http://www.topografix.com/GPX/1/1"><trk><type>running</type><trkseg>`)
	for second := range 3601 {
		fmt.Fprintf(w, `<trkpt lat="%.6f" lon="13.4"><ele>34</ele><time>%s</time></trkpt>`+"\n",
			52+0.000025*float64(second), start.Add(time.Duration(second)*time.Second).Format(time.RFC3339))
	}
	fmt.Fprintln(w, "</trkseg></trk></gpx>")
}
