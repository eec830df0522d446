package store_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/tally/tally/store"
)

// zipOfTexts returns an archive of some files, which are given as a name and then a text.
func zipOfTexts(t *testing.T, files ...string) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	for i := 0; i < len(files); i += 2 {
		w, err := archive.Create(files[i])
		must(t, err)
		_, err = w.Write([]byte(files[i+1]))
		must(t, err)
	}
	must(t, archive.Close())
	return out.String()
}

// bookOfTexts is zipOfTexts for a workbook, whose sheets are given as CSV.
func bookOfTexts(t *testing.T, sheets ...string) string {
	book := excelize.NewFile()
	for i := 0; i < len(sheets); i += 2 {
		_, err := book.NewSheet(sheets[i])
		must(t, err)
		for row, line := range strings.Split(sheets[i+1], "\n") {
			must(t, book.SetSheetRow(sheets[i], fmt.Sprint("A", row+1), new(strings.Split(line, ","))))
		}
	}
	var out strings.Builder
	must(t, book.Write(&out))
	return out.String()
}

const (
	january  = "Date,Item,Qty\n2026-01-05,Tea,2\n2026-01-06,Bun,1\n"
	february = "Date,Item,Qty\n2026-02-05,Tea,5\n"
	byKiosk  = "SELECT kiosk || ' ' || sum(scoops) FROM sales GROUP BY kiosk"
)

func TestSeveralTablesAreProposed(t *testing.T) {
	inPier := store.LoadOptions{Set: []string{"kiosk=Pier"}}
	for _, c := range []struct {
		file    string
		options store.LoadOptions
		want    string
	}{
		{zipOfTexts(t, "01.csv", january, "02.csv", february), inPier, "add --sheet '*'\n"},
		{bookOfTexts(t, "Jan", january, "Feb", february), inPier, "add --sheet '*'\n"},
		{bookOfTexts(t, "Park", january, "Pier", february), store.LoadOptions{}, "add --sheet '{kiosk}'\n"},
		{zipOfTexts(t, "in/Park.csv", january, "in/Pier.csv", january), store.LoadOptions{}, "add --sheet '{kiosk}'\n"},
		{bookOfTexts(t, "Jan", january, "Feb", february), store.LoadOptions{}, "add --set kiosk=NAME --sheet '*'\n"},
		{bookOfTexts(t, "Park", january), store.LoadOptions{}, "add --set kiosk=NAME\n"},
	} {
		_, err := inMemory(t).try("sales", "book", c.file, c.options)
		wantError(t, err, store.ErrBadInput, c.want)
	}

	_, err := inMemory(t).try("sales", "book", bookOfTexts(t, "Jan", january, "Top", "Item,Qty\nTea,2"), inPier)
	wantError(t, err, store.ErrBadInput, "one at a time")
	if refusal, _ := errors.AsType[*store.Error](err); strings.Contains(said(refusal.Problems), "*") {
		t.Error("it proposed to load a summary beside its rows")
	}
}

func TestSheetPatterns(t *testing.T) {
	book := bookOfTexts(t, "Shop Park", january, "Shop Pier", february, "Notes", "Ask,Ada", "Total", january)
	f := newFixture(t)
	first := f.loadWith("sales", "b.xlsx", book, store.LoadOptions{Sheet: "shop {kiosk}"})
	equal(t, "sheet", first.Sheet, "Shop Park")
	wantWarning(t, first, "")
	f.expect(byKiosk, "Park 3", "Pier 5")

	f = newFixture(t)
	first = f.loadWith("sales", "b.xlsx", book, store.LoadOptions{Sheet: "{kiosk}"})
	wantWarning(t, first, `no table of sales: "Notes"`)
	wantWarning(t, first, `a sum of the other sheets: "Total"`)
	f.expect(byKiosk, "Shop Park 3", "Shop Pier 5")

	f = newFixture(t)
	days := zipOfTexts(t, "x/Park/2026-03-01.csv", "Item,Qty\nTea,2\n", "x/Pier/20260302.csv", "Item,Qty\nTea,2\n")
	f.loadWith("sales", "d.zip", days, store.LoadOptions{Sheet: "{kiosk}/{date}.csv"})
	f.expect("SELECT kiosk || ' ' || date FROM sales", "Park 2026-03-01", "Pier 2026-03-02")

	_, err := f.try("sales", "b.xlsx", book, store.LoadOptions{Sheet: "Till *"})
	wantError(t, err, store.ErrBadInput, `"Shop Pier"`)
	_, err = f.try("sales", "b.xlsx", book, store.LoadOptions{Sheet: "{runner}"})
	wantError(t, err, store.ErrBadOption, "no field of sales")
	bad := bookOfTexts(t, "Gate", january, "Quay", february+"2026-02-06,Bun,some")
	_, err = f.try("sales", "c.xlsx", bad, store.LoadOptions{Sheet: "{kiosk}"})
	wantError(t, err, store.ErrBadInput, `in "Quay"`)
	f.expect("SELECT count(*) FROM sales", "2")
}

func TestSheetsLoadAgain(t *testing.T) {
	f := newFixture(t)
	path := filepath.Join(f.dir, "b.xlsx")
	update := func(sheets ...string) (added []int64, refusal error) {
		must(t, os.WriteFile(path, []byte(bookOfTexts(t, sheets...)), 0o666))
		feed := store.Feed{
			Table: "sales", Folder: f.dir, Files: []store.Source{{Name: path}},
			Options: store.LoadOptions{Source: "book", Sheet: "{kiosk}"},
		}
		must(t, f.Update(t.Context(), feed, func(loaded store.Loaded, err error) {
			added = append(added, loaded.Added)
			refusal = err
		}))
		return added, refusal
	}
	f.loadWith("sales", "b.xlsx", bookOfTexts(t, "Park", january), store.LoadOptions{
		Source: "book", Sheet: "Park", Set: []string{"kiosk=Park"},
	})
	added, err := update("Park", january, "Pier", january)
	must(t, err)
	equal(t, "with a new sheet", added, []int64{0, 2})

	added, err = update("Pier", january+"2026-01-07,Tea,4", "Park", january)
	must(t, err)
	equal(t, "with a new row", added, []int64{0, 1})

	// One sheet's question leaves the whole workbook out.
	_, err = update("Gate", "Date,Item,Qty\n2025-12-01,Tea,1", "Quay", january+"2026-01-07,Tea,4", "Park", january)
	wantError(t, err, store.ErrBadInput, `the sheet "Quay": has rows for "Quay"`)
	f.expect(byKiosk, "Park 3", "Pier 7")
	f.expectSound()
}

func TestARenamedSheetCountsOnce(t *testing.T) {
	f := newFixture(t)
	options := store.LoadOptions{Sheet: "*", Set: []string{"kiosk=Pier"}}
	f.loadWith("sales", "b.xlsx", bookOfTexts(t, "New", january), options)
	f.loadWith("sales", "b.xlsx", bookOfTexts(t, "Jan", january, "Feb", february), options)
	f.expect(byKiosk, "Pier 8")
}
