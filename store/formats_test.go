package store_test

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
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

// drawHeader returns the names of five columns: two of names, an amount, a date and a note.
func drawHeader(t *rapid.T, table string) []string {
	date := pick(t, "date", "date", "Дата", "Order Date")
	if table == "sales" {
		return []string{
			pick(t, "kiosk", "kiosk", "Shop", "STORE NAME", "Магазин"),
			pick(t, "flavor", "flavor", "Item", "Товар"),
			pick(t, "scoops", "scoops", " Qty ", "Кол-во"),
			date,
			"Note",
		}
	}
	return []string{
		pick(t, "runner", "runner", "Athlete"),
		pick(t, "type", "type", "Activity_Type"),
		pick(t, "distance", "Distance (km)", "distance, km", "Дистанция, км"),
		date,
		"Note",
	}
}

// drawAmount writes metres as kilometres for a diary, and otherwise scoops in one of the usual forms.
func drawAmount(t *rapid.T, table string, n int, decimalMark string) string {
	if table == "diary" {
		return strings.TrimSuffix(fmt.Sprintf("%d%s%03d", n/1000, decimalMark, n%1000), "0")
	}
	if n >= 1000 && rapid.Bool().Draw(t, "grouped") {
		return fmt.Sprintf("%d\u00a0%03d", n/1000, n%1000)
	}
	return pick(t, "amount", strconv.Itoa(n), strconv.Itoa(n)+decimalMark+"0")
}

// drawSheet returns a log as a header and records of cells, and the rows that should be stored of it.
func drawSheet(t *rapid.T, table string) (sheet [][]string, want []string) {
	dateLayout := pick(t, "layout",
		"2006-01-02", "2006/1/2 15:04", "02.01.2006", "Jan 2, 2006, 3:04:05 PM",
		"2-Jan-06", time.RFC3339, "02/01/2006", "1/2/2006")
	decimalMark := pick(t, "decimal mark", ".", ",")
	names := rapid.SampledFrom([]string{"Парк", "Rum, raisin", `12" cone`, "a;b|c", "NA", "007", "=1+1"})
	count := rapid.IntRange(1, 12).Draw(t, "rows")
	deciding := rapid.IntRange(0, count-1).Draw(t, "deciding row")

	sheet = [][]string{drawHeader(t, table)}
	for i := range count {
		first := names.Draw(t, "first")
		second := names.Draw(t, "second")
		amount := rapid.IntRange(0, 30_000).Draw(t, "amount")
		day := rapid.IntRange(1, 31).Draw(t, "day")
		if i == deciding {
			// One record settles that the day comes before or after the month, and which the decimal mark is.
			first = "Пломбир"
			day = 25
			amount = amount/100*100 + 10
		}
		date := time.Date(2026, 3, day, 23, 30, 0, 0, time.FixedZone("", -8*3600))
		sheet = append(sheet, []string{
			pick(t, "pad", "", " ") + first,
			second + pick(t, "pad", "", "\u00a0"),
			drawAmount(t, table, amount, decimalMark),
			date.Format(dateLayout),
			pick(t, "note", "", "two\nlines"),
		})
		want = append(want, fmt.Sprintf("%s|%s|%d|%s", first, second, amount, date.Format(time.DateOnly)))
	}
	shuffleColumns(t, sheet)
	return sheet, want
}

func shuffleColumns(t *rapid.T, sheet [][]string) {
	order := rapid.Permutation([]int{0, 1, 2, 3, 4}).Draw(t, "order")
	for _, cells := range sheet {
		for i, cell := range slices.Clone(cells) {
			cells[order[i]] = cell
		}
	}
}

func saveDelimited(t *rapid.T, sheet [][]string) []byte {
	var written bytes.Buffer
	w := csv.NewWriter(&written)
	w.Comma = pick(t, "delimiter", ',', ';', '\t', '|')
	if rapid.Bool().Draw(t, "sep line") {
		fmt.Fprintf(&written, "sep=%c\n", w.Comma)
	}
	written.WriteString(pick(t, "preamble", "", "Sales, March; all shops\n\n", "# made by the till\n"))
	must(t, w.WriteAll(sheet))

	text := strings.TrimSuffix(written.String(), pick(t, "last line end", "", "\n"))
	text = strings.ReplaceAll(text, "\n", pick(t, "line end", "\n", "\r\n", "\r"))
	chosen := pick[encoding.Encoding](t, "encoding",
		unicode.UTF8,
		unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	)
	saved, err := chosen.NewEncoder().String(text)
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
	book := excelize.NewFile()
	top := rapid.IntRange(1, 3).Draw(t, "top")
	from1904 := rapid.Bool().Draw(t, "1904")
	must(t, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}))
	must(t, book.SetCellStr("Sheet1", "A1", "Read me first"))
	_, err := book.NewSheet("Data")
	must(t, err)
	for i, row := range sheet {
		for j, text := range row {
			at, _ := excelize.CoordinatesToCellName(j+2, i+top)
			must(t, setTypedCell(book, "Data", at, text))
		}
	}
	saved, err := book.WriteToBuffer()
	must(t, err)
	return saved.Bytes()
}

// setTypedCell stores a text as a number or a date if it is one. The name 007 stays text.
func setTypedCell(book *excelize.File, sheet, at, text string) error {
	if n, err := strconv.ParseFloat(text, 64); err == nil && text != "007" {
		return book.SetCellFloat(sheet, at, n, -1, 64)
	}
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return book.SetCellValue(sheet, at, day)
	}
	return book.SetCellStr(sheet, at, text)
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
		f := inMemory(t)
		table := pick(t, "table", "sales", "diary")
		sheet, want := drawSheet(t, table)
		// The first copy is stored, and each of the others is known for the same file.
		for range 6 {
			save := pick(t, "format", saveDelimited, saveDelimited, saveJSON, saveWorkbook)
			content := save(t, sheet)
			f.load(table, "", string(pick(t, "packing", content, gzipped(content))))
			equal(t, "rows", f.stored(table), strings.Join(want, " "))
		}
	})
}

func TestTruncatedGzipStoresNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	packed := string(gzipped([]byte("kiosk,flavor,scoops\n" + strings.Repeat("a,b,1\n", 50_000))))
	f.load("sales", "first", "kiosk,flavor,scoops\nc,d,1\n")
	for _, size := range []int{5, len(packed) / 2, len(packed) - 1} {
		_, err := f.try("sales", "big.gz", packed[:size], options{SkipBad: true})
		wantError(t, err, store.ErrBadInput, "gzip")
		f.expect("SELECT count(*) FROM sales", "1")
	}
	equal(t, "total", f.load("sales", "big.gz", packed).Total, 50_001)
}
