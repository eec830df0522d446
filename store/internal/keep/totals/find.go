package totals

import (
	"fmt"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/db"
)

// This file finds the rows of a period, although no log has an index on date.

// rowSet is some of a log's rows, whatever their dates.
type rowSet struct {
	log *Log
	// rows is one of the log's relations of rows.
	rows string
	// inBlocks is set if they are as they were summed, so that the blocks know their dates.
	inBlocks bool
	// notByDay leaves out the blocks that the partial grains hold.
	notByDay bool
}

// rowSetsAt returns the rows of any place but storedTotals.
func rowSetsAt(at place, log *Log, s State) []rowSet {
	switch at {
	case beforeEdits:
		return []rowSet{{log: log, rows: log.rowsBeforeEdits()}}
	case afterEdits:
		return []rowSet{{log: log, rows: log.rowsAfterEdits(s)}}
	case wholeLog:
		return []rowSet{{log: log, rows: log.allRows()}}
	}
	summed := rowSet{log: log, rows: log.allRows(), inBlocks: true, notByDay: at == blocksNotByDay}
	if !s.Edited {
		return []rowSet{summed}
	}
	unedited, edited := summed, summed
	unedited.rows = log.uneditedRows(s)
	edited.rows = log.rowsBeforeEdits()
	return []rowSet{unedited, edited}
}

// uneditedIn returns the rows that are still as they were summed, for a search of some period.
func uneditedIn(log *Log, s State, period calendar.Period) rowSet {
	// The blocks find only rows that have a date.
	set := rowSet{log: log, rows: log.allRows(), inBlocks: period.IsSet()}
	if s.Edited {
		set.rows = log.uneditedRows(s)
	}
	return set
}

// foundRows is a FROM clause and a condition. They give rows under the name log.
type foundRows struct{ from, condition string }

// during returns the rows of a period, as the log itself has them.
func (set rowSet) during(period calendar.Period) foundRows {
	if !set.inBlocks {
		return foundRows{from: set.rows + " AS log", condition: isInPeriod(period)}
	}
	from, condition := set.log.inBlocks(set.rows, period)
	if set.notByDay {
		condition += " AND NOT blocks.by_day"
	}
	return foundRows{from: from, condition: condition}
}

// find is during, but turns to a copy in the order of dates once the same rows have been read many times over. That
// happens to edited rows, and in a log that is not in that order.
func (s *Snapshot) find(set rowSet, period calendar.Period) (foundRows, error) {
	if !period.IsSet() {
		return set.during(period), nil
	}
	read := Stretch{Share: 1}
	if set.inBlocks {
		var err error
		if read, err = s.blocksOf(set.log, period); err != nil {
			return foundRows{}, err
		}
	}
	all := set.during(calendar.Period{})
	byDate := db.Search{Rows: "SELECT log.* FROM " + all.from + " WHERE " + all.condition, Column: "date"}
	table, err := s.copies.For(byDate, read.Share)
	if table == "" {
		return set.during(period), err
	}
	return foundRows{from: table + " AS log", condition: isInPeriod(period)}, err
}

// Stretch is the part of a log that has the rows of a period.
type Stretch struct {
	// Condition is for the column id.
	Condition string
	// Share is how much of the log must be read to find them, where 1 is all.
	Share float64
}

// StretchOf returns where the rows of a period are. It is right after any edit.
func (s *Snapshot) StretchOf(log *Log, period calendar.Period) (Stretch, error) {
	state, err := s.State(log.Name)
	if err != nil || !period.IsSet() || !state.IsTrusted() || state.Edited {
		return Stretch{Condition: "true", Share: 1}, err
	}
	return s.blocksOf(log, period)
}

// blocksOf returns the Stretch of the rows as they were summed.
func (s *Snapshot) blocksOf(log *Log, period calendar.Period) (Stretch, error) {
	size, err := s.sizeOf(log)
	if err != nil {
		return Stretch{}, err
	}
	since, until := period.Bounds()
	found, err := db.One[struct{ First, Last, Rows int64 }](s.tx, `
		SELECT coalesce(min(block), 0) AS first, coalesce(max(block), -1) AS last, coalesce(sum(rows), 0) AS "rows"
		FROM main.tally_blocks
		WHERE table_name = ? AND first_date <= ? AND last_date >= ?`, log.Name, until, since)
	return Stretch{
		Condition: fmt.Sprintf("id BETWEEN %d AND %d", found.First<<blockBits, (found.Last+1)<<blockBits-1),
		// To pass over the edited rows, a statement reads all their ids.
		Share: float64(found.Rows+size.Edits) / float64(max(size.Rows, 1)),
	}, err
}

// logSize counts a log's rows as they were summed, and the edits since.
type logSize struct{ Rows, Edits int64 }

func (s *Snapshot) sizeOf(log *Log) (logSize, error) {
	if size, known := s.sizes[log]; known {
		return size, nil
	}
	size, err := db.One[logSize](s.tx, `
		SELECT coalesce(sum(rows), 0) AS "rows", (SELECT count(*) FROM (`+log.editedIDs()+`)) AS edits
		FROM main.tally_blocks
		WHERE table_name = ?`, log.Name)
	if err != nil {
		return logSize{}, err
	}
	s.sizes[log] = size
	return size, nil
}
