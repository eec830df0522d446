package xlsx

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/record"
)

const continuesHint = "the row only continues merged cells: unmerge them if it counts again"

// display makes the current row as its sheet shows it. It is the record.Sheet of that row's record.
type display struct {
	row      *storedRow
	merges   *mergeTracker
	formulas *formulaChecker
	shown    record.Record
}

// FilledDown implements record.Record.FilledDown.
func (d *display) FilledDown() *record.Record {
	stored := &d.row.record
	var filled *record.Record
	for column := range d.merges.width() {
		merged := d.merges.valueAt(column)
		if merged == nil || merged.column != column || len(stored.Cell(column)) > 0 {
			continue
		}
		if filled == nil {
			filled = stored.Clone()
		}
		filled.Set(column, merged.cell.text, merged.cell.kind)
	}
	return filled
}

// Indent implements record.Record.Indent.
func (d *display) Indent(column int) int { return int(d.row.cell(column).indent) }

// Shown implements record.Record.Shown.
func (d *display) Shown(layout record.Layout) (*record.Record, error) {
	stored, shown := &d.row.record, &d.shown
	shown.Reset(stored.Line)
	shown.Cells = append(shown.Cells, stored.Cells...)
	shown.Kinds = append(shown.Kinds, stored.Kinds...)
	shown.Hint = ""
	shown.Sheet = d

	if above := d.continuedRange(layout.Roles); above != nil {
		if above.firstRow <= layout.HeaderLine {
			return nil, nil
		}
		// Filling such a row could count one amount twice.
		if slices.ContainsFunc(layout.Roles, record.Role.IsAmount) {
			shown.Hint = continuesHint
			return shown, nil
		}
	}
	for column := range layout.Roles {
		if err := d.showCell(column, layout); err != nil {
			return nil, err
		}
	}
	return shown, nil
}

// continuedRange returns a range from above that reaches into a stored column, if the row has no value of its own in
// any such column. Otherwise it returns nil.
func (d *display) continuedRange(roles []record.Role) *mergedValue {
	stored := &d.row.record
	var first *mergedValue
	for column, role := range roles {
		if !role.IsStored() {
			continue
		}
		merged := d.merges.valueAt(column)
		startsHere := merged != nil && merged.firstRow == stored.Line
		if startsHere || len(stored.Cell(column)) > 0 {
			return nil
		}
		first = cmp.Or(first, merged)
	}
	return first
}

// showCell sets one cell of the shown record.
func (d *display) showCell(column int, layout record.Layout) error {
	c := d.row.cell(column)
	storedIn := column
	if len(c.text) == 0 {
		merged := d.valueToFill(column, layout)
		if merged == nil {
			return nil
		}
		c = merged.cell
		storedIn = merged.column
	}
	role := layout.Roles[column]
	if role.IsStored() && c.hasFormula {
		lacksResult, err := d.formulas.lacksResult(c, storedIn)
		if err != nil {
			return err
		}
		if lacksResult {
			c = storedCell{text: []byte(noResult), kind: record.NoValue}
			d.shown.Hint = noResultHint
		}
	}
	d.shown.Set(column, shownText(c, role), c.kind)
	return nil
}

// valueToFill returns the merged value that a blank cell takes, or nil.
func (d *display) valueToFill(column int, layout record.Layout) *mergedValue {
	merged := d.merges.valueAt(column)
	if merged == nil || merged.firstRow <= layout.HeaderLine {
		return nil
	}
	// A value under one heading is not also the next one's. It is a label, such as a subtotal's, that needed room.
	if merged.column != column && layout.Roles[merged.column] != record.Unheaded {
		return nil
	}
	return merged
}

// shownText returns a cell's text. A number's format counts only for a name and for a distance.
func shownText(c storedCell, role record.Role) []byte {
	if c.format == nil {
		return c.text
	}
	switch role {
	case record.Distance:
		return []byte(c.format.asDistance(string(c.text)))
	case record.Name:
		return []byte(c.format.asName(string(cell.Trim(c.text))))
	}
	return c.text
}
