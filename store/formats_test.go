package store_test

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/tally/tally/store"
)

func pick[T any](t *rapid.T, label string, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(t, label)
}

// drawSheet returns a log as a header and rows of cells, and as it should be stored.
func drawSheet(t *rapid.T, table string) (sheet [][]string, want []string) {
	header := map[string][]string{
		"sales": {pick(t, "kiosk", "kiosk", "Shop", "STORE NAME", "Магазин"), pick(t, "flavor", "flavor", "Item", "Товар"), pick(t, "scoops", "scoops", " Qty ", "Кол-во")},
		"diary": {pick(t, "runner", "runner", "Athlete"), pick(t, "type", "type", "Activity_Type"), pick(t, "distance", "Distance (km)", "distance, km", "Дистанция, км")},
	}[table]
	order := rapid.Permutation([]int{0, 1, 2, 3, 4}).Draw(t, "order")
	add := func(cells ...string) {
		row := make([]string, len(cells))
		for i, column := range order {
			row[column] = cells[i]
		}
		sheet = append(sheet, row)
	}
	add(append(header, pick(t, "date", "date", "Дата", "Order Date"), "Note")...)
	layout := pick(t, "layout", "2006-01-02", "2006/1/2 15:04", "02.01.2006", "Jan 2, 2006, 3:04:05 PM", "2-Jan-06", time.RFC3339, "02/01/2006", "1/2/2006")
	mark := pick(t, "mark", ".", ",")
	names := rapid.SampledFrom([]string{"Парк", "Rum, raisin", `12" cone`, "a;b|c", "NA", "007", "=1+1"})
	for i := range rapid.IntRange(1, 12).Draw(t, "rows") {
		first, second, n := names.Draw(t, "first"), names.Draw(t, "second"), rapid.IntRange(0, 30_000).Draw(t, "amount")
		day := time.Date(2026, 3, rapid.IntRange(1, 31).Draw(t, "day"), 23, 30, 0, 0, time.FixedZone("", -8*3600))
		if i == 0 {
			// One row, wherever it ends up, settles the order of dates and the decimal mark.
			first, day, n = "Пломбир", day.AddDate(0, 0, 25-day.Day()), n/100*100+10
		}
		amount := pick(t, "amount", strconv.Itoa(n), strconv.Itoa(n)+mark+"0")
		if table == "diary" {
			amount = strings.TrimSuffix(fmt.Sprintf("%d%s%03d", n/1000, mark, n%1000), "0")
		} else if n >= 1000 && rapid.Bool().Draw(t, "grouped") {
			amount = fmt.Sprintf("%d\u00a0%03d", n/1000, n%1000)
		}
		add(pick(t, "pad", "", " ")+first, second+pick(t, "pad", "", "\u00a0"), amount, day.Format(layout), pick(t, "note", "", "two\nlines"))
		want = append(want, fmt.Sprintf("%s|%s|%d|%s", first, second, n, day.Format(time.DateOnly)))
	}
	at := rapid.IntRange(0, len(want)-1).Draw(t, "deciding row")
	sheet[1], sheet[1+at], want[0], want[at] = sheet[1+at], sheet[1], want[at], want[0]
	return sheet, want
}

func saveDelimited(t *rapid.T, sheet [][]string) []byte {
	var text bytes.Buffer
	w := csv.NewWriter(&text)
	if w.Comma = pick(t, "delimiter", ',', ';', '\t', '|'); rapid.Bool().Draw(t, "sep line") {
		fmt.Fprintf(&text, "sep=%c\n", w.Comma)
	}
	text.WriteString(pick(t, "preamble", "", "Sales, March; all shops\n\n", "# made by the till\n"))
	must(t, w.WriteAll(sheet))
	lines := strings.TrimSuffix(text.String(), pick(t, "last line end", "", "\n"))
	saved, err := pick[encoding.Encoding](t, "encoding", unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	).NewEncoder().String(strings.ReplaceAll(lines, "\n", pick(t, "line end", "\n", "\r\n", "\r")))
	must(t, err)
	return []byte(saved)
}

func saveJSON(t *rapid.T, sheet [][]string) []byte {
	var objects []map[string]string
	var lines bytes.Buffer
	for _, row := range sheet[1:] {
		object := map[string]string{}
		for i, key := range sheet[0] {
			object[key] = row[i]
		}
		objects = append(objects, object)
		must(t, json.NewEncoder(&lines).Encode(object))
	}
	array, err := json.MarshalIndent(objects, "", " ")
	must(t, err)
	return pick(t, "layout", array, lines.Bytes())
}

func saveWorkbook(t *rapid.T, sheet [][]string) []byte {
	book, top := excelize.NewFile(), rapid.IntRange(1, 3).Draw(t, "top")
	from1904 := rapid.Bool().Draw(t, "1904")
	must(t, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}))
	must(t, book.SetCellStr("Sheet1", "A1", "Read me first"))
	_, err := book.NewSheet("Data")
	must(t, err)
	for i, row := range sheet {
		for j, text := range row {
			at, _ := excelize.CoordinatesToCellName(j+2, i+top)
			if n, err := strconv.ParseFloat(text, 64); err == nil && text != "007" {
				must(t, book.SetCellFloat("Data", at, n, -1, 64))
			} else if day, err := time.Parse(time.DateOnly, text); err == nil {
				must(t, book.SetCellValue("Data", at, day))
			} else {
				must(t, book.SetCellStr("Data", at, text))
			}
		}
	}
	saved, err := book.WriteToBuffer()
	must(t, err)
	return saved.Bytes()
}

func gzipped(content []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(content)
	_ = w.Close()
	return packed.Bytes()
}

func TestEveryFormatGivesTheSameTable(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		table, f := pick(t, "table", "sales", "diary"), inMemory(t)
		sheet, want := drawSheet(t, table)
		// The first copy is stored, and each of the others is known for the same file.
		for range 6 {
			content := pick(t, "format", saveDelimited, saveDelimited, saveJSON, saveWorkbook)(t, sheet)
			f.load(table, "", string(pick(t, "packing", content, gzipped(content))))
			equal(t, "rows", f.stored(table), strings.Join(want, " "))
		}
	})
}

func TestWorkbookFaults(t *testing.T) {
	t.Parallel()
	save := func(fill func(*excelize.File)) string {
		book := excelize.NewFile()
		must(t, book.SetSheetRow("Sheet1", "A1", &[]string{"runner", "type", "distance"}))
		must(t, book.SetSheetRow("Sheet1", "A2", &[]string{"ada", "run", "500"}))
		fill(book)
		saved, err := book.WriteToBuffer()
		must(t, err)
		return saved.String()
	}
	twoSheets := save(func(book *excelize.File) {
		index, _ := book.NewSheet("April")
		must(t, book.CopySheet(0, index))
	})
	for want, text := range map[string]string{
		`"Sheet1" and "April"`: twoSheets,
		"damaged":              twoSheets[:len(twoSheets)/2],
		"in:2: distance":       save(func(book *excelize.File) { must(t, book.SetCellValue("Sheet1", "C2", time.Unix(1772323200, 0))) }),
		"no saved result": save(func(book *excelize.File) {
			must(t, book.SetSheetRow("Sheet1", "A3", &[]string{"bob", "run"}))
			must(t, book.SetCellFormula("Sheet1", "C3", "C2*2"))
		}),
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			_, err := inMemory(t).try("diary", "", text, options{})
			wantError(t, err, store.ErrBadInput, want)
		})
	}
	equal(t, "rows", inMemory(t).loadWith("diary", "", twoSheets, options{Sheet: "april"}).Added, 1)
}

func TestTruncatedGzipStoresNothing(t *testing.T) {
	t.Parallel()
	f, packed := newFixture(t), string(gzipped([]byte("kiosk,flavor,scoops\n"+strings.Repeat("a,b,1\n", 50_000))))
	f.load("sales", "first", "kiosk,flavor,scoops\nc,d,1\n")
	for _, size := range []int{5, len(packed) / 2, len(packed) - 1} {
		_, err := f.try("sales", "big.gz", packed[:size], options{SkipBad: true})
		wantError(t, err, store.ErrBadInput, "gzip")
		f.expect("SELECT count(*) FROM sales", "1")
	}
	equal(t, "total", f.load("sales", "big.gz", packed).Total, 50_001)
}
