package store_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/store"
)

// categorisedSales returns a till's file. Each sale is a time in March 2026, a flavor and a category.
func categorisedSales(sales ...string) string {
	text := "kiosk,scoops,date,flavor,category\n"
	for _, sale := range sales {
		text += "Park,1,2026-03-" + sale + "\n"
	}
	return text
}

func TestATillGivesEachFlavorItsLatestCategory(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("sales", "a", categorisedSales(
		"10 12:00,Lime,Sorbets", "10 09:00,LIME,Ice", "10 09:00,Mint,Ice", "10 13:00,Mint,", "10 14:00,Mint,None",
		"10 09:00,Water,n/a", "10 09:00,Fig,"+strings.Repeat("x", 2000)))
	f.expectCategories("Lime|Sorbets", "Mint|Ice")

	late := f.load("sales", "late", categorisedSales("01 10:00,Lime,Old", "01 10:00,Fig,Old"))
	f.expectCategories("Fig|Old", "Lime|Sorbets", "Mint|Ice")
	newer := f.load("sales", "newer", categorisedSales("11 10:00,Mint,Herbs", "11 10:00,Lime,SORBETS"))
	equal(t, "the flavors that were moved", []int64{late.Recategorised, newer.Recategorised}, []int64{0, 1})
	f.expectCategories("Fig|Old", "Lime|SORBETS", "Mint|Herbs")

	f.categorise("flavor", "sorbets", "M*")
	f.expectCategories("Fig|Old", "Lime|sorbets", "Mint|sorbets")
	must(t, f.RemoveCategoryRules(t.Context(), "flavor", "M*"))

	f.unload(newer.ID)
	f.expectCategories("Fig|Old", "Lime|Sorbets", "Mint|Ice")
	f.unload(1)
	f.expectCategories("Fig|Old", "Lime|Old")
	f.expectSound()
}

func TestWithNoDatesTheLastFileGivesTheCategory(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const summary = "kiosk,flavor,scoops,category\nPier,Lime,9,Summary\n"
	f.load("sales", "a", categorisedSales("10 12:00,Lime,Ice"))
	f.load("sales", "summary", summary)
	f.expectCategories("Lime|Summary")
	f.load("sales", "b", categorisedSales("11 12:00,Lime,Sorbets"))
	equal(t, "the load of a known file", f.load("sales", "summary", summary).ID, 0)
	f.expectCategories("Lime|Sorbets")
}

func TestAnExportThatOnlyChangesACategoryCanBeUndone(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	file := categorisedSales("10 09:00,Lime,Ice", "10 10:00,Mint,Ice", "10 11:00,Mint,Ice")
	f.load("sales", "a", file)
	equal(t, "the load of the same sales in other bytes", f.load("sales", "a", file+"\n").ID, 0)

	changed := f.load("sales", "a", strings.Replace(file, "Lime,Ice", "Lime,Sorbets", 1))
	equal(t, "its id, its changes and its moves", []int64{changed.ID, changed.Changed, changed.Recategorised},
		[]int64{2, 0, 1})
	f.expectCategories("Lime|Sorbets", "Mint|Ice")
	f.unload(changed.ID)
	f.expectCategories("Lime|Ice", "Mint|Ice")
	f.expect("SELECT count(*) FROM sales", "3")
}

func TestAGrowingFileStoresOnlyNewCategories(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	sales := list("10 09:00,Lime,Ice", "10 10:00,Mint,Ice", "10 11:00,Fig,Ice", "10 12:00,Mint,Herbs")
	for n := 2; n <= len(sales); n++ {
		f.load("sales", "a", categorisedSales(sales[:n]...))
	}
	f.expect("SELECT count(*) FROM tally_stated_categories", "4")
	f.expectCategories("Fig|Ice", "Lime|Ice", "Mint|Herbs")
	f.unload(3)
	f.expectCategories("Fig|Ice", "Lime|Ice", "Mint|Ice")
}

func TestAReplacedFileTakesItsCategoriesAlong(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	sales := list("20 09:00,Lime,Wrong", "20 10:00,Mint,Wrong", "20 11:00,Fig,Ice")
	f.load("sales", "a", categorisedSales(sales[:2]...))
	f.load("sales", "a", categorisedSales(sales...))
	mended := categorisedSales("10 09:00,Lime,Sorbets", "10 10:00,Mint,", sales[2])
	replacing := f.loadWith("sales", "a", mended, store.LoadOptions{Mode: store.Replace})
	f.expectCategories("Fig|Ice", "Lime|Sorbets")
	f.unload(replacing.ID)
	f.expectCategories("Fig|Ice", "Lime|Wrong", "Mint|Wrong")
}

func TestCategoriesChangeNoDigestOfRows(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	file := categorisedSales("10 09:00,Lime,Ice", "10 10:00,Mint,Ice")
	f.load("sales", "a", strings.Replace(file, "category", "remark", 1))
	f.expectCategories()
	equal(t, "the load of the same sales with categories", f.load("sales", "a", file).ID, 0)
	f.expectCategories("Lime|Ice", "Mint|Ice")
	f.expect("SELECT count(*), count(DISTINCT rows_digest), count(DISTINCT reading) FROM tally_versions", "2|1|1")
}

func TestAFileOfAnEarlierReleaseGivesItsCategoriesAndStaysKnown(t *testing.T) {
	t.Parallel()
	f := released(t)
	f.expectCategories()
	var station releaseFile
	for _, file := range releaseFiles {
		if file.name == "station.csv" {
			station = file
		}
	}
	want := f.query("SELECT DISTINCT flavor, 'Ice cream' FROM sales WHERE kiosk = 'Station' ORDER BY 1")
	equal(t, "the station has sales", want != nil, true)
	for range 2 {
		equal(t, "the load", f.loadGrown(station, "").ID, 0)
		f.expectCategories(want...)
	}
}

func TestWhichColumnHoldsTheCategories(t *testing.T) {
	t.Parallel()
	const header = "kiosk,flavor,scoops,"
	for name, c := range map[string]struct {
		file    string
		options store.LoadOptions
		// want is the flavors with their categories, and own what sales.category holds.
		want, own []string
	}{
		"the better header": {
			file: header + "Product group,Category\nPark,Lime,1,Cold,Ice\n", want: list("Lime|Ice"),
		},
		"another language": {file: header + "Категория\nPark,Lime,1,Ice\n", want: list("Lime|Ice")},
		"not an id":        {file: header + "Category ID\nPark,Lime,1,7\n"},
		"not the flavor's": {
			file: "kiosk,category,scoops\nPark,Ice,1\n", options: store.LoadOptions{Map: list("flavor=category")},
		},
		"one that the user's column reads too": {
			file:    header + "Category\nPark,Lime,1,Ice\n",
			options: store.LoadOptions{Map: list("category=Category")}, want: list("Lime|Ice"), own: list("Ice"),
		},
		"only the user's": {
			file:    header + "Shelf\nPark,Lime,1,Top\n",
			options: store.LoadOptions{Map: list("category=Shelf")}, want: list("Lime|Top"), own: list("Top"),
		},
		"the till's before the user's": {
			file:    header + "Shelf,Category\nPark,Lime,1,Top,Ice\n",
			options: store.LoadOptions{Map: list("category=Shelf")}, want: list("Lime|Ice"), own: list("Top"),
		},
		"filled": {
			file:    header + "Category\nPark,Lime,1,Ice\nPark,Mint,1,\n",
			options: store.LoadOptions{Fill: list("Category")}, want: list("Lime|Ice", "Mint|Ice"),
		},
		"split": {
			file:    header + "Category\nPark,Lime+Mint,1,Ice\n",
			options: store.LoadOptions{Split: "+"}, want: list("Lime|Ice", "Mint|Ice"),
		},
		"not a void sale's": {
			file: header + "Category,Status\nPark,Lime,1,Ice,paid\nPark,Lime,2,Slip,void\n", want: list("Lime|Ice"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			f.load("flavors", "", "flavor\nLime\n")
			f.edit("ALTER TABLE sales ADD category TEXT")
			f.loadWith("sales", "", c.file, c.options)
			f.expectCategories(c.want...)
			f.expect("SELECT category FROM sales WHERE category NOT NULL", c.own...)
		})
	}
}
