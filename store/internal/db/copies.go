package db

import "fmt"

// SortedCopies is for rows that are searched again and again by a column with no index, as when a report runs for each
// day. It counts what the searches read, and copies the rows to a temporary table with that index once this pays. So
// the work never grows with the rows times the searches. The transaction must not change the rows.
type SortedCopies struct {
	tx     *Tx
	copies map[Search]*sortedCopy
}

// Search names some rows, and the column that they are searched by.
type Search struct {
	// Rows is a query that gives them all.
	Rows   string
	Column string
}

type sortedCopy struct {
	// passes is how many times over the rows have been read.
	passes float64
	// table is "" until it has been made.
	table string
}

// passesPerCopy is about how many times the rows can be searched in the time that it takes to copy and sort them.
const passesPerCopy = 16

// NewSortedCopies returns SortedCopies that have counted nothing yet.
func NewSortedCopies(t *Tx) *SortedCopies {
	return &SortedCopies{tx: t, copies: map[Search]*sortedCopy{}}
}

// For counts a search that would read a share of the rows, where 1 is all. It returns the table to search instead, or
// "" if there is none yet.
func (all *SortedCopies) For(s Search, share float64) (table string, err error) {
	if all.copies[s] == nil {
		all.copies[s] = &sortedCopy{}
	}
	c := all.copies[s]
	c.passes += share
	if c.table == "" && c.passes > passesPerCopy {
		c.table, err = all.tx.copySorted(s)
	}
	return c.table, err
}

func (t *Tx) copySorted(s Search) (table string, err error) {
	objects, err := One[int](t, "SELECT count(*) FROM temp.sqlite_schema")
	if err != nil {
		return "", err
	}
	name := fmt.Sprintf("tally_sorted_%d", objects)
	return "temp." + name, t.Script([]string{
		fmt.Sprintf("CREATE TEMP TABLE %s AS SELECT * FROM (%s) ORDER BY %s", name, s.Rows, s.Column),
		fmt.Sprintf("CREATE INDEX temp.%[1]s_index ON %[1]s (%s)", name, s.Column),
	})
}
