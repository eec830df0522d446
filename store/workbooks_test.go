package store_test

import (
	"archive/zip"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/tally/tally/store"
)

type sheetRows = [][]any

// sheetEdit changes a workbook whose rows are on Sheet1.
type sheetEdit func(*excelize.File) error

func savedWorkbook(t *testing.T, rows sheetRows, edits ...sheetEdit) string {
	t.Helper()
	book := excelize.NewFile()
	for _, edit := range append([]sheetEdit{withSheet("Sheet1", rows)}, edits...) {
		must(t, edit(book))
	}
	saved, err := book.WriteToBuffer()
	must(t, err)
	return saved.String()
}

func withSheet(name string, rows sheetRows) sheetEdit {
	return func(book *excelize.File) error {
		if _, err := book.NewSheet(name); err != nil {
			return err
		}
		for i, row := range rows {
			start, _ := excelize.CoordinatesToCellName(1, i+1)
			if err := book.SetSheetRow(name, start, &row); err != nil {
				return err
			}
		}
		return nil
	}
}

func withHiddenSheet(name string, rows sheetRows) sheetEdit {
	return func(book *excelize.File) error {
		if err := withSheet(name, rows)(book); err != nil {
			return err
		}
		return book.SetSheetVisible(name, false)
	}
}

func withFormula(cell, formula string) sheetEdit {
	return func(book *excelize.File) error { return book.SetCellFormula("Sheet1", cell, formula) }
}

// withMerges takes ranges with spaces between them, as in "A1:A2 B1:C1".
func withMerges(ranges string) sheetEdit {
	return func(book *excelize.File) error {
		for reference := range strings.FieldsSeq(ranges) {
			from, to, _ := strings.Cut(reference, ":")
			if err := book.MergeCell("Sheet1", from, to); err != nil {
				return err
			}
		}
		return nil
	}
}

func withFormat(cell, code string) sheetEdit {
	return func(book *excelize.File) error {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
		if err != nil {
			return err
		}
		return book.SetCellStyle("Sheet1", cell, cell, style)
	}
}

func TestWorkbooksReadAsShown(t *testing.T) {
	t.Parallel()
	sales := []any{"kiosk", "flavor", "scoops"}
	diary := []any{"runner", "type", "distance"}
	mint := sheetRows{sales, {"Park", "Mint", 1}}
	lime := sheetRows{sales, {"Pier", "Lime", 2}}
	for _, c := range thinned(3, []struct {
		name, table string
		rows        sheetRows
		edits       []sheetEdit
		options     options
		want        string
	}{
		{
			name:    "a name takes its format, and a count does not",
			table:   "sales",
			rows:    sheetRows{sales, {7, "Mint", 2_500_000}, {8, "Mint", 1}},
			edits:   []sheetEdit{withFormat("A2", "000"), withFormat("C2", `0.0,,"M"`)},
			options: options{Where: list("kiosk=007")},
			want:    "007|Mint|2500000|",
		},
		{
			name:  "distances keep their value",
			table: "diary",
			rows:  sheetRows{diary, {"Ada", "Run", 5.25}, {"Ada", "Run", 7512}},
			edits: []sheetEdit{withFormat("C2", `0" km"_)`), withFormat("C3", `0.0,"km"`)},
			want:  "Ada|Run|5250| Ada|Run|7512|",
		},
		{
			name:  "a range ends where it says",
			table: "sales",
			rows: sheetRows{
				append(sales, "date"),
				{7, "Mint", 1, "2026-03-01"},
				{nil, "Lime", 2},
				{},
				{nil, "Plum", 3},
			},
			edits: []sheetEdit{withFormat("A2", "00"), withMerges("D2:D3 A2:A5")},
			want:  "07|Mint|1|2026-03-01 07|Lime|2|2026-03-01 07|Plum|3|",
		},
		{
			name:  "a merged title, header and total",
			table: "sales",
			rows: sheetRows{
				{"Product"},
				{"kiosk", nil, "flavor", "scoops"},
				{"Park", nil, "Mint", 1},
				{"Total for March", nil, nil, 1},
			},
			edits: []sheetEdit{withMerges("A1:D1 A2:B2 A3:B3 A4:C4")},
			want:  "Park|Mint|1|",
		},
		{
			name:  "names in the lower row of a header",
			table: "sales",
			rows: sheetRows{
				{"kiosk", "flavor", "March"},
				{nil, nil, "scoops", "price"},
				{"Park", "Mint", 1, 2},
			},
			edits: []sheetEdit{withMerges("A1:A2 B1:B2 C1:D1")},
			want:  "Park|Mint|1|",
		},
		{
			name:  "names in the upper row of a header",
			table: "sales",
			rows: sheetRows{
				append(sales, "price"),
				{nil, nil, nil, "net"},
				{"Park", "Mint", 1, 2},
			},
			edits: []sheetEdit{withMerges("A1:A2 B1:B2 C1:C2")},
			want:  "Park|Mint|1|",
		},
		{
			name:  "sideways only from under no heading",
			table: "diary",
			rows:  sheetRows{{nil, "runner", "type", "distance"}, {"Ada", nil, "Rest"}},
			edits: []sheetEdit{withMerges("A2:B2 C2:D2")},
			want:  "Ada|Rest||",
		},
		{
			name:  "a merged page is visited in each row",
			table: "visits",
			rows:  sheetRows{{"url", "agent"}, {"/a", "x"}, {nil, "y"}},
			edits: []sheetEdit{withMerges("A2:A3")},
			want:  "|/a|1| |/a|1|",
		},
		{
			name:  "a hidden sheet is passed over",
			table: "sales",
			rows:  mint,
			edits: []sheetEdit{withHiddenSheet("Old", lime)},
			want:  "Park|Mint|1|",
		},
		{
			name:    "a hidden sheet is named",
			table:   "sales",
			rows:    mint,
			edits:   []sheetEdit{withHiddenSheet("Old", lime)},
			options: options{Sheet: "Old"},
			want:    "Pier|Lime|2|",
		},
		{
			name:  "a hidden sheet alone has the table",
			table: "sales",
			rows:  sheetRows{{"Summary"}},
			edits: []sheetEdit{withHiddenSheet("Data", mint)},
			want:  "Park|Mint|1|",
		},
	}) {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			f := inMemory(t)
			f.loadWith(c.table, "", savedWorkbook(t, c.rows, c.edits...), c.options)
			equal(t, "rows", f.stored(c.table), c.want)
		})
	}
}

func TestWorkbookFaults(t *testing.T) {
	t.Parallel()
	header := []any{"runner", "type", "distance"}
	ada := []any{"ada", "run", "500"}
	twoSheets := savedWorkbook(t, sheetRows{header, ada}, withSheet("April", sheetRows{header, ada}))
	for want, book := range map[string]string{
		`"Sheet1" and "April"`: twoSheets,
		"damaged":              twoSheets[:len(twoSheets)/2],
		"in:2: distance":       savedWorkbook(t, sheetRows{header, {"ada", "run", time.Unix(1772323200, 0)}}),
		"no saved result":      savedWorkbook(t, sheetRows{header, ada, {"bob", "run"}}, withFormula("C3", "C2*2")),
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			_, err := inMemory(t).try("diary", "", book, options{})
			wantError(t, err, store.ErrBadInput, want)
		})
	}
	equal(t, "rows", inMemory(t).loadWith("diary", "", twoSheets, options{Sheet: "april"}).Added, 1)
}

func TestMergedSaleIsNotCountedTwice(t *testing.T) {
	t.Parallel()
	rows := sheetRows{{"kiosk", "flavor", "scoops", "note"}, {"Park", "Mint", 5, "cone"}, {nil, nil, nil, "to go"}}
	_, err := inMemory(t).try("sales", "", savedWorkbook(t, rows, withMerges("A2:A3 B2:B3 C2:C3")), options{})
	wantError(t, err, store.ErrBadInput, "in:3: kiosk: is blank")
}

func TestMergingChangesNoRecord(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	rows := sheetRows{{"kiosk", "flavor", "scoops", "order"}, {"Park", "Mint", 5, 1001}, {"Park", "Lime", 1}}
	f.load("sales", "till.xlsx", savedWorkbook(t, rows))
	grown := savedWorkbook(t, append(rows, []any{"Pier", "Fig", 2, 1002}), withMerges("D2:D3"))
	equal(t, "added", f.load("sales", "till.xlsx", grown).Added, 1)
}

func TestZeroOfAFormula(t *testing.T) {
	t.Parallel()
	save := func(otherResult int, computeOnLoad bool) string {
		rows := sheetRows{
			{"kiosk", "flavor", "scoops"},
			{"Park", "Mint", 0},
			{"Park", "Lime", otherResult},
			{"Park", "Fig", 3},
		}
		book := savedWorkbook(t, rows, func(book *excelize.File) error {
			return book.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: &computeOnLoad})
		})
		// The library cannot write a formula together with a number as its result.
		return rezipped(t, book, strings.NewReplacer(
			`<c r="C2">`, `<c r="C2"><f>D2</f>`,
			`<c r="C3">`, `<c r="C3"><f>D3</f>`,
		))
	}
	_, err := inMemory(t).try("sales", "", save(0, true), options{})
	wantError(t, err, store.ErrBadInput, `in:2: scoops: "a formula with no saved result"`)
	equal(t, "rows of a computed workbook", inMemory(t).load("sales", "", save(0, false)).Added, 3)
	equal(t, "rows of a computed column", inMemory(t).load("sales", "", save(4, true)).Added, 3)
}

// rezipped returns an archive with replacements made in every part.
func rezipped(t *testing.T, archive string, replacer *strings.Replacer) string {
	t.Helper()
	in, err := zip.NewReader(strings.NewReader(archive), int64(len(archive)))
	must(t, err)
	var saved strings.Builder
	out := zip.NewWriter(&saved)
	for _, part := range in.File {
		text, err := fs.ReadFile(in, part.Name)
		must(t, err)
		w, err := out.Create(part.Name)
		must(t, err)
		_, err = replacer.WriteString(w, string(text))
		must(t, err)
	}
	must(t, out.Close())
	return saved.String()
}
