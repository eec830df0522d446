package dashboard

import (
	"math"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

var orders = measure{title: "Orders", noun: "order", perUnit: 1}

// orderFigures is what the report sales-summary says of some days.
type orderFigures struct {
	count, perOrder show.Cell
	// missing says how many rows have no receipt, if some have none.
	missing string
}

func readOrders(database *store.Reader, selection store.Selection, days dayRange) (orderFigures, error) {
	selection.Period, selection.Compare = "", ""
	selection.Since, selection.Until = days.since, days.until
	// The rankings give the warnings for the page's own period.
	c, report, err := (&cardReader{database: database}).read(builtIn("sales-summary"), selection)
	if err != nil || c.rows == nil {
		return orderFigures{}, err
	}
	figures := orderFigures{count: *c.cell(c.rows[0], "orders"), perOrder: *c.cell(c.rows[0], "per_order")}
	for _, note := range report.Notes {
		if note.Kind == store.NoteMissing && note.Subject == "receipt" {
			figures.missing = note.Text
		}
	}
	return figures, nil
}

func (o orderFigures) hasAverage() bool { return o.perOrder.Kind == show.Number }

func (o orderFigures) average(m measure) float64 { return math.Round(o.perOrder.Float() * m.perUnit) }

// addOrders adds the number of orders and the average order to the totals, if the sales have receipts.
func addOrders(r *rankings) error {
	h := r.history
	now, err := readOrders(r.database, r.selection, h.counted)
	if err != nil || now.count.Float() == 0 {
		return err
	}
	var then orderFigures
	if h.before.isSet() && h.whyNotCompared(orders) == "" {
		if then, err = readOrders(r.database, r.selection, h.before); err != nil {
			return err
		}
	}

	count := newTotal(h, orders, now.count.Float())
	count.Warning = now.missing
	// Receipts that only one period has would look like a change in its orders.
	if then.count.Float() > 0 && now.missing == "" && then.missing == "" {
		count.compare(h, orders, now.count.Float(), then.count.Float())
	}
	r.part.Totals = append(r.part.Totals, count)
	if !now.hasAverage() {
		return nil
	}

	m := h.revenue
	m.title = "Average order"
	average := newTotal(h, m, now.average(m))
	if then.hasAverage() && h.whyNotCompared(m) == "" {
		average.compare(h, m, now.average(m), then.average(m))
	}
	r.part.Totals = append(r.part.Totals, average)
	return nil
}
