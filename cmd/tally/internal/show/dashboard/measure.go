package dashboard

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// withoutRevenueOneIn lets a tenth of the rows lack revenue. With more, a ranking or a comparison by it would
// mislead.
const withoutRevenueOneIn = 10

// roundingSlack is far below any figure's last digit, and above the error of a float.
const roundingSlack = 1e-9

// thousandthsInOne is for counts, which are reckoned in thousandths since scoops may have three decimals.
const thousandthsInOne = 1000

// measure is what is summed over a log's rows.
type measure struct {
	title string
	// noun follows a count. unit is that of a distance, or the currency of money if one was given.
	noun, unit string
	// perUnit is how many of the metres, cents or thousandths make one unit on the page.
	perUnit float64
	isMoney bool
}

var (
	scoops = measure{title: "Scoops", noun: "scoop", perUnit: thousandthsInOne}
	views  = measure{title: "Views", noun: "view", perUnit: thousandthsInOne}
	// distance has no unit until distanceIn gives it one.
	distance = measure{title: "Distance"}

	metresIn = map[string]float64{"m": 1, "km": 1000, "mi": 1609.344}
)

func distanceIn(unit string) measure {
	return measure{title: distance.title, unit: unit, perUnit: metresIn[unit]}
}

func revenueIn(currency string) measure {
	return measure{title: "Revenue", unit: currency, perUnit: 100, isMoney: true}
}

// sign returns the unit if it stands before an amount, as $ and € do. One with letters, such as kr or km, follows.
func (m measure) sign() string {
	if last, _ := utf8.DecodeLastRuneInString(m.unit); unicode.Is(unicode.Sc, last) {
		return m.unit
	}
	return ""
}

// unitAfter returns the unit if it follows an amount.
func (m measure) unitAfter() string { return strings.TrimPrefix(m.unit, m.sign()) }

// withSign returns an amount as a number, with any sign of a currency.
func (m measure) withSign(amount float64) string {
	if figure, isNegative := strings.CutPrefix(m.figure(amount), "-"); isNegative {
		return "-" + m.sign() + figure
	}
	return m.sign() + m.figure(amount)
}

func someHaveRevenue(s store.Sums) bool { return s.Unpriced < s.Rows }

func nearlyAllHaveRevenue(s store.Sums) bool {
	return s.Rows > 0 && s.Unpriced <= s.Rows/withoutRevenueOneIn
}

// of returns the measure's amount in cents, metres or thousandths. That is a whole number, so differences are exact.
// It is a float only so that it cannot overflow.
func (m measure) of(s store.Sums) float64 {
	switch {
	case m.isMoney:
		return float64(s.Cents)
	case m.isCount():
		return float64(s.Amount)*thousandthsInOne + float64(s.Thousandths)
	}
	return float64(s.Amount)
}

// isCount reports whether the measure is scoops or views, whose figures have no more decimals than they need.
func (m measure) isCount() bool { return m.noun != "" }

func (m measure) inUnits(amount float64) float64 { return amount / m.perUnit }

// withUnit returns a title with the unit of its figures, if they have one.
func (m measure) withUnit(title string) string {
	if m.unit == "" {
		return title
	}
	return title + ", " + m.unit
}

// figure returns an amount as a bare number.
func (m measure) figure(amount float64) string {
	if m.isCount() {
		return show.Figure(m.inUnits(amount), show.PlacesNeeded)
	}
	// As in the rankings, a half rounds up, although a float may hold it a little short.
	return show.Figure(m.inUnits(amount)+roundingSlack, 2)
}

// inWords returns an amount with its unit or, for a count, its noun.
func (m measure) inWords(amount float64) string {
	figure := m.withSign(amount)
	switch {
	case m.unitAfter() != "":
		return figure + " " + m.unit
	case m.noun == "":
		return figure
	case amount == m.perUnit:
		return figure + " " + m.noun
	}
	return figure + " " + m.noun + "s"
}

// A change is shown to a tenth of a per cent while that gives it two digits at most.
const (
	// leastPercent is the smallest change that has a figure. Below it, one could read 0.0%.
	leastPercent = 0.1
	// leastWholePercent is the smallest change that rounds to 10.0%.
	leastWholePercent = 9.95
)

// percent returns the size of a change in per cent of the earlier figure, or "" if that was not above 0.
func percent(change, earlier float64) string {
	if earlier <= 0 {
		return ""
	}
	size := 100 * math.Abs(change) / earlier
	switch {
	case size < leastPercent:
		return "<" + show.Figure(leastPercent, 1) + "%"
	case size < leastWholePercent:
		return show.Figure(size, 1) + "%"
	}
	return show.Figure(size, 0) + "%"
}
