package read

import (
	"errors"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/parse"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// These tell slips in some records from a wrong reading of the file.
const (
	// fewestAlike is how many records must fail alike to make a pattern. One or two may be typing errors.
	fewestAlike = 3
	// Blank kiosks or runners are also a pattern if one record in blankRarity has one, however few that is.
	blankRarity = 10
	// A column is doubted only if one record in unreadableRarity fails there, since a long file has more slips.
	unreadableRarity = 5
)

// badCauses sorts a log's bad rows by their causes, to say what would mend them.
type badCauses struct {
	table   *columns.Table
	target  *tables.Table
	skipBad bool

	// These count the records that lack their kiosk or runner. --fill can mend only those below a good record.
	fillable, unfillable int64
	// nameless counts the records that lack only their flavor or type.
	nameless int64
	// unreadable counts, by field, the other records whose amount or date is there but cannot be read.
	unreadable []int64
	// dateOrder is the value of --date-order with which some bad date would be good.
	dateOrder string
}

func newBadCauses(table *columns.Table, target *tables.Table, skipBad bool) *badCauses {
	return &badCauses{
		table:      table,
		target:     target,
		skipBad:    skipBad,
		unreadable: make([]int64, len(target.Fields)),
	}
}

// see notes why a record did not parse. isBelowGood says whether a good one stands anywhere above it.
func (c *badCauses) see(r *record.Record, cause error, isBelowGood bool) {
	bad, isOfField := errors.AsType[*parse.FieldError](cause)
	if !isOfField || c.target.IsCatalogue() {
		return
	}
	switch {
	case errors.Is(cause, notation.ErrNotDayFirst):
		c.dateOrder = "mdy"
	case errors.Is(cause, notation.ErrNotMonthFirst):
		c.dateOrder = "dmy"
	case errors.Is(cause, cell.ErrBlank):
		c.seeBlank(r, bad.Index, isBelowGood)
	case !c.target.Fields[bad.Index].Type.IsText():
		c.unreadable[bad.Index]++
	}
}

// seeBlank notes a record that leaves the field at an index blank.
func (c *badCauses) seeBlank(r *record.Record, index int, isBelowGood bool) {
	f := &c.target.Fields[index]
	// The remedies are for names, and each names one column.
	if f.Type != tables.Name || len(c.table.Origins[index].Columns) != 1 {
		return
	}
	if f.Role == tables.What {
		c.nameless++
		return
	}
	// A record that also lacks its flavor or type is more likely to be a subtotal or a remark. Under --across, the
	// headers may give those.
	if _, what := c.field(tables.What); len(what.Text(r)) == 0 && c.table.AcrossField == "" {
		return
	}
	if isBelowGood {
		c.fillable++
	} else {
		c.unfillable++
	}
}

// field returns the name and the origin of the field that has a role.
func (c *badCauses) field(role tables.Role) (string, *columns.Origin) {
	index := tables.IndexOf(c.target.Fields, role)
	return c.target.Fields[index].Name, &c.table.Origins[index]
}

// remedies says what would mend a file, given its counts of good and bad records. The last remedy is --skip-bad. That
// is left out if many records fail alike, since the file is then more likely to be misread than wrong.
func (c *badCauses) remedies(good, bad int64) []problem.Remedy {
	records := good + bad
	forColumns := c.forUnreadable(records)
	all := slices.Concat(c.forBlanks(), c.forNameless(), forColumns, c.forDateOrder())

	allFail := good == 0 && bad >= fewestAlike
	skippingLeftNone := good == 0 && c.skipBad
	blanks := c.fillable + c.unfillable
	manyAreBlank := blanks >= fewestAlike || blanks*blankRarity >= records
	failAlike := allFail || skippingLeftNone || manyAreBlank || len(forColumns) > 0
	if !failAlike {
		return append(all, problem.WithFlag("mend them, or store the rest with", "skip-bad", ""))
	}
	if len(all) == 0 {
		const advice = "no row is good; if a field is in another column, name it with"
		return []problem.Remedy{problem.WithFlag(advice, "map", "FIELD=HEADER")}
	}
	return all
}

func (c *badCauses) forBlanks() (remedies []problem.Remedy) {
	if c.fillable+c.unfillable == 0 {
		return nil
	}
	who, origin := c.field(tables.Who)
	header := c.table.FlagName(origin.Columns[0])
	if c.fillable > 0 {
		remedies = append(remedies, problem.Choice("if a blank "+who+" means the one above", "fill", header))
	}
	if c.unfillable > 0 {
		remedies = append(remedies,
			problem.Choice("to give every row one "+who, "set", who+"=NAME"),
			problem.Choice("to keep the rows that name theirs", "where", header+"!="))
	}
	return remedies
}

func (c *badCauses) forNameless() []problem.Remedy {
	if c.nameless == 0 {
		return nil
	}
	// A column that the user mapped, such as one of modifiers, may well be blank on purpose.
	what, origin := c.field(tables.What)
	if c.nameless < fewestAlike && !origin.Flagged {
		return nil
	}
	header := c.table.FlagName(origin.Columns[0])
	return []problem.Remedy{problem.Choice("to leave out the rows with no "+what, "where", header+"!=")}
}

// forUnreadable suggests another column for each field that cannot be read in a large part of the records.
func (c *badCauses) forUnreadable(records int64) (remedies []problem.Remedy) {
	add := func(before, flag, value string) { remedies = append(remedies, problem.WithFlag(before, flag, value)) }
	for i, failures := range c.unreadable {
		if failures < fewestAlike || failures*unreadableRarity < records {
			continue
		}
		f := &c.target.Fields[i]
		add("if "+f.Name+" is in another column, name it with", "map", f.Name+"=HEADER")
		if f.Optional {
			add("or do without by", "set", f.Name+"=")
		} else if c.target == tables.Diary {
			add("if a value stands for an unknown distance, name it with", "missing", "VALUE")
		}
	}
	return remedies
}

func (c *badCauses) forDateOrder() []problem.Remedy {
	if c.dateOrder == "" {
		return nil
	}
	return []problem.Remedy{problem.Choice("if that is the order of all the dates", "date-order", c.dateOrder)}
}
