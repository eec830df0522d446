package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"time"
)

// webSuite times a load of an access log, which at full size has 500,000 lines, beside GoAccess's report on it.
func webSuite(b *bench) {
	lines := b.rows / 10
	file := fmt.Sprintf("access-%d.log", lines)
	b.folder.generate(file, func(w io.Writer) { writeAccessLog(w, lines) })
	b.compare(fmt.Sprintf("Read a Combined log of %d lines", lines), b.runs,
		task{name: "goaccess", command: []string{
			"goaccess", file, "--log-format=COMBINED", "--no-progress", "--output=goaccess.json",
		}},
		task{
			name:        "tally",
			before:      fromNothing(b),
			command:     b.tallyOn(loadDatabase, "load", "visits", file),
			answer:      b.tallyOn(loadDatabase, "sql", "--format", "answer", "SELECT count(*) FROM visits"),
			rightAnswer: duckdb(fmt.Sprint("SELECT ", (lines+1)/2)),
		})
}

// writeAccessLog writes a request for a page, then one for an image, and so on, a few seconds apart.
func writeAccessLog(w io.Writer, lines int) {
	const (
		agent = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) " +
			"Chrome/%d.0.0.0 Safari/537.36"
		line         = `198.51.100.%d - - [%s] "GET %s HTTP/1.1" 200 5120 "-" "` + agent + `"` + "\n"
		secondsApart = 5
	)
	random := rand.New(rand.NewPCG(1, 1))
	for i := range lines {
		at := dayAt(-30).Add(time.Duration(i*secondsApart) * time.Second).Format("02/Jan/2006:15:04:05 -0700")
		path := nameAt("/page", random.IntN(pageCount))
		if i%2 == 1 {
			path += ".png"
		}
		fmt.Fprintf(w, line, random.IntN(256), at, path, 120+random.IntN(20))
	}
}
