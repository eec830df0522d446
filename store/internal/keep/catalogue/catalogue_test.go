package catalogue

import (
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/spool"
	"github.com/tally/tally/store/internal/tables"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type noUpkeep struct{}

func (noUpkeep) Before(*db.Tx, bool) error { return nil }
func (noUpkeep) After(*db.Tx) error        { return nil }

// onEmptyDatabase calls test with a transaction.
func onEmptyDatabase(t *testing.T, test func(*db.Tx)) {
	database := db.NewInMemory(noUpkeep{})
	defer database.Close()
	must(t, database.Write(t.Context(), db.Create, func(tx *db.Tx) error {
		test(tx)
		return nil
	}))
}

// receive takes a file whose rows have spaces between them, and = between their fields.
func receive(t *testing.T, tx *db.Tx, table *tables.Table, file string) Incoming {
	var buffer spool.Buffer
	defer buffer.Close()
	writer := checked.NewWriter(&buffer, table.Fields)
	for line, row := range strings.Fields(file) {
		var values []checked.Value
		for text := range strings.SplitSeq(row, "=") {
			values = append(values, checked.Value{Text: []byte(text)})
		}
		must(t, writer.Add(line+1, values))
	}
	rows, err := writer.Close()
	must(t, err)
	incoming, err := Receive(tx, table, rows)
	must(t, err)
	return incoming
}

func TestWhatIsNews(t *testing.T) {
	onEmptyDatabase(t, func(tx *db.Tx) {
		receive(t, tx, tables.Pages, "/a=A /b=B")
		must(t, Apply(tx, tables.Pages, 1, nil))
		receive(t, tx, tables.Flavors, "Mint Lime")
		must(t, Apply(tx, tables.Flavors, 2, nil))
		for _, c := range []struct {
			table           *tables.Table
			file            string
			isNews, clashes bool
		}{
			{tables.Pages, "/b=B /a=A", false, false},
			{tables.Pages, "/a= /a=A /b=B /b=", false, false},
			{tables.Pages, "/a=A /a=Other /b=B", false, true},
			{tables.Pages, "/a=Other /b=B", true, false},
			{tables.Pages, "/a=A", true, false},
			{tables.Flavors, "LIME mint Mint", false, false},
			{tables.Flavors, "Lime Mint Fig", true, false},
		} {
			got := receive(t, tx, c.table, c.file)
			if got.IsNews != c.isNews || (len(got.Warnings) > 0) != c.clashes {
				t.Errorf("%s: got %+v", c.file, got)
			}
		}
	})
}

func TestWithdrawingALoadBringsBackWhatItReplaced(t *testing.T) {
	onEmptyDatabase(t, func(tx *db.Tx) {
		expect := func(want ...string) {
			t.Helper()
			got, err := db.All[string](tx, "SELECT page_code || '=' || title FROM pages ORDER BY page_code")
			must(t, err)
			if !slices.Equal(got, want) {
				t.Errorf("the pages are %q, want %q", got, want)
			}
		}
		receive(t, tx, tables.Pages, "/a=A /b=B")
		must(t, Apply(tx, tables.Pages, 1, nil))
		must(t, tx.Exec("UPDATE pages SET title = 'Edited' WHERE page_code = '/a'"))

		receive(t, tx, tables.Pages, "/a=New /c=C")
		must(t, Apply(tx, tables.Pages, 2, []int64{1}))
		expect("/a=New", "/c=C")

		must(t, Withdraw(tx, tables.Pages, 2))
		expect("/a=Edited", "/b=B")
	})
}

func TestAWarningNamesTenFlavors(t *testing.T) {
	for sold, ending := range map[string]string{
		"a b c d e f g h i j":   `"i", "j"`,
		"a b c d e f g h i j k": `"i", "j", …`,
	} {
		onEmptyDatabase(t, func(tx *db.Tx) {
			receive(t, tx, tables.Flavors, "Mint")
			must(t, Apply(tx, tables.Flavors, 1, nil))
			count, err := ListSold(tx, 2, strings.Fields("MINT "+sold))
			must(t, err)
			warnings, err := WarnUnlisted(tx, 2, count)
			must(t, err)
			if len(warnings) != 1 || !strings.HasSuffix(warnings[0].Cause, ending) {
				t.Errorf("got %v, want it to end in %s", warnings, ending)
			}
		})
	}
}

func TestTheBigramsOfManyPagesAreUpdatedInOnePass(t *testing.T) {
	for pages, want := range map[int]bool{3000: true, 3001: false} {
		if got := strings.Contains(bigramsToUpdate(make([]string, pages)), "page_code"); got != want {
			t.Errorf("for %d pages, looking up by page is %t, want %t", pages, got, want)
		}
	}
}
