package subtotals

const (
	// longestEnding is how many of a table's last records may be no rows by their place alone. A report may end in a
	// subtotal, a grand total and a few lines about itself.
	longestEnding = 6
	// A grand total may fall short of its rows by one part in roundingParts, since they may have been rounded.
	roundingParts = 1000
)

// endings finds the subtotals that end a table, and the text below them. A file may repeat its header, and so have
// several tables.
type endings struct {
	// rows adds up the plain rows below the latest header.
	rows runningSum
	// sinceRow holds the last suspects since the latest plain row.
	sinceRow []suspect
	// ofTables holds the suspects that ended each earlier table.
	ofTables [][]suspect
}

// suspect is a record that is bad or labelled.
type suspect struct {
	line int
	// mayClose is set if it is a subtotal, provided that no plain row follows.
	mayClose bool
	isProse  bool
}

func (e *endings) seeRow(amount int64) {
	e.rows.add(amount)
	e.sinceRow = e.sinceRow[:0]
}

func (e *endings) seeSuspect(s suspect) {
	if len(e.sinceRow) == longestEnding {
		e.sinceRow = e.sinceRow[1:]
	}
	e.sinceRow = append(e.sinceRow, s)
}

func (e *endings) endTable() {
	if len(e.sinceRow) > 0 && len(e.ofTables) < mostCandidates {
		e.ofTables = append(e.ofTables, e.sinceRow)
	}
	e.sinceRow = nil
	e.rows = runningSum{}
}

// isAtStart reports whether the table has had no plain row yet.
func (e *endings) isAtStart() bool { return e.rows.count == 0 }

// reachesSum reports whether an amount could be the grand total of the table so far. It may exceed the sum of the rows,
// since a report may list only its top ones.
func (e *endings) reachesSum(amount int64) bool {
	return !e.isAtStart() && amount >= e.rows.sum-e.rows.sum/roundingParts
}

// addSubtotalsTo adds the lines of the subtotals that end a table to those already found.
// It returns the lines of text that stand below either kind.
func (e *endings) addSubtotalsTo(found map[int]bool) (prose []int) {
	for _, ending := range e.ofTables {
		isBelowSubtotal := false
		for _, s := range ending {
			switch {
			case s.mayClose || found[s.line]:
				found[s.line] = true
				isBelowSubtotal = true
			case isBelowSubtotal && s.isProse:
				prose = append(prose, s.line)
			}
		}
	}
	return prose
}
