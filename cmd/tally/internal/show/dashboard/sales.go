package dashboard

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/tally/tally/cmd/tally/internal/show/render"
	"github.com/tally/tally/store"
)

// addSales ranks kiosks and flavors by revenue if nearly every row has it, and otherwise by scoops.
func addSales(b *builder, p *part, h *history) {
	kiosks, sums := b.ranking(h, "kiosks", scoops), h.selected()
	marks := b.markKiosks(h, kiosks)
	if isNearlyPriced(sums) {
		kiosks = b.ranking(h, "kiosk-revenue", revenue)
	}
	kiosks.drop(kiosks.column("top_flavor"))
	for _, row := range kiosks.rows {
		kiosk := &row[kiosks.column("kiosk")]
		kiosk.Mark = marks[kiosk.Text]
	}
	// A lone kiosk's row would only repeat the total.
	if len(kiosks.rows) > 1 || b.selection.Top == 1 {
		b.addRanking(p, kiosks)
	}
	if !isNearlyPriced(sums) {
		b.addRanking(p, b.ranking(h, store.TopFlavors, scoops))
	}
	if hasRevenue(sums) {
		b.addRanking(p, b.ranking(h, "flavor-revenue", revenue))
	}
	// The grid has room for no change, and must not be cut to its top cells.
	whole := b.selection
	whole.Compare, whole.Top = "", -1
	p.Hours = hoursOf(b.selected(h, builtIn("busy-hours"), whole))
}

// markKiosks returns what stands by each kiosk of the report kiosks: its top flavor, and whether it has sales
// on fewer of the totals' days than some other kiosk, selected or not. The top of the page names those too.
func (b *builder) markKiosks(h *history, kiosks *card) map[string]*render.Mark {
	days, before := b.daysReported(h, h.latest), map[string]int{}
	if h.before.isSet() {
		before = b.daysReported(h, h.before)
	}
	most := slices.Max(slices.AppendSeq([]int{0}, maps.Values(days)))
	outOf := " of " + render.Plural(most, "day")
	if h.latest != h.period && most == h.latest.length() {
		outOf = " of the last " + render.Plural(most, "day")
	}
	marks := map[string]*render.Mark{}
	var short []string
	for _, row := range kiosks.rows {
		kiosk := row[kiosks.column("kiosk")].Text
		marks[kiosk] = &render.Mark{}
		if flavor := row[kiosks.column("top_flavor")].Text; flavor != "" {
			marks[kiosk].Aside = "top: " + flavor
		}
		// One with no sale in the days before either has closed.
		if days[kiosk] < most && days[kiosk]+before[kiosk] > 0 {
			marks[kiosk].Warning = fmt.Sprint(days[kiosk], outOf)
			short = append(short, kiosk+" reported on "+marks[kiosk].Warning)
		}
	}
	if len(short) > 3 {
		short = []string{fmt.Sprint(len(short), " kiosks reported on fewer days than the others")}
	}
	b.page.Freshness.Warnings = append(b.page.Freshness.Warnings, short...)
	return marks
}

// daysReported returns, for every kiosk, on how many days of a range it has sales.
func (b *builder) daysReported(h *history, r dayRange) map[string]int {
	every := store.Selection{Since: r.since, Until: min(cmp.Or(r.until, h.today), h.today), All: true, Now: b.selection.Now}
	reported, err := b.reader.DaysReported(every)
	b.check(err)
	days := map[string]int{}
	for _, kiosk := range reported {
		days[kiosk.Kiosk] = kiosk.Days
	}
	return days
}
