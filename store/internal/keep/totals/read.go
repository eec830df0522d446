package totals

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/db"
)

// Key is what the rows of a Total share. A part that they are not summed by is zero.
type Key struct {
	Names [2]string
	// Date is a day or a month, and Weekday is 1 for Monday.
	Date          string
	Weekday, Hour int
}

// Total is what the rows with one key come to.
type Total struct {
	Key
	Sums Sums
}

// Reader sums the logs as they are in one transaction, which must not change them.
type Reader struct {
	tx     *db.Tx
	states map[string]State
}

// NewReader returns a Reader that has read nothing yet.
func NewReader(t *db.Tx) *Reader { return &Reader{t, map[string]State{}} }

// State is StateOf, read once.
func (r *Reader) State(table string) (s State, err error) {
	s, known := r.states[table]
	if !known {
		s, err = StateOf(r.tx, table)
		r.states[table] = s
	}
	return s, err
}

// Sum returns a total for each key that has rows, in no order. It is right after any edit.
func (r *Reader) Sum(q Query) ([]Total, error) {
	s, err := r.State(q.Log.Name)
	if err != nil {
		return nil, err
	}
	g, err := r.gather(q, q.plan(s))
	return slices.DeleteFunc(g.totals, func(t Total) bool { return t.Sums[Rows] == 0 }), err
}

// Touched returns the spellings in a log's first column that an edit has given to a row or taken from one. Its state must be trusted.
func (r *Reader) Touched(log *Log) (spellings []string, err error) {
	s, err := r.State(log.Name)
	if err != nil {
		return nil, err
	}
	q := Query{Log: log, By: First}
	g, err := r.gather(q, q.edits(s))
	for _, t := range g.totals {
		spellings = append(spellings, t.Names[0])
	}
	return spellings, err
}

// gatherer sums the pieces of a query. SQLite would sort them to do that, which takes twice as long.
type gatherer struct {
	Query
	totals []Total
	// places holds the place in totals of each key, as bytes. key is room for one.
	places map[string]int
	key    []byte
	// date is the last that was read, and weekday its day.
	date     string
	weekday  int
	overflow int64
}

func (r *Reader) gather(q Query, pieces []piece) (*gatherer, error) {
	g, width := &gatherer{Query: q, places: map[string]int{}}, q.width()
	for _, p := range pieces {
		var sums Sums
		err := r.tx.Scan(p.sql, nil, func(row db.Row) bool {
			total := g.totalFor(row)
			switch {
			case total == nil:
				return true
			case p.isTotal:
				for i := range width {
					sums[i] = row.Int(int32(4 + i))
				}
			default:
				q.Log.measure(&sums, number(row, 4), number(row, 5))
			}
			g.overflow |= add(total.Sums[:width], sums[:], p.sign)
			return true
		})
		if err != nil {
			return g, err
		}
	}
	if g.overflow < 0 {
		return g, errOverflow
	}
	return g, nil
}

// totalFor returns the total that a row of a piece belongs to, or nil if it lacks a part.
func (g *gatherer) totalFor(row db.Row) *Total {
	var first, second, date []byte
	var weekday, hour int
	if g.By&First != 0 {
		first = row.Bytes(0)
	}
	if g.By&Second != 0 {
		second = row.Bytes(1)
	}
	if g.By&when != 0 {
		var ok bool
		if date, weekday, hour, ok = g.momentOf(row); !ok {
			return nil
		}
	}
	g.key = binary.AppendUvarint(append(g.key[:0], byte(weekday), byte(hour), byte(len(date))), uint64(len(first)))
	g.key = append(append(append(g.key, first...), second...), date...)
	place, known := g.places[string(g.key)]
	if !known {
		place = len(g.totals)
		g.places[string(g.key)] = place
		if place == cap(g.totals) {
			// append would grow it by a quarter, and fresh memory is a third of a report's time.
			g.totals = slices.Grow(g.totals, 3*min(place, 1<<14))
		}
		g.totals = append(g.totals, Total{Key: Key{[2]string{string(first), string(second)}, string(date), weekday, hour}})
	}
	return &g.totals[place]
}

// momentOf returns those parts of a row's date and time that the query sums by.
func (g *gatherer) momentOf(row db.Row) (date []byte, weekday, hour int, ok bool) {
	day, clock, isSpan := bytes.Cut(row.Bytes(2), []byte(" "))
	if g.By&Hour != 0 {
		if !isSpan {
			clock = row.Bytes(3)
		}
		hour = hourOf(clock)
	}
	switch {
	case g.By&Weekday == 0:
	case len(day) == 1:
		weekday = int(day[0] - '0')
	default:
		if string(day) != g.date {
			g.date, g.weekday = string(day), calendar.Weekday(string(day))
		}
		weekday = g.weekday
	}
	switch {
	case g.By&Date != 0:
		date = day
	case g.By&Month != 0:
		date = day[:min(len(day), len("2006-01"))]
	}
	return date, weekday, hour, len(day) > 0 && hour != NoHour
}

// Undated counts a log's rows that have no date.
func (r *Reader) Undated(log *Log) (rows int64, err error) {
	for by, sign := range map[Parts]int64{0: 1, Month: -1} {
		sums, err := r.Sum(Query{Log: log, By: by})
		if err != nil {
			return 0, err
		}
		for _, total := range sums {
			rows += sign * total.Sums[Rows]
		}
	}
	return rows, nil
}
