package dashboard

import (
	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// addSalesRankings ranks kiosks and flavors by revenue if nearly every row has it, and otherwise by scoops.
func addSalesRankings(r *rankings) error {
	sums := r.history.sumOfPeriod()
	ranksByRevenue := nearlyAllHaveRevenue(sums)
	if err := addKiosks(r, ranksByRevenue); err != nil {
		return err
	}
	if !ranksByRevenue {
		if err := r.readAndAdd(store.TopFlavors, scoops); err != nil {
			return err
		}
	}
	if someHaveRevenue(sums) {
		if err := r.readAndAdd("flavor-revenue", revenue); err != nil {
			return err
		}
	}
	return addBusyHours(r)
}

// addKiosks puts by each kiosk its top flavor, and a warning if it lacks days. The top of the page has those
// warnings too.
func addKiosks(r *rankings, ranksByRevenue bool) error {
	c, err := r.read("kiosks", scoops)
	if err != nil {
		return err
	}
	days, err := readKioskDays(r.database, r.history, r.selection.Now)
	if err != nil {
		return err
	}
	var kiosks []string
	annotations := map[string]*show.Annotation{}
	for _, row := range c.rows {
		kiosk := c.cell(row, "kiosk").Text
		kiosks = append(kiosks, kiosk)
		annotations[kiosk] = &show.Annotation{Warning: days.shortfall(kiosk)}
		if flavor := c.cell(row, "top_flavor").Text; flavor != "" {
			annotations[kiosk].Aside = "top: " + flavor
		}
	}
	r.page.Freshness.Warnings = append(r.page.Freshness.Warnings, days.warnings(kiosks)...)

	if ranksByRevenue {
		c, err = r.read("kiosk-revenue", revenue)
		if err != nil {
			return err
		}
	}
	c.drop("top_flavor")
	for _, row := range c.rows {
		kiosk := c.cell(row, "kiosk")
		kiosk.Annotation = annotations[kiosk.Text]
	}
	// A lone kiosk's row would only repeat the total, unless --top 1 has cut the others.
	if len(c.rows) > 1 || r.selection.Top == 1 {
		r.add(c)
	}
	return nil
}

func addBusyHours(r *rankings) error {
	// The grid has no room for a change, and must not be cut to its top cells.
	whole := r.selection
	whole.Compare = ""
	whole.Top = -1
	c, err := r.readSelected(builtIn("busy-hours"), whole)
	if err != nil {
		return err
	}
	r.part.Hours = hourGridOf(c)
	return nil
}
