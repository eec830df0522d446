package report

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/sqltext"
)

// This file keeps fractions of a scoop exact in SQL. SQLite holds them as floats, in which 0.1 + 0.2 is not 0.3. Their
// thousandths are whole numbers, and those add up exactly.

// withExactSums returns a user's query in which each sum of scoops adds thousandths. The built-in reports do so by
// themselves. While no sale has a fraction the query stays as it is, and so as quick.
func withExactSums(t *db.Tx, query string) (string, error) {
	exact := sqltext.ExpandSums(query, scoopsColumn.name, exactSum)
	if exact == query {
		return query, nil
	}
	hasFractions, err := totals.NewSnapshot(t).HasFractions()
	if err != nil || !hasFractions {
		return query, err
	}
	return exact, nil
}

// exactSum returns the SQL for a sum. It has the type that sum gives, so a division by it does not change. A sum of
// values that have more places, such as means, is left to SQLite.
func exactSum(sum sqltext.Sum) string {
	value := "(" + sum.Argument + ")"
	return fmt.Sprintf("iif(typeof(%[1]s) = 'real' AND NOT %[2]s, %[3]s / 1000, %[1]s)",
		sum.Of(sum.Argument), sum.Of(hasMorePlaces(value)), sum.Of(inThousandths(value)))
}

// exactDifference returns the SQL for one figure less another. That of two quantities is exact, and an integer if it is
// whole.
func exactDifference(a, b string) string {
	thousandths := "(" + inThousandths(a) + " - " + inThousandths(b) + ")"
	return fmt.Sprintf(`CASE
  WHEN typeof(%[1]s) <> 'real' OR %[2]s OR %[3]s THEN %[1]s
  WHEN %[4]s %% 1000 = 0 THEN CAST(%[4]s / 1000 AS INTEGER)
  ELSE %[4]s / 1000
END`, a+" - "+b, hasMorePlaces(a), hasMorePlaces(b), thousandths)
}

func inThousandths(value string) string { return "round(" + value + " * 1000)" }

// hasMorePlaces returns the condition that a number has more than three decimals.
func hasMorePlaces(value string) string { return value + " <> " + inThousandths(value) + " / 1000" }

// sumOfScoops matches scoops, sum(scoops) and coalesce(sum(sold.scoops), 0), without their spaces.
var sumOfScoops = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(coalesce\(|ifnull\()?(sum\()?(\w+\.)?scoops\)?(,0\))?$`)
})

// HoldsScoops reports whether a column of the report's result is a quantity: it is named scoops, or is a plain sum of
// them, or is what a comparison adds for such a figure.
func (d Definition) HoldsScoops(column string) bool {
	column = strings.ToLower(d.figureBehind(column))
	for _, expression := range append(sqltext.Aliased(d.SQL, column), column) {
		compact := strings.Join(strings.Fields(strings.ToLower(expression)), "")
		if sumOfScoops().MatchString(compact) {
			return true
		}
	}
	return false
}
