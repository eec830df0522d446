package main

import (
	"bufio"
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"time"
)

// generate writes a file unless it is there, seeded by its name, and returns that name.
func (b *bench) generate(name string, fill func(w io.Writer, random *rand.Rand)) (string, error) {
	if _, err := os.Stat(b.path(name)); err == nil {
		return name, nil
	}
	file, err := os.Create(b.path(name + ".part"))
	if err != nil {
		return "", err
	}
	w := bufio.NewWriter(file)
	fill(w, seeded(name))
	if err := cmp.Or(w.Flush(), file.Close()); err != nil {
		return "", err
	}
	return name, os.Rename(file.Name(), b.path(name))
}

func seeded(name string) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(name))), 1))
}

// word returns a word of letters that differs for each n.
func word(prefix string, n int) string {
	for prefix += string(rune('a' + n%26)); n >= 26; {
		n /= 26
		prefix += string(rune('a' + n%26))
	}
	return prefix
}

func words(prefix string, count int) []string {
	list := make([]string, count)
	for i := range list {
		list[i] = word(prefix, i)
	}
	return list
}

func pick(random *rand.Rand, list []string) string { return list[random.IntN(len(list))] }

var (
	kiosks  = words("kiosk", 500)
	flavors = words("flavor", 100)
	runners = words("runner", 2000)
	types   = words("type", 8)
	days    = func() (list []string) {
		for day := time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC); day.Year() == 2025; day = day.AddDate(0, 0, 1) {
			list = append(list, day.Format(time.DateOnly))
		}
		return list
	}()
)

const (
	pageCount   = 10_000
	salesHeader = "kiosk,flavor,scoops,date\n"
)

// log writes a header and rows, dated in order over a year.
func (b *bench) log(name, header string, rows int, row func(random *rand.Rand, i int, day string) string) (string, error) {
	return b.generate(fmt.Sprintf("%s-%d.csv", name, rows), func(w io.Writer, random *rand.Rand) {
		fmt.Fprint(w, header)
		for i := range rows {
			fmt.Fprintln(w, row(random, i, days[i*len(days)/rows]))
		}
	})
}

func sale(random *rand.Rand, _ int, day string) string {
	return pick(random, kiosks) + "," + pick(random, flavors) + "," + strconv.Itoa(1+random.IntN(20)) + "," + day
}

func (b *bench) sales(rows int) (string, error) { return b.log("sales", salesHeader, rows, sale) }

func (b *bench) diary(rows int) (string, error) {
	return b.log("diary", "runner,type,distance,date\n", rows, func(random *rand.Rand, _ int, day string) string {
		distance := ""
		if random.IntN(20) > 0 {
			distance = strconv.Itoa(500 + random.IntN(42_000))
		}
		return pick(random, runners) + "," + pick(random, types) + "," + distance + "," + day
	})
}

func (b *bench) visits(rows, pages int) (string, error) {
	return b.log(fmt.Sprint("visits-to-", pages), "visit_id,page_code,date\n", rows, func(random *rand.Rand, i int, day string) string {
		return fmt.Sprintf("v%d,/%s,%s", i, word("page", random.IntN(pages)), day)
	})
}

// title has one to ten words, some far commoner than others.
func title(random *rand.Rand) string {
	list := make([]string, 1+random.IntN(10))
	for i := range list {
		list[i] = word("w", random.IntN(1+random.IntN(300)))
	}
	return strings.Join(list, " ")
}

func (b *bench) pages(count int) (string, error) {
	return b.log("pages", "page_code,title\n", count, func(random *rand.Rand, i int, _ string) string {
		return "/" + word("page", i) + "," + title(random)
	})
}
