package columns

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/problem"
)

// This file names the columns that seem to hold a field, but that are not sure enough to be taken unasked.

// Placeholder stands in a proposal for a name that only the user knows.
const Placeholder = "NAME"

// maxGuessed is the most columns that a table may have for a guess to be made, since a guess compares every column with
// every other. No real export is wider.
const maxGuessed = maxListed

// Guess returns the unread column that most likely holds a field which has none, by the field's Guesses.
// Its Columns are nil if there is no such column.
func (t *Table) Guess(field string) Choice {
	origin := t.Origin(field)
	if origin.Flagged || origin.IsGiven() || origin.IsGivenUp || len(t.Header)-t.View.Parts > maxGuessed {
		return Choice{}
	}
	return t.Best(t.req.field(field).Guesses)
}

// draft returns a copy of a table whose origins can be tried out.
func (t *Table) draft() *Table {
	draft := *t
	draft.Origins = slices.Clone(t.Origins)
	return &draft
}

// propose returns the flags that would give a table the fields which it lacks, or nil if some have no likely origin.
func propose(t *Table, missing []string) (flags []problem.Flag) {
	draft := t.draft()
	if find := t.req.shape.Across; find != nil && t.AcrossField == "" {
		if across := find(t, missing); across != nil {
			flags = append(flags, draft.takeAcross(across))
			isGiven := func(name string) bool { return name == across.Amount || name == across.Headers }
			missing = slices.DeleteFunc(slices.Clone(missing), isGiven)
		}
	}
	// The amount is guessed first, since it is the easiest to tell and helps to tell the names. A Shape lists it after
	// them.
	for _, name := range slices.Backward(missing) {
		f := t.req.field(name)
		if t.req.spec(f) != "" {
			return nil
		}
		if guess := draft.Guess(name); guess.Columns != nil {
			draft.Origin(name).Take(guess)
			flags = append(flags, t.mapFlag(name, guess.Columns[0]))
			continue
		}
		if f.Constant == nil {
			return nil
		}
		constant := f.Constant(draft)
		if constant == "" {
			return nil
		}
		draft.Origin(name).Constant = []byte(constant)
		flags = append(flags, problem.Flag{Name: "set", Value: name + "=" + constant})
	}
	slices.Reverse(flags)
	return flags
}

// mapFlag returns the flag that gives a field a column, by its header if that will do.
func (t *Table) mapFlag(field string, column int) problem.Flag {
	return problem.Flag{Name: "map", Value: field + "=" + t.FlagName(column)}
}

// LeftOut looks for the optional fields that have no column, although an unread one seems to hold them. It returns the
// flags that would take them all, and a warning if any of them MustNotBeLost.
func (t *Table) LeftOut() (flags []problem.Flag, warnings []problem.Problem) {
	draft := t.draft()
	var causes []string
	for _, f := range t.req.shape.Fields {
		guess := draft.Guess(f.Name)
		if guess.Columns == nil {
			continue
		}
		draft.Origin(f.Name).Take(guess)
		column := guess.Columns[0]
		flags = append(flags, t.mapFlag(f.Name, column))
		if f.MustNotBeLost {
			causes = append(causes, fmt.Sprintf("no %s is read, although %s seems to hold it", f.Name, t.Label(column)))
		}
	}
	if causes == nil {
		return flags, nil
	}
	var without []problem.Flag
	for _, flag := range flags {
		field, _, _ := strings.Cut(flag.Value, "=")
		if t.req.field(field).MustNotBeLost {
			without = append(without, problem.Flag{Name: "set", Value: field + "="})
		}
	}
	remedies := []problem.Remedy{
		problem.ChoiceOfFlags("if so", flags),
		{Before: "if not, say so with", Flags: without},
	}
	return flags, []problem.Problem{{Line: t.lineAbove, Cause: strings.Join(causes, "; "), Remedies: remedies}}
}
