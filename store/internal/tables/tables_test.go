package tables_test

import (
	"errors"
	"testing"

	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

func TestNamed(t *testing.T) {
	if table, err := tables.Named("sales"); table != tables.Sales || err != nil {
		t.Errorf("sales is %v, %v", table, err)
	}
	if _, err := tables.Named("Sales"); !errors.Is(err, problem.ErrBadOption) {
		t.Errorf("an unknown name gives %v, want a bad option", err)
	}
}

func TestOnlyFlavorsAndPagesAreCatalogues(t *testing.T) {
	for _, table := range tables.All {
		want := table == tables.Flavors || table == tables.Pages
		if got := table.IsCatalogue(); got != want {
			t.Errorf("%s: IsCatalogue is %v", table.Name, got)
		}
	}
}

func TestALogStartsWithTwoTextsAnAmountAndADate(t *testing.T) {
	for _, log := range []*tables.Table{tables.Sales, tables.Diary, tables.Visits} {
		f := log.Fields
		if !f[0].Type.IsText() || !f[1].Type.IsText() || f[2].Role != tables.HowMuch || f[3].Role != tables.When {
			t.Errorf("%s starts with %v", log.Name, f[:4])
		}
	}
}

func TestNoTwoFieldsShareARoleButDetail(t *testing.T) {
	for _, table := range tables.All {
		for i, f := range table.Fields {
			if f.Role != tables.Detail && tables.IndexOf(table.Fields, f.Role) != i {
				t.Errorf("%s.%s has the role of an earlier field", table.Name, f.Name)
			}
		}
	}
}
