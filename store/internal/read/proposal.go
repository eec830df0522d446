package read

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/parse"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// This file completes the refusal of a table that lacks some columns. It reads the file with the flags that package
// columns has proposed, and adds what that reading asks for in turn. So the user is shown rows that were really read,
// and one hint has all the flags.

// proposal is a way to read a file.
type proposal struct {
	// flags give the fields their columns.
	flags []problem.Flag
	// choices settle what the file leaves open, such as a unit. Any one is enough, and the first is the likeliest.
	// If nothing is open, there is one with no flags.
	choices []problem.Remedy
}

// trial is what came of reading a file as proposed.
type trial struct {
	// rows shows the first rows. It is empty if the proposal does not read the file.
	rows string
	// next is the proposal with the further flags that the reading asked for, or nil.
	next *proposal
}

// mostTrials bounds how often a file is read for a proposal: with its needed columns, with one of several dates, with
// its optional columns, twice for a unit or an order of dates, and last for its bad rows.
const mostTrials = 6

// explain tries each proposal in turn. It returns the file's refusal with the first proposal that reads the file, or
// unchanged if none does.
func explain(
	content *io.SectionReader, target *tables.Table, options Options,
	fault *problem.Problem, proposals [][]problem.Flag,
) error {
	for _, flags := range proposals {
		var refusal *problem.Problem
		p := &proposal{flags: flags, choices: []problem.Remedy{problem.ChoiceOfFlags("", nil)}}
		for trials := 0; p != nil && trials < mostTrials; trials++ {
			t, err := p.try(content, target, options)
			if err != nil {
				return err
			}
			if t.rows != "" {
				refusal = p.addedTo(*fault, t.rows)
			}
			p = t.next
		}
		if refusal != nil {
			return refusal
		}
	}
	return fault
}

// addedTo returns a refusal that starts with the proposal, and shows the rows that it gives.
func (p *proposal) addedTo(refusal problem.Problem, rows string) *problem.Problem {
	const lead = "\nwith the flags of the first hint, the rows start so:\n"
	refusal.Shown = strings.TrimPrefix(refusal.Hint+lead+rows, "\n")
	refusal.Hint = ""
	refusal.Remedies = slices.Concat(p.remedies(), refusal.Remedies)
	return &refusal
}

// try reads a file with the flags of the proposal and of its first choice. Its error is never a fault in the file.
func (p *proposal) try(content *io.SectionReader, target *tables.Table, options Options) (trial, error) {
	var scratch Spool
	defer scratch.Close()
	proposesSheets := slices.ContainsFunc(p.flags, isSheetFlag)
	options, ok := options.with(slices.Concat(p.flags, p.choices[0].Flags))
	if !ok {
		return trial{}, nil
	}
	f, err := readContent(&scratch, content, target, options)
	if fault, isFault := errors.AsType[*problem.Problem](err); isFault {
		return trial{next: cmp.Or(p.withChoices(fault.Remedies), p.withColumn(fault.Remedies))}, nil
	}
	if err == nil && f.Sheets != nil {
		if proposesSheets && !belongTogether(f.Sheets) {
			return trial{}, nil
		}
		f = slices.MaxFunc(f.Sheets, func(a, b *File) int { return cmp.Compare(a.Count, b.Count) })
	} else if proposesSheets {
		return trial{}, err
	}
	// A few bad rows are the file's fault, and many are the proposal's.
	if err != nil || f.Count <= f.BadCount {
		return trial{}, err
	}
	var t trial
	switch {
	case f.guessed != nil:
		t.next = &proposal{flags: slices.Concat(p.flags, f.guessed), choices: p.choices}
	case f.Refused:
		t.next = p.withChoices(f.BadRemedies)
	}
	t.rows, err = showFirstRows(f.Rows)
	if f.Refused {
		t.rows += fmt.Sprintf("but it has %s, as on %s\n", problem.Plural(f.BadCount, "bad row"), f.Bad[0].Error())
	}
	return t, err
}

// withChoices returns the proposal with the remedies of a further doubt, or nil if none can be followed as it stands.
func (p *proposal) withChoices(remedies []problem.Remedy) *proposal {
	remedies = slices.DeleteFunc(slices.Clone(remedies), func(r problem.Remedy) bool { return !r.IsChoice })
	if len(remedies) == 0 {
		return nil
	}
	return &proposal{flags: p.flags, choices: parse.Combine(p.choices, remedies)}
}

// withColumn returns the proposal with the first of several columns that could hold a field, as two of dates could.
// It returns nil if the remedies are not about that.
func (p *proposal) withColumn(remedies []problem.Remedy) *proposal {
	if len(remedies) != 1 || remedies[0].Flags[0].Name != "map" {
		return nil
	}
	return &proposal{flags: slices.Concat(p.flags, remedies[0].Flags), choices: p.choices}
}

// remedies returns a remedy for each of the choices. Each has the proposal's flags, and then those of its choice.
func (p *proposal) remedies() []problem.Remedy {
	var unnamed []string
	for _, flag := range p.flags {
		if field, isUnnamed := strings.CutSuffix(flag.Value, "="+columns.Placeholder); isUnnamed && flag.Name == "set" {
			unnamed = append(unnamed, "the "+field)
		}
	}
	var all []problem.Remedy
	for _, choice := range p.choices {
		condition := cmp.Or(choice.Condition, "if that is right")
		flags := slices.Concat(p.flags, choice.Flags)
		if unnamed == nil {
			all = append(all, problem.ChoiceOfFlags(condition, flags))
			continue
		}
		before := condition + ", put " + strings.Join(unnamed, " and ") + " for " + columns.Placeholder + " and add"
		all = append(all, problem.Remedy{Before: before, Flags: flags})
	}
	return all
}
