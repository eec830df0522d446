package report

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tally/tally/migrations"
	"github.com/tally/tally/store/internal/db"
)

func TestEachRelationIsAViewWithTheSameColumns(t *testing.T) {
	must(t, db.WithScratch(func(tx *db.Tx) error {
		must(t, tx.Exec(migrations.Schema))
		for _, r := range relations {
			inView, err := tx.Columns("SELECT * FROM " + r.name)
			must(t, err)
			var fromTotals []string
			for _, c := range r.columns {
				fromTotals = append(fromTotals, c.name)
			}
			if r.shape == sumsOfLog && !slices.Equal(fromTotals, inView) {
				t.Errorf("%s has the columns %q, but its view has %q", r.name, fromTotals, inView)
			}
			if r.madeFrom.name != "" && strings.Count(migrations.Find(r.name).SQL, r.madeFrom.name) != 1 {
				t.Errorf("%s does not name %s just once", r.name, r.madeFrom.name)
			}
		}
		return nil
	}))
}

func TestEachSelectedViewIsARelation(t *testing.T) {
	for _, o := range migrations.Objects() {
		if o.IsRelation() && relationsIn("SELECT * FROM "+o.Name) == nil {
			t.Errorf("no flag narrows %s", o.Name)
		}
	}
}

func TestOnlyTheColumnsThatAQueryReadsAreSummed(t *testing.T) {
	for query, want := range map[string]string{
		"SELECT * FROM selected_sales":                   "kiosk flavor scoops cents",
		"SELECT flavor, sum(scoops) FROM selected_sales": "flavor scoops",
		"SELECT count(*) FROM selected_sales":            "scoops",
		"SELECT count(*) FROM selected_diary":            "workouts",
		"SELECT sum(cents) FROM selected_hours":          "hour cents",

		"SELECT runner, (SELECT sum(distance) FROM selected_club) FROM selected_runners": "distance",
	} {
		var got []string
		for _, c := range relationsIn(query)[0].trimmedFor(query).columns {
			got = append(got, c.name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s reads %q, want %q", query, got, want)
		}
	}
}

func TestUnderAFifthOfThePagesAreFew(t *testing.T) {
	if !areFewPages(199, 1000) || areFewPages(200, 1000) {
		t.Error("the line is not between 199 and 200 pages of 1,000")
	}
}

func TestANoteListsTwentyNames(t *testing.T) {
	for count, want := range map[int]string{
		0:  "none",
		20: strings.Repeat("x, ", 19) + "x",
		21: strings.Repeat("x, ", 19) + "x and 1 more",
	} {
		if got := shortList(slices.Repeat([]string{"x"}, count)); got != want {
			t.Errorf("%d names: got %q, want %q", count, got, want)
		}
	}
}

func TestAnyNumberOfGroupsMakeOneStatement(t *testing.T) {
	for count, nested := range map[int]int{200: 0, 201: 2, 600: 3} {
		var selects, want []string
		for i := range count {
			want = append(want, strconv.Itoa(i))
			selects = append(selects, "SELECT "+strconv.Itoa(i))
		}
		sql := unionAll(selects)
		if got := strings.Count(sql, "("); got != nested {
			t.Errorf("%d groups are in %d subqueries, want %d", count, got, nested)
		}
		if got := answer(t, sql); !slices.Equal(got, want) {
			t.Errorf("%d groups give %q", count, got)
		}
	}
}
