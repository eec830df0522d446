package fields

import (
	"slices"
	"testing"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/tables"
)

func TestHowToFindNamesOnlyRealFields(t *testing.T) {
	for table, byName := range howToFind {
		for name := range byName {
			all := slices.Concat(table.Fields, Unstored(table))
			if !slices.ContainsFunc(all, func(f tables.Field) bool { return f.Name == name }) {
				t.Errorf("%s has no field %s", table.Name, name)
			}
		}
	}
}

// A header in the topics of two fields would give both the same column. This also reads each topic, which panics if its
// name is misspelt.
func TestNoHeaderNamesTwoFieldsOfATable(t *testing.T) {
	for _, table := range tables.All {
		fieldOf := map[string]string{}
		for _, f := range Shape(table, nil).Fields {
			for _, header := range foldedHeaders(f) {
				if other, isTaken := fieldOf[header]; isTaken && other != f.Name {
					t.Errorf("in %s, %q heads both %s and %s", table.Name, header, other, f.Name)
				}
				fieldOf[header] = f.Name
			}
		}
	}
}

func foldedHeaders(f columns.Field) []string {
	var headers []string
	for _, list := range []language.List{f.Preferred, f.Usual, f.Weak} {
		if list == nil {
			continue
		}
		for header := range list() {
			headers = append(headers, header)
		}
	}
	return headers
}
