package calendar

import "time"

// Rounded is a period told as whole months, with the days to add to them and to take from them.
type Rounded struct {
	Months     Period
	More, Less []Period
}

// Round moves each end of a period to the nearer edge of its month. It reports
// false if that leaves no month, or hardly fewer odd days than the period has.
func (p Period) Round() (r Rounded, ok bool) {
	r.Months = p
	if p.Since != "" {
		switch month, _ := Unit("month").Around(p.Since); {
		case parse(p.Since).Day() > 16:
			r.Months.Since, r.More = Add(month.Until, 1), append(r.More, Period{p.Since, month.Until})
		case p.Since != month.Since:
			r.Months.Since, r.Less = month.Since, append(r.Less, Period{month.Since, Add(p.Since, -1)})
		}
	}
	if p.Until != "" {
		switch month, _ := Unit("month").Around(p.Until); {
		case parse(p.Until).Day() < 16:
			r.Months.Until, r.More = Add(month.Since, -1), append(r.More, Period{month.Since, p.Until})
		case p.Until != month.Until:
			r.Months.Until, r.Less = month.Until, append(r.Less, Period{Add(p.Until, 1), month.Until})
		}
	}
	since, until := r.Months.Bounds()
	// A date of another length has left the years 0 to 9999.
	if since > until || len(since) != len(time.DateOnly) || len(until) != len(time.DateOnly) {
		return r, false
	}
	odd := 0
	for _, days := range append(r.More, r.Less...) {
		odd += days.Days()
	}
	return r, p.Since == "" || p.Until == "" || odd+4 < p.Days()
}
