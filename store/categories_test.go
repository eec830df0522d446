package store_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/tally/tally/store"
)

func (f *fixture) categorise(kind, category string, names ...string) {
	f.t.Helper()
	for _, name := range names {
		_, err := f.AddCategoryRules(f.t.Context(), store.CategoryRule{Kind: kind, Name: name, Category: category})
		must(f.t, err)
	}
}

func (f *fixture) alias(kind, name, target string) {
	f.t.Helper()
	_, err := f.AddRules(f.t.Context(), store.Rule{Kind: kind, Name: name, CountsAs: target})
	must(f.t, err)
}

// expectCategories checks the flavors that have a category, in the view and in a rollup.
func (f *fixture) expectCategories(want ...string) {
	f.t.Helper()
	f.expect("SELECT name, category FROM name_categories WHERE kind = 'flavor' ORDER BY name", want...)
	var got []string
	must(f.t, f.Read(f.t.Context(), func(r *store.Reader) error {
		names, err := r.Names("flavor")
		for _, name := range names {
			if name.Category != "" && name.CountsAs == "" {
				got = append(got, name.Name+"|"+name.Category)
			}
		}
		return err
	}))
	equal(f.t, "the categories of the names", got, want)
}

const fourFlavors = "kiosk,flavor,scoops\nPark,Choc,1\nPark,Chocolate,2\nPier,Lime,4\nPier,Mint,8\n"

func TestANameSharesOneCategoryWithItsAliases(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("sales", "", fourFlavors)
	f.categorise("flavor", "Dark", "Choc")
	f.categorise("flavor", "@ green", "Li*")
	f.categorise("flavor", "GREEN", "mint")
	f.expectCategories("Choc|Dark", "Lime|green", "Mint|green")

	f.alias("flavor", "Choc", "Chocolate")
	f.expectCategories("Chocolate|Dark", "Lime|green", "Mint|green")
	f.categorise("flavor", "Brown", "Chocolate")
	f.categorise("flavor", "Black", "Choc")
	f.expectCategories("Chocolate|Black", "Lime|green", "Mint|green")

	// A name's own rule beats that of an alias which is made later.
	f.alias("flavor", "Chocolate", "Mint")
	f.expectCategories("Lime|green", "Mint|green")
	must(t, f.RemoveCategoryRules(t.Context(), "flavor", "Mint"))
	f.expectCategories("Lime|green")

	// A pattern reaches a name through its alias.
	f.alias("flavor", "Lime", "Mint")
	f.expectCategories("Mint|green")
	wantError(t, f.RemoveCategoryRules(t.Context(), "flavor", "Li*", "Fig"), store.ErrBadOption, `"Fig"`)
	f.expectCategories("Mint|green")
}

func TestRepairRestoresWhatFollowsFromCategoryRules(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("sales", "", fourFlavors)
	f.categorise("flavor", "Green", "Mint")
	f.edit("DROP TABLE tally_category_matches")
	_, err := f.Repair(t.Context())
	must(t, err)
	f.expectCategories("Mint|Green")
}

func TestALoadedNameComesBeforeACategoryOrAPattern(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	f.load("sales", "", "kiosk,flavor,scoops\n@Home,Mint,1\nPark,Mint,2\n5*,Mint,4\n5 Elms,Mint,8\n")
	f.categorise("kiosk", "Home", "Park")
	for value, want := range map[string][]string{
		"@home": list("1|@Home|1|Mint"),
		"5*":    list("1|5*|4|Mint"),
		"5**":   list("1|5 Elms|8|Mint", "2|5*|4|Mint"),
	} {
		equal(t, value, f.report("kiosks", store.Selection{Kiosks: list(value)}), want)
	}
}

func TestACountedQueryHoldsNoPattern(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	f.load("sales", "", "1 1\nMint\nPark Mint 3\n1\nP*\n")
	equal(t, "top-flavors", f.report(store.TopFlavors, store.Selection{}), list("1|Mint|0"))
}

func TestRollupReachesEveryRelation(t *testing.T) {
	t.Parallel()
	needShell(t)
	f := newFixture(t).loadSmall()
	f.edit("UPDATE sales SET receipt = id")
	for _, kind := range store.Rollups() {
		f.categorise(kind, "All of them", "*")
	}
	for _, view := range f.query("SELECT name FROM sqlite_schema WHERE name GLOB 'selected_*' OR name GLOB 'clean_*'") {
		columns := f.query("SELECT name FROM pragma_table_info('" + view + "')")
		distinct := "SELECT 1"
		want := "1"
		for _, name := range columns {
			switch name {
			case "kiosk", "flavor", "runner", "type", "page_code":
				distinct += fmt.Sprintf(", (SELECT group_concat(DISTINCT %s) FROM %s)", name, view)
				want += "|All of them"
			}
		}
		must(t, f.Read(t.Context(), func(r *store.Reader) error {
			s := store.Selection{Rollup: store.Rollups()}
			report, err := r.Prepare(store.ParseReport("", distinct), s)
			must(t, err)
			rows, err := lines(r, report.Statement)
			must(t, err)
			equal(t, view, rows, list(want))
			script, err := report.Script()
			must(t, err)
			equal(t, view+" in sqlite3", f.shell(script), list(want))

			report, err = r.Prepare(store.ParseReport("", "SELECT * FROM "+view), s)
			must(t, err)
			// A statement that was changed runs over the rows.
			report.SQL += " "
			result, err := r.Query(report.Statement)
			must(t, err)
			equal(t, "the columns of "+view, result.Columns, columns)
			return nil
		}))
	}
}

// SQLite refuses a statement that opens over 1,000 tables.
func TestEveryReportRunsWithEveryRollup(t *testing.T) {
	t.Parallel()
	f := inMemory(t).loadSmall()
	s := store.Selection{Rollup: store.Rollups(), Period: "2026-03", Compare: "previous", DistanceUnit: "km"}
	for _, d := range store.Reports() {
		f.report(d.Name, s)
	}
	const own = "-- subject: flavor\n-- figure: n\n" +
		"SELECT flavor, count(*) AS n FROM clean_sales GROUP BY flavor LIMIT :top"
	s.Top = 5
	rows, _ := f.own(own, s)
	equal(t, "the category in a report on rows", column(rows[0], 0), store.OtherCategory)
}

func TestGroupsOfARollupAreItsCategories(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	f.load("pages", "", "page_code,title\n/news/a,Open day\n/news/b,Sports day\n/menu,Lunch menu\n")
	f.load("visits", "", "page_code,views\n/news/a,1\n/news/b,2\n/menu,4\n")
	f.categorise("page", "News", "/news/*")
	s := store.Selection{Rollup: list("page"), By: "page", Top: 5}
	want := list("News|1|sports|day|2", "News|2|open|day|1", "Other|1|lunch|menu|4")
	equal(t, "pairs by section", f.report(store.TopBigram, s), want)

	var got []string
	must(t, f.Read(t.Context(), func(r *store.Reader) error {
		d, _ := store.FindReport("top-pages")
		groups, err := r.Groups(d, store.Selection{Rollup: list("page")}, "page")
		for _, g := range groups {
			for _, rollup := range [][]string{g.Selection.Rollup, nil} {
				g.Selection.Rollup = rollup
				report, err := r.Prepare(d, g.Selection)
				must(t, err)
				rows, err := lines(r, report.Statement)
				must(t, err)
				got = append(got, fmt.Sprint(g.Label, rows))
			}
		}
		return err
	}))
	equal(t, "each group, rolled up and not", got, list(
		"News[1|News||3]", "News[1|/news/b|Sports day|2 2|/news/a|Open day|1]",
		"Other[1|Other||4]", "Other[1|/menu|Lunch menu|4]"))
}

func TestForgetErasesARunnersCategoryRules(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("diary", "", "runner,type,distance\nZelda Quill,Run,500\nBo,Run,300\nBob,Run,100\n")
	f.alias("runner", "Quill*", "Zelda Quill")
	f.alias("runner", "Bob", "Bo")
	f.categorise("runner", "Hares", "zelda quill", "Quill, Z.", "Zelda Quill*", "Bob", "Xavier")
	for _, name := range list("Zelda Quill", "Xavier") {
		_, err := f.ForgetRunner(t.Context(), name)
		must(t, err)
	}
	f.expect("SELECT name FROM tally_category_rules", "Bob")
	f.expect("SELECT name, category FROM name_categories", "Bo|Hares")
	if bytes.Contains(bytes.ToLower(readFile(t, f.path)), []byte("quill")) {
		t.Error("the file still holds the name")
	}
}
