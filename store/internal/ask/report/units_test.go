package report

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/problem"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// answer returns the rows of a query that reads no table, with a space between the cells.
func answer(t *testing.T, sql string) (rows []string) {
	t.Helper()
	must(t, db.WithScratch(func(tx *db.Tx) error {
		result, err := tx.Query(sql, nil)
		must(t, err)
		for row, err := range result.Rows {
			must(t, err)
			rows = append(rows, strings.Trim(fmt.Sprint(row), "[]"))
		}
		return nil
	}))
	return rows
}

// shown returns the rows of a report's file that reads no table.
func shown(t *testing.T, file string, unit distanceUnit) []string {
	t.Helper()
	query, err := Parse("mine", file).query()
	must(t, err)
	return answer(t, unit.rounded(query))
}

func TestUnitsOfTheHeader(t *testing.T) {
	const file = `-- cents: Revenue
		-- metres: total
		-- mean-metres: mean
		-- seconds-per-km: pace
		SELECT 'x' AS name, 81790 AS revenue, 5005 AS total, 1.005 AS mean, 299.5 AS "pace"`
	for unit, want := range map[string]string{
		"":   "x 817.9 5005 1.01 5:00",
		"m":  "x 817.9 5005 1.01 5:00",
		"km": "x 817.9 5.01 0 5:00",
		"mi": "x 817.9 3.11 0 8:02",
	} {
		if got := shown(t, file, distanceUnitNamed(unit)); got[0] != want {
			t.Errorf("in %q: got %q, want %q", unit, got, want)
		}
	}
}

func TestAQuerySortsByItsOwnFigures(t *testing.T) {
	const file = "-- seconds-per-km: pace\nSELECT column1 AS pace FROM (VALUES (600), (NULL), (540)) ORDER BY pace"
	if got := strings.Join(shown(t, file, metre), ","); got != ",9:00,10:00" {
		t.Errorf("got %q", got)
	}
}

func TestUnitsNeedNamedColumns(t *testing.T) {
	err := Parse("mine", "-- cents: revenue\nSELECT * FROM (SELECT 1 AS revenue)").Check(api.Selection{})
	if !errors.Is(err, problem.ErrBadOption) || !strings.Contains(err.Error(), "a name of its own") {
		t.Errorf("got %v", err)
	}
}

// aroundAHalf returns a sum and a count. Their quotient lies half way between two multiples of step, or as little below
// that as a quotient of their size can.
func aroundAHalf(r *rand.Rand, step *big.Rat, mostSum int64) (sum, count int64) {
	half := new(big.Rat).Mul(step, big.NewRat(2*r.Int64N(2000)+1, 2))
	top, bottom := half.Num().Int64(), half.Denom().Int64()
	times := 1 + r.Int64N(mostSum/top)
	if r.IntN(2) == 0 {
		return top * times, bottom * times
	}
	// These make top * count - bottom * sum equal to 1.
	inverse := new(big.Int).ModInverse(half.Num(), half.Denom()).Int64()
	return top*times + (top*inverse-1)/bottom, bottom*times + inverse
}

// A query gives its means as floats, and they must still be rounded as the exact quotient is.
func TestMeansAreRoundedExactly(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, unit := range []distanceUnit{metre, kilometre, mile} {
		hundredth := big.NewRat(int64(unit), 100*1000)
		var pairs, want []string
		for range 2000 {
			metres, count := aroundAHalf(r, hundredth, 1e11)
			pairs = append(pairs, fmt.Sprintf("(%d, %d)", metres, count))
			rounded := big.NewRat(1000*metres, int64(unit)*count).FloatString(2)
			want = append(want, strings.TrimSuffix(strings.TrimRight(rounded, "0"), "."))
		}
		const file = "-- mean-metres: mean\nSELECT 1.0 * column1 / column2 AS mean FROM (VALUES %s)"
		for i, got := range shown(t, fmt.Sprintf(file, strings.Join(pairs, ",")), unit) {
			if got != want[i] {
				t.Fatalf("the mean of %s in %d mm is %s, want %s", pairs[i], unit, got, want[i])
			}
		}
	}
}

func TestPacesAreRoundedExactly(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, unit := range []distanceUnit{kilometre, mile} {
		secondPerUnit := big.NewRat(1000, int64(unit))
		var pairs, want []string
		for range 2000 {
			seconds, metres := aroundAHalf(r, secondPerUnit, 1e9)
			pairs = append(pairs, fmt.Sprintf("(%d, %d)", seconds, metres))
			pace := (seconds*int64(unit)/metres + 500) / 1000
			want = append(want, fmt.Sprintf("%d:%02d", pace/60, pace%60))
		}
		const file = "-- seconds-per-km: pace\nSELECT 1000.0 * column1 / column2 AS pace FROM (VALUES %s)"
		for i, got := range shown(t, fmt.Sprintf(file, strings.Join(pairs, ",")), unit) {
			if got != want[i] {
				t.Fatalf("the pace of %s in %d mm is %s, want %s", pairs[i], unit, got, want[i])
			}
		}
	}
}
