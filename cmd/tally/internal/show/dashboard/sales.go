package dashboard

import (
	"slices"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// addSalesRankings ranks kiosks and flavors by revenue if nearly every row has it, and otherwise by scoops.
func addSalesRankings(r *rankings) error {
	sums := r.history.sumOfPeriod()
	ranksByRevenue := nearlyAllHaveRevenue(sums)
	if err := addOrders(r); err != nil {
		return err
	}
	if err := addKiosks(r, ranksByRevenue); err != nil {
		return err
	}
	if !ranksByRevenue {
		if err := r.readAndAdd(store.TopFlavors, scoops); err != nil {
			return err
		}
	}
	if someHaveRevenue(sums) {
		if err := r.readAndAdd("flavor-revenue", r.history.revenue); err != nil {
			return err
		}
	}
	if err := addSalesCategories(r, ranksByRevenue); err != nil {
		return err
	}
	return addBusyHours(r)
}

func addSalesCategories(r *rankings, ranksByRevenue bool) error {
	flavors, kiosks, m := store.TopFlavors, "kiosks", scoops
	if ranksByRevenue {
		flavors, kiosks, m = "flavor-revenue", "kiosk-revenue", r.history.revenue
	}
	if err := r.addCategories(flavors, m, "flavor", "Categories"); err != nil {
		return err
	}
	return r.addCategories(kiosks, m, "kiosk", "Groups of kiosks")
}

// addKiosks puts by each kiosk its top flavor, and a warning if it lacks days. The top of the page has those
// warnings too. A retired kiosk is left out.
func addKiosks(r *rankings, ranksByRevenue bool) error {
	c, err := r.read("kiosks", scoops)
	if err != nil {
		return err
	}
	days, err := readKioskDays(r.database, r.history, r.selection.Now)
	if err != nil {
		return err
	}
	if err := days.warnOf(r, c); err != nil {
		return err
	}
	areCategories := slices.Contains(r.selection.Rollup, "kiosk")
	annotations := map[string]*show.Annotation{}
	isLeftOut := map[string]bool{}
	for _, row := range c.rows {
		kiosk := c.cell(row, "kiosk").Text
		annotations[kiosk] = &show.Annotation{}
		if !areCategories {
			annotations[kiosk].Warning = days.shortfall(kiosk)
		}
		if flavor := c.cell(row, "top_flavor").Text; flavor != "" {
			annotations[kiosk].Aside = "top: " + flavor
		} else if r.selection.Kiosks == nil && !areCategories && days.isRetired(kiosk) {
			isLeftOut[kiosk] = true
		}
	}

	if ranksByRevenue {
		c, err = r.read("kiosk-revenue", r.history.revenue)
		if err != nil {
			return err
		}
	}
	c.drop("top_flavor")
	c.rows = slices.DeleteFunc(c.rows, func(row []show.Cell) bool { return isLeftOut[c.cell(row, "kiosk").Text] })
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
	if c.rows == nil {
		return nil
	}
	hasUntimed := c.notes != nil
	dates, err := tradingDates(r, whole, hasUntimed)
	r.part.Hours = hourGridOf(c, dates)
	return err
}

// tradingDates returns the dates that have a selected sale with a time.
func tradingDates(r *rankings, selection store.Selection, hasUntimed bool) (dates []string, err error) {
	if hasUntimed {
		return r.cards.database.TimedDates(selection)
	}
	for _, day := range r.history.daysIn(r.history.period) {
		dates = append(dates, day.Date)
	}
	return dates, nil
}
