package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store/api"
)

// withSums returns the line about a file and, if the file has rows, one below it with their sums.
func withSums(line, table string, sums api.FileSums) []string {
	if sums == (api.FileSums{}) {
		return []string{line}
	}
	return []string{line, "  " + sumsOf(table, sums)}
}

// sumsOf says what a file's rows come to: "906 scoops (Qty), revenue 2,222.40 (Net Sales), 2026-06-01 to 2026-06-28".
func sumsOf(table string, sums api.FileSums) string {
	amount, detail := sums.Amount, sums.Detail
	var parts []string
	switch table {
	case "flavors":
		return counted(amount, "flavor")
	case "pages":
		return counted(amount, "page") + ", " + counted(detail, "title")
	case "sales":
		parts = []string{counted(amount, "scoop"), labelled(detail, "revenue", withCommas)}
	case "diary":
		parts = []string{labelled(amount, "distance", inKilometres), labelled(detail, "duration", inHours)}
	default:
		parts = []string{counted(amount, "view")}
	}
	return strings.Join(append(parts, datesOf(sums)), ", ")
}

// counted returns "906 scoops (Qty)".
func counted(sum api.FileSum, noun string) string {
	if sum.Figure == "" {
		return "too many " + noun + "s to sum"
	}
	if sum.Figure != "1" {
		noun += "s"
	}
	return withCommas(sum.Figure) + " " + noun + from(sum)
}

// labelled returns "revenue 2,222.40 (Net Sales)" or "no revenue". It calls spell for the figure.
func labelled(sum api.FileSum, label string, spell func(figure string) string) string {
	if sum.Figure == "" {
		return "no " + label
	}
	return label + " " + spell(sum.Figure) + from(sum)
}

func from(sum api.FileSum) string {
	if sum.From == "" {
		return ""
	}
	return " (" + sum.From + ")"
}

func withCommas(figure string) string { return show.Cell{Kind: show.Number, Text: figure}.WithCommas() }

func inKilometres(metres string) string {
	const metresPerKilometre = 1000
	m, _ := strconv.ParseInt(metres, 10, 64)
	exact := fmt.Sprintf("%d.%03d", m/metresPerKilometre, m%metresPerKilometre)
	return withCommas(strings.TrimSuffix(strings.TrimRight(exact, "0"), ".")) + " km"
}

func inHours(seconds string) string {
	const minute, hour = 60, 60 * 60
	s, _ := strconv.ParseInt(seconds, 10, 64)
	return fmt.Sprintf("%d:%02d:%02d", s/hour, s%hour/minute, s%minute)
}

func datesOf(sums api.FileSums) string {
	switch sums.First {
	case "":
		return "no dates"
	case sums.Last:
		return sums.First
	}
	return sums.First + " to " + sums.Last
}
