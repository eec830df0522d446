package till

import (
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"
)

// This file knows the columns of a summary, which has a row for many sales.

var refundedItems, netWords = language.About("refunded items"), language.About("net")

// RefundedItems returns the column whose numbers are to be subtracted from the quantity, or -1.
func (p *Report) RefundedItems() int {
	quantity := p.Origin("scoops").Columns
	if len(quantity) != 1 || p.Range != "" || slices.ContainsFunc(columns.Words(p.Header[quantity[0]]), netWords.Has) {
		return -1
	}
	if named := p.Headed(refundedItems); named != nil {
		return named[0]
	}
	// Under a bare "Returned" there may as well be money, or a yes or no.
	for _, column := range p.Headed(refundedWords) {
		isNoCount := func(r *input.Record) bool {
			text := cell.Trim(r.Cell(column))
			count, isWhole := cell.Digits(text)
			sold, _ := p.Amount(r)
			return len(text) > 0 && (!isWhole || count > sold/1000) || p.isMarked(r)
		}
		isSome := func(b []byte) bool { return string(b) != "0" }
		if !strings.HasSuffix(p.Header[column], "?") && slices.ContainsFunc(p.Values(column), isSome) && !slices.ContainsFunc(p.Sample, isNoCount) {
			return column
		}
	}
	return -1
}

// HeadsTotal reports whether a header is nothing but a word for a total.
func HeadsTotal(header string) bool { return parseLabel(header).form == bare }

// SuggestAcross returns the way to load a table that seems to have a column for each flavor, or nil.
func SuggestAcross(t *columns.Table, missing []string) []problem.Remedy {
	if !slices.Contains(missing, "flavor") || t.HeaderRow == nil && !t.View.Named {
		return nil
	}
	isCount := func(b []byte) bool {
		_, err := new(cell.Numbers).ReadCount(0, b, false)
		return err == nil
	}
	isOther := func(column int) bool { return t.Header[column] == "" || HeadsTotal(t.Header[column]) }
	money := t.Headed(moneyHeaders)
	counts := t.Unread(func(column int) bool {
		return !isOther(column) && !slices.Contains(money, column) && (t.Values(column) == nil || t.Mostly(column, isCount))
	})
	// The flavors are the longest run of such columns.
	var best []int
	for start, end := 0, 1; end <= len(counts); end++ {
		if end > 1 && counts[end-1] != counts[end-2]+1 {
			start = end - 1
		}
		if run := counts[start:end]; len(run) > max(len(best), 1) && slices.ContainsFunc(run, func(column int) bool { return t.Values(column) != nil }) {
			best = run
		}
	}
	if best == nil {
		return nil
	}
	way := problem.WithFlag("if there is a column for each flavor, add", "across", t.FlagName(best[0])+".."+t.FlagName(best[len(best)-1]))
	if slices.Contains(missing, "kiosk") {
		way.Flags = append(way.Flags, problem.Flag{Name: "set", Value: "kiosk=NAME"})
	}
	return []problem.Remedy{way}
}
