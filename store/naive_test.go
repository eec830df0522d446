package store_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/tally/tally/store"
)

// This file answers the reports in the plainest way, to check the SQL against.

// entry is a row of any log. A visit's page is its first text.
type entry struct {
	first, second string
	// amount is unknownDistance for a workout that has none.
	amount int64
	date   string
	// fraction is the thousandths of a scoop that a sale has besides its amount.
	fraction int64
}

// someFractions add up to whole scoops and to ties, and their floats do not. Half of them are none.
var someFractions = []int64{0, 0, 0, 0, 0, 0, 100, 200, 300, 700, 125, 875}

func (e entry) thousandths() int64 { return 1000*e.amount + e.fraction }

// inUnits writes some thousandths with no more decimals than they need.
func inUnits(thousandths int64) string {
	return strings.TrimSuffix(strings.TrimRight(big.NewRat(thousandths, 1000).FloatString(3), "0"), ".")
}

// thousandthsIn undoes inUnits.
func thousandthsIn(units string) int64 {
	x, _ := new(big.Rat).SetString(units)
	return x.Mul(x, big.NewRat(1000, 1)).Num().Int64()
}

const unknownDistance = -1

// amountIn returns the amount as a table shows it, or NA.
func (e entry) amountIn(table string) string {
	if table == "diary" && e.amount == unknownDistance {
		return "NA"
	}
	return inUnits(e.thousandths())
}

// cellIn returns the amount as a table's file has it. Alone in a file, 1.125 could hold thousands, so it gets zeros.
func (e entry) cellIn(table string) string {
	if e.fraction == 0 {
		return e.amountIn(table)
	}
	return e.amountIn(table) + "000"
}

func hasPeriod(s store.Selection) bool { return s.Since != "" || s.Until != "" }

// selects reports whether a selection counts a row of some date. name is the row's kiosk or type.
func selects(s store.Selection, name, date string) bool {
	isNamed := slices.ContainsFunc(s.Names, func(n string) bool { return strings.EqualFold(n, name) })
	if s.Names != nil && !isNamed {
		return false
	}
	if !hasPeriod(s) {
		return true
	}
	return date != "" && date >= s.Since && date <= cmp.Or(s.Until, date)
}

func inLowerCaseOrder(a, b string) int { return cmp.Compare(strings.ToLower(a), strings.ToLower(b)) }

// toTwoPlaces rounds a quotient, and writes it as sqlite3 does: 2.5, and not 2.50.
func toTwoPlaces(sum, count int64) string {
	return strings.TrimSuffix(big.NewRat(sum, count).FloatString(2), "0")
}

// ranking puts the largest first, and equals in the order of their lower case. The totals are in thousandths.
func ranking(totals map[string]int64, top int) (rows []string) {
	// A bar parts the two words of a bigram, and must sort before any letter.
	order := func(name string) string { return strings.ReplaceAll(name, "|", "\x00") }
	names := slices.SortedFunc(maps.Keys(totals), func(a, b string) int {
		return cmp.Or(cmp.Compare(totals[b], totals[a]), inLowerCaseOrder(order(a), order(b)))
	})
	for i, name := range names {
		if top < 0 || i < top {
			rows = append(rows, fmt.Sprintf("%d|%s|%s", i+1, name, inUnits(totals[name])))
		}
	}
	return rows
}

func naiveFlavors(listed []string, sales []entry, s store.Selection) []string {
	totals := map[string]int64{}
	for _, flavor := range listed {
		totals[flavor] = 0
	}
	hasSale := false
	for _, sale := range sales {
		if selects(s, sale.first, sale.date) {
			totals[sale.second] += sale.thousandths()
			hasSale = true
		}
	}
	if !hasSale && hasPeriod(s) {
		return nil
	}
	return ranking(totals, cmp.Or(s.Top, 3))
}

// distances sums the known distances of some workouts.
type distances struct{ metres, workouts int64 }

func (d distances) plus(metres int64) distances {
	return distances{metres: d.metres + metres, workouts: d.workouts + 1}
}

func (d distances) mean() *big.Rat { return big.NewRat(d.metres, d.workouts) }

// naiveDistances sums the selected workouts, for each runner and for the club.
func naiveDistances(diary []entry, s store.Selection) (runners map[string]distances, club distances) {
	runners = map[string]distances{}
	for _, e := range diary {
		if e.amount > 0 && selects(s, e.second, e.date) {
			runners[e.first] = runners[e.first].plus(e.amount)
			club = club.plus(e.amount)
		}
	}
	return runners, club
}

func naiveRunners(diary []entry, s store.Selection) (rows []string) {
	runners, club := naiveDistances(diary, s)
	for _, name := range slices.SortedFunc(maps.Keys(runners), inLowerCaseOrder) {
		own := runners[name]
		if own.mean().Cmp(club.mean()) > 0 {
			rows = append(rows, fmt.Sprintf("%s|%d|%d|%s|%s", name, own.workouts, own.metres,
				toTwoPlaces(own.metres, own.workouts), toTwoPlaces(club.metres, club.workouts)))
		}
	}
	return rows
}

func naiveBigrams(titles map[string]string, visits []entry, s store.Selection) []string {
	return naiveBigramsWithout(titles, visits, s, func(first, second string) bool {
		return slices.Contains(s.Ignore, first) || slices.Contains(s.Ignore, second)
	})
}

func naiveBigramsWithout(
	titles map[string]string, visits []entry, s store.Selection, isIgnored func(first, second string) bool,
) []string {
	counts := map[string]int64{}
	for _, visit := range visits {
		if visit.amount == 0 || !selects(s, "", visit.date) {
			continue
		}
		words := strings.Fields(strings.ToLower(titles[visit.first]))
		for i := 1; i < len(words); i++ {
			if !isIgnored(words[i-1], words[i]) {
				counts[words[i-1]+"|"+words[i]] += visit.thousandths()
			}
		}
	}
	return ranking(counts, cmp.Or(s.Top, 1))
}

// headers holds the header under which asCSV writes each log.
var headers = map[string]string{
	"sales":  "kiosk,flavor,scoops,date",
	"diary":  "runner,type,distance,date",
	"visits": "page_code,visit_id,views,date",
}

// asCSV writes entries whose texts need no quotes.
func asCSV(table string, entries []entry) string {
	var text strings.Builder
	text.WriteString(headers[table] + "\n")
	for _, e := range entries {
		fmt.Fprintf(&text, "%s,%s,%s,%s\n", e.first, e.second, e.cellIn(table), e.date)
	}
	return text.String()
}
