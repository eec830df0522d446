package load

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/options"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/reload"
)

// This file words a question about loading again, for a shop's owner.

// errQuestion is the kind of error that stops a load to ask.
var errQuestion = fmt.Errorf("%w: a question about rows that were loaded before", problem.ErrBadInput)

// ask returns the error for a plan that has a question: the two files, the counts, a row or two, and what each answer would do.
func ask(s *session, f *file, c reload.Case, plan *reload.Plan) error {
	q, log := plan.Question, s.log(f.Fields)
	renew := options.Refresh
	if f.version.Undated > 0 {
		renew = options.Replace
	}
	other, rows := describe(q.Other, f, s.firstLoad), problem.Plural(q.Rows, "row")
	var p problem.Problem
	var answers []answer
	switch q.Kind {
	case reload.InDoubt:
		p.Cause = "is this a new version of " + other + ", or more rows?"
		answers = []answer{{renew, "if it is a new version"}, {options.Merge, "if it only overlaps"}, {options.Append, "if it is another till, shift or watch"}}
	case reload.SomeVanish:
		p.Cause = fmt.Sprintf("is a new version of %s, but lacks %s of it; are they to go?", other, rows)
		answers = []answer{{renew, "if they were voided or corrected"}, {options.Merge, "if the file is only a part"}}
	case reload.MostVanish:
		p.Cause = fmt.Sprintf("lacks most of %s; is it to stand in its place?", other)
		answers = []answer{{options.Replace, "if the earlier rows were wrong"}, {options.Merge, "if the file is only a part"}}
	case reload.OlderHasMore:
		p.Cause = fmt.Sprintf("has %s that a later export lacks, %s; were they voided?", rows, other)
		answers = []answer{{renew, "if the later export is right"}, {options.Merge, "if it is only a part"}}
	case reload.MendedDate:
		p.Cause = fmt.Sprintf("lacks %s that %s had long before its first date; was a date mistyped?", rows, other)
		answers = []answer{{options.Replace, "if it has been mended"}, {options.Refresh, "if the export has only moved on"}}
	}
	for i, a := range answers {
		c.Mode, f.options.Mode = a.mode, a.mode
		if a.mode == options.Replace {
			c.Replaces, _ = replaced(s, f)
		}
		outcome, err := reload.Decide(c, history{log})
		if err != nil {
			return err
		}
		outcome.Close()
		c.Replaces = nil
		p.Ways = append(p.Ways, problem.Way{Before: a.when + ",", Flags: []problem.Flag{{Name: a.mode.Flag()}}, After: "would " + effect(outcome)})
		if i > 0 {
			continue
		}
		if p.Hint, err = evidence(log, f, q, outcome); err != nil {
			return err
		}
		// A new version that lacks most of the rows would only be asked about again.
		if outcome.Question != nil && outcome.Question.Kind == reload.MostVanish {
			p.Ways[0].Flags[0].Name = options.Replace.Flag()
		}
	}
	p.File = f.name
	return problem.Fail(errQuestion, p)
}

type answer struct {
	mode options.Mode
	when string
}

// describe names a version. A load from firstLoad on is about to be rolled back, so its id must not be shown.
func describe(v *reload.Version, f *file, firstLoad int64) string {
	name := cmp.Or(v.Path, "standard input")
	if v.HasPathOf(&f.version) {
		name = "the last file at this path"
	}
	if v.Load == 0 || v.Load >= firstLoad {
		return name
	}
	return fmt.Sprintf("%s (load %d)", name, v.Load)
}

// effect says what a plan does.
func effect(p *reload.Plan) string {
	return fmt.Sprintf("add %s, change %d and take back %d", problem.Plural(p.Added, "row"), p.Changed, p.TakenBack)
}

// evidence returns the counts of the file as a new version, and a row or two that only one side has.
func evidence(log ledger.Log, f *file, q *reload.Question, as *reload.Plan) (string, error) {
	counts := fmt.Sprintf("%d agree, %d differ, %d are new and %d would vanish", as.Known, as.Changed, as.Added, as.TakenBack)
	if q.Kind == reload.OlderHasMore {
		counts = fmt.Sprintf("%d agree, and %d are only in this file", as.Known-q.Rows, q.Rows)
	}
	lines := []string{"rows: " + counts}
	stored, given := q.Stored, q.Given
	if stored == nil && given == nil {
		stored, given = as.Vanishing, as.New
	}
	for _, r := range stored {
		texts, err := log.Show(r)
		if err != nil {
			return "", err
		}
		lines = append(lines, "stored, and not in this file: "+showRow(texts))
	}
	for _, r := range given {
		line, texts, err := f.Show(r.ID)
		if err != nil {
			return "", err
		}
		lines = append(lines, fmt.Sprintf("on line %d, and not stored: %s", line, showRow(texts)))
	}
	return strings.Join(lines, "\n"), nil
}

func showRow(texts []string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), ", ")
}
