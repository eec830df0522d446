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
	amount        int64 // unknown if -1 in a diary
	date          string
}

func selects(s store.Selection, name, date string) bool {
	named := slices.ContainsFunc(s.Names, func(n string) bool { return strings.EqualFold(n, name) })
	inPeriod := date != "" && date >= s.Since && (s.Until == "" || date <= s.Until)
	return (s.Names == nil || named) && (s.Since+s.Until == "" || inPeriod)
}

// ranking puts the largest first, and equals in the order of their lower case.
func ranking(totals map[string]int64, top int) (rows []string) {
	order := func(name string) string { return strings.ReplaceAll(strings.ToLower(name), "|", "\x00") }
	names := slices.SortedFunc(maps.Keys(totals), func(a, b string) int {
		return cmp.Or(cmp.Compare(totals[b], totals[a]), cmp.Compare(order(a), order(b)))
	})
	for i, name := range names {
		if top < 0 || i < top {
			rows = append(rows, fmt.Sprintf("%d|%s|%d", i+1, name, totals[name]))
		}
	}
	return rows
}

func naiveFlavors(listed []string, sales []entry, s store.Selection) []string {
	totals, sold := map[string]int64{}, false
	for _, flavor := range listed {
		totals[flavor] = 0
	}
	for _, sale := range sales {
		if selects(s, sale.first, sale.date) {
			totals[sale.second], sold = totals[sale.second]+sale.amount, true
		}
	}
	if !sold && s.Since+s.Until != "" {
		return nil
	}
	return ranking(totals, cmp.Or(s.Top, 3))
}

func naiveRunners(diary []entry, s store.Selection) (rows []string) {
	sums, counts := map[string]int64{}, map[string]int64{}
	var sum, count int64
	for _, e := range diary {
		if e.amount > 0 && selects(s, e.second, e.date) {
			sums[e.first], counts[e.first], sum, count = sums[e.first]+e.amount, counts[e.first]+1, sum+e.amount, count+1
		}
	}
	show := func(mean *big.Rat) string { return strings.TrimSuffix(mean.FloatString(2), "0") }
	for _, runner := range slices.SortedFunc(maps.Keys(sums), func(a, b string) int { return cmp.Compare(strings.ToLower(a), strings.ToLower(b)) }) {
		if own, overall := big.NewRat(sums[runner], counts[runner]), big.NewRat(sum, count); own.Cmp(overall) > 0 {
			rows = append(rows, fmt.Sprintf("%s|%d|%d|%s|%s", runner, counts[runner], sums[runner], show(own), show(overall)))
		}
	}
	return rows
}

func naiveBigrams(titles map[string]string, visits []entry, s store.Selection) []string {
	counts := map[string]int64{}
	for _, visit := range visits {
		words := strings.Fields(strings.ToLower(titles[visit.first]))
		for i := 1; i < len(words) && visit.amount > 0 && selects(s, "", visit.date); i++ {
			if !slices.Contains(s.Ignore, words[i-1]) && !slices.Contains(s.Ignore, words[i]) {
				counts[words[i-1]+"|"+words[i]] += visit.amount
			}
		}
	}
	return ranking(counts, cmp.Or(s.Top, 1))
}

var headers = map[string]string{
	"sales": "kiosk,flavor,scoops,date", "diary": "runner,type,distance,date", "visits": "page_code,visit_id,views,date",
}

// asCSV writes entries whose texts need no quotes.
func asCSV(table string, entries []entry) string {
	var text strings.Builder
	text.WriteString(headers[table] + "\n")
	for _, e := range entries {
		fmt.Fprintf(&text, "%s,%s,%s,%s\n", e.first, e.second, e.amountIn(table), e.date)
	}
	return text.String()
}

func (e entry) amountIn(table string) string {
	if table == "diary" && e.amount < 0 {
		return "NA"
	}
	return fmt.Sprint(e.amount)
}
