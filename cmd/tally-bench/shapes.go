package main

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// shapes times awkward work at two sizes, to show how its cost grows.
func shapes(b *bench) error {
	for _, shape := range []struct {
		title string
		size  int
		make  func(b *bench, size int, db string) (entrant, error)
	}{
		{"Load sales that each name another kiosk", b.rows / 5, distinctNames},
		{"Load sales with shuffled dates", b.rows, shuffledDates},
		{"top-flavors for a week and 50 kiosks, with shuffled dates", b.rows, shuffledReport},
		{"Load 100 sales into a table of so many", b.rows, smallLoad},
		{"Load 100 sales after so many hourly loads", b.rows / 500, hourlyLoad},
		{"Merge a file into a table of so many, half of which it holds", b.rows, merge},
		{"Unload a load of so many", b.rows, unload},
		{"Check a table of so many", b.rows, check},
		{"Load visits to so many titled pages", b.rows / 50, titledPages},
		{"top-flavors for so many unknown kiosks", b.rows / 1000, unknownKiosks},
		{"Load a workbook", b.rows / 10, workbook},
	} {
		var entrants []entrant
		for _, size := range []int{max(shape.size/10, 1), max(shape.size, 2)} {
			db := fmt.Sprintf("shape-%d.db", len(entrants))
			if err := b.removing(db)(); err != nil {
				return err
			}
			e, err := shape.make(b, size, db)
			if err != nil {
				return err
			}
			e.name, e.apart = strconv.Itoa(size), true
			entrants = append(entrants, e)
		}
		if err := b.race(shape.title, min(b.runs, 3), entrants...); err != nil {
			return err
		}
	}
	return nil
}

func distinctNames(b *bench, size int, db string) (entrant, error) {
	file, err := b.log("distinct", salesHeader, size, func(random *rand.Rand, i int, day string) string {
		return word("kiosk", i) + "," + pick(random, flavors) + ",1," + day
	})
	return b.loading("", db, file), err
}

// titledPages loads 50 visits for each page.
func titledPages(b *bench, size int, db string) (entrant, error) {
	pages, err1 := b.pages(size)
	visits, err2 := b.visits(50*size, size)
	return entrant{command: b.tallyOn(db, "load", "visits", visits), before: func() error {
		return cmp.Or(b.removing(db)(), b.prepare(b.tallyOn(db, "load", "pages", pages)))
	}}, cmp.Or(err1, err2)
}

func unknownKiosks(b *bench, size int, db string) (entrant, error) {
	args, _ := selecting("top-flavors", "--kiosk", words("stall", size))
	return entrant{command: b.tallyOn(db, args...)}, b.refill(db, b.rows/50+1)
}

func shuffledDates(b *bench, size int, db string) (entrant, error) {
	file, err := b.log("shuffled", salesHeader, size, func(random *rand.Rand, i int, _ string) string { return sale(random, i, pick(random, days)) })
	return b.loading("", db, file), err
}

func shuffledReport(b *bench, size int, db string) (entrant, error) {
	load, err := shuffledDates(b, size, db)
	return entrant{command: b.tallyOn(db, someKiosks().week().args...)}, cmp.Or(err, b.prepare(load.command))
}

// refill makes a database that holds one load of sales.
func (b *bench) refill(db string, size int) error {
	file, err := b.sales(size)
	return cmp.Or(err, b.removing(db)(), b.prepare(b.tallyOn(db, "load", "sales", file)))
}

// hour writes the sales of one hour to a file.
func (b *bench) hour(name string, hour int) error {
	random, day := rand.New(rand.NewPCG(uint64(hour), 2)), time.Date(2026, 1, 1, hour, 0, 0, 0, time.UTC).Format(time.DateOnly)
	text := salesHeader
	for i := range 100 {
		text += sale(random, i, day) + "\n"
	}
	return os.WriteFile(b.path(name), []byte(text), 0o666)
}

// nextHour is a load of one more hour's file each time that it is run.
func (b *bench) nextHour(db string, hour int) entrant {
	return entrant{command: b.tallyOn(db, "load", "sales", "hour.csv"), before: func() error {
		hour++
		return b.hour("hour.csv", hour)
	}}
}

func smallLoad(b *bench, size int, db string) (entrant, error) {
	return b.nextHour(db, 0), b.refill(db, size)
}

func hourlyLoad(b *bench, size int, db string) (entrant, error) {
	var files []string
	err := os.MkdirAll(b.path("hours"), 0o777)
	for hour := 0; hour < size && err == nil; hour++ {
		files = append(files, fmt.Sprintf("hours/%d.csv", hour))
		err = b.hour(files[hour], hour)
	}
	for some := range slices.Chunk(files, 1000) {
		err = cmp.Or(err, b.prepare(b.tallyOn(db, append([]string{"load", "sales"}, some...)...)))
	}
	return b.nextHour(db, size), err
}

func merge(b *bench, size int, db string) (entrant, error) {
	old, err := b.sales(size)
	if err != nil {
		return entrant{}, err
	}
	file, err := b.generate(fmt.Sprintf("later-%d.csv", size), func(w io.Writer, random *rand.Rand) {
		// The same seed gives the same rows as the earlier file.
		same := seeded(old)
		fmt.Fprint(w, salesHeader)
		for i := range size + size/2 {
			if i >= size {
				fmt.Fprintln(w, sale(random, i, "2026-01-01"))
			} else if row := sale(same, i, days[i*len(days)/size]); i >= size/2 {
				fmt.Fprintln(w, row)
			}
		}
	})
	return entrant{command: b.tallyOn(db, "load", "sales", file, "--merge"), before: func() error { return b.refill(db, size) }}, err
}

func unload(b *bench, size int, db string) (entrant, error) {
	return entrant{command: b.tallyOn(db, "unload", "1"), before: func() error { return b.refill(db, size) }}, nil
}

func check(b *bench, size int, db string) (entrant, error) {
	return entrant{command: b.tallyOn(db, "check")}, b.refill(db, size)
}

// workbook writes a sheet as Excel does: shared strings, and dates as styled numbers.
func workbook(b *bench, size int, db string) (entrant, error) {
	var zipErr error
	file, err := b.generate(fmt.Sprintf("sales-%d.xlsx", size), func(w io.Writer, random *rand.Rand) {
		archive := zip.NewWriter(w)
		part := func(name, text string) io.Writer {
			w, err := archive.Create("xl/" + name)
			if zipErr = cmp.Or(zipErr, err); err != nil {
				return io.Discard
			}
			fmt.Fprint(w, text)
			return w
		}
		part("workbook.xml", `<workbook><sheets><sheet name="Sales" id="1"/></sheets></workbook>`)
		part("_rels/workbook.xml.rels", `<Relationships><Relationship Id="1" Type="worksheet" Target="sheet.xml"/>`+
			`<Relationship Type="sharedStrings" Target="strings.xml"/><Relationship Type="styles" Target="styles.xml"/></Relationships>`)
		part("styles.xml", `<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`)
		texts := slices.Concat(strings.Fields("kiosk flavor scoops date"), kiosks, flavors)
		part("strings.xml", "<sst><si><t>"+strings.Join(texts, "</t></si><si><t>")+"</t></si></sst>")
		sheet := part("sheet.xml", `<worksheet><sheetData><row><c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="s"><v>2</v></c><c t="s"><v>3</v></c></row>`)
		for i := range size {
			fmt.Fprintf(sheet, `<row r="%[1]d" spans="1:4"><c r="A%[1]d" t="s"><v>%[2]d</v></c><c r="B%[1]d" t="s"><v>%[3]d</v></c>`+
				`<c r="C%[1]d"><v>%[4]d</v></c><c r="D%[1]d" s="1"><v>%[5]d</v></c></row>`,
				i+2, 4+random.IntN(len(kiosks)), 4+len(kiosks)+random.IntN(len(flavors)), 1+random.IntN(20), 45658+i*len(days)/size)
		}
		fmt.Fprint(sheet, "</sheetData></worksheet>")
		zipErr = cmp.Or(zipErr, archive.Close())
	})
	return b.loading("", db, file), cmp.Or(err, zipErr)
}
