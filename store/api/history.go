package api

// History is all that a log holds for some names.
type History struct {
	// Days are the dates that have rows, in order.
	Days []Day
	// Sums are those of Days and of the undated rows.
	Sums
}

// Day is what a log's selected rows of one date come to.
type Day struct {
	// Date is YYYY-MM-DD.
	Date string
	Sums
}

// Sums is what some of a log's rows come to.
type Sums struct {
	Rows int64
	// Amount is in scoops, metres or views. If scoops have a fraction, it is rounded down, and Thousandths has the
	// rest, from 0 to 999.
	Amount, Thousandths int64
	// Cents is the revenue of sales, and Unpriced counts those that have none.
	Cents, Unpriced int64
}

// Reported is on how many days a kiosk has sales.
type Reported struct {
	Kiosk string
	Days  int
	// Dates are those days, in order.
	Dates []string
}
