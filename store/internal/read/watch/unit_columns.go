package watch

import (
	"strings"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
)

var unitHeaders = language.About("unit headers")

// unitColumnOf returns the column that gives the unit of a field in each record, or -1. Its header joins a word for
// units to the field's name or header, as totalDistanceUnit does in Apple Health.
func unitColumnOf(table *columns.Table, field string, origin *columns.Origin) int {
	names := []string{field}
	for _, column := range origin.Columns {
		if name := language.Fold(table.Header[column]); name != "" {
			names = append(names, name)
		}
	}
	for column, header := range table.Header {
		for _, name := range names {
			before, after, hasName := strings.Cut(language.Fold(header), name)
			if hasName && unitHeaders.Has(before+after) {
				return column
			}
		}
	}
	return -1
}

// distanceUnitColumn is unitColumnOf for the distance, to which a column that is just headed Unit also belongs.
func distanceUnitColumn(table *columns.Table) int {
	if column := unitColumnOf(table, "distance", table.Origin("distance")); column >= 0 {
		return column
	}
	if plain := table.Unread(func(column int) bool { return unitHeaders.Has(table.Header[column]) }); plain != nil {
		return plain[0]
	}
	return -1
}
