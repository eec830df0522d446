package render

import (
	"bufio"
	"io"
)

// Dashboard is one self-contained page. It shows its parts in the order of these fields.
type Dashboard struct {
	Title string
	Notes []string
	// Alerts are what the reader must know before trusting the rest.
	Alerts    []string
	Freshness Freshness
	Totals    []Total
	Trends    []Trend
	Rankings  []*Table
}

// State is how far data can be trusted to be recent.
type State string

// The states. Unsure claims nothing either way.
const (
	Fresh  State = "fresh"
	Unsure State = "unsure"
	Stale  State = "stale"
)

// Freshness says how recent the data is.
type Freshness struct {
	Headline string
	State    State
	Logs     []Fact
	Warnings []string
	// Loaded says when the data was last loaded.
	Loaded string
}

// Fact is a line about something that has a name.
type Fact struct{ Name, Text string }

// Total is one large figure.
type Total struct {
	// Scope says which days it counts.
	Title, Scope string
	// Amount is empty if there is no data, which is not the same as 0.
	Amount, Unit string
	// Change is empty if nothing is compared. Direction is its sign.
	Change    string
	Direction int
	Notes     []string
}

// Write writes the page.
func (d *Dashboard) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	plots := make([]plot, len(d.Trends))
	for i, trend := range d.Trends {
		plots[i] = newPlot(trend)
	}
	// Each step is skipped once one has failed.
	var err error
	part := func(name string, data any) {
		if err == nil {
			err = templates().ExecuteTemplate(out, name, data)
		}
	}
	part("open", pageTop{d.Title, d.Notes, true})
	part("summary", d)
	part("trends", plots)
	part("rankings", d.Rankings)
	for _, ranking := range d.Rankings {
		if err == nil {
			err = Format{write: writeSection}.Write(out, ranking, Terminal{})
		}
	}
	part("end rankings", nil)
	part("close", nil)
	if err != nil {
		return err
	}
	return out.Flush()
}
