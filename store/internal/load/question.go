package load

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/problem"
)

// This file words a question about loading again, and the reasons for a decision, for a shop's owner.

// errQuestion is the kind of error that stops a load to ask.
var errQuestion = fmt.Errorf("%w: a question about rows that were loaded before", problem.ErrBadInput)

// answer is a flag that answers a question, and when it is the right one.
type answer struct {
	mode api.Mode
	when string
}

// ask returns the error for a plan's question: the two files, the counts, a row or two, and what each answer would do.
func ask(s *session, f *file, c reload.Case, asking *reload.Plan) error {
	question, answers := wording(asking.Question.Kind, f)
	p := problem.Problem{File: f.name, Cause: fmt.Sprintf(question, nameOf(s, f, asking.Question.Other))}
	var hints []string
	for _, reason := range reasons(s, f, asking) {
		hints = append(hints, "why: "+reason)
	}
	for i, a := range answers {
		plan, err := planFor(s, f, c, a.mode)
		if err != nil {
			return err
		}
		// A new version that lacks most of the rows would only be asked about again.
		if plan.Question != nil && plan.Question.Kind == reload.MostVanish {
			a.mode = api.Replace
		}
		p.Remedies = append(p.Remedies, problem.Remedy{
			Before: a.when + ",", Flags: []problem.Flag{{Name: a.mode.Flag()}}, After: "would " + effect(plan),
		})
		if i == 0 {
			lines, err := evidence(s.log(f.Fields), f, plan)
			if err != nil {
				return err
			}
			hints = append(hints, lines...)
		}
	}
	p.Hint = strings.Join(hints, "\n")
	return problem.Fail(errQuestion, p)
}

// wording returns a question, with %s for the other file, and its answers. The first takes the file for a new version.
func wording(kind reload.Kind, f *file) (string, []answer) {
	renew := api.Refresh
	if !f.canBeRefreshed() {
		renew = api.Replace
	}
	switch kind {
	case reload.SomeVanish:
		return "is a new version of %s, but lacks some of its rows; are they to go?", []answer{
			{renew, "if they were voided or corrected"},
			{api.Merge, "if the file is only a part"},
		}
	case reload.MostVanish:
		return "lacks most rows of %s; is it to stand in its place?", []answer{
			{api.Replace, "if the earlier rows were wrong"},
			{api.Merge, "if the file is only a part"},
		}
	case reload.OlderHasMore:
		return "is an older version of %s, and has rows which that lacks; were they voided or corrected?", []answer{
			{renew, "if the later export is right"},
			{api.Merge, "if that is only a part"},
		}
	case reload.MendedDate:
		return "lacks a row or two that %s had long before its first date; was a date mistyped?", []answer{
			{api.Replace, "if the date has been mended"},
			{api.Refresh, "if the export has only moved on"},
		}
	}
	return "is this another version of %s, or more rows?", []answer{
		{renew, "if it is a corrected version"},
		{api.Merge, "if the two only overlap"},
		{api.Append, "if it is another till, shift or watch"},
	}
}

// planFor returns the counts and examples of the plan that an answer would give.
func planFor(s *session, f *file, c reload.Case, mode api.Mode) (*reload.Plan, error) {
	c.Mode = mode
	if mode == api.Replace {
		// A file that Replace would refuse is counted as if nothing stood at its path.
		c.Replaces, _ = versionToReplace(s, f)
		if c.Replaces != nil {
			c.Grown, c.From = nil, 0
		}
	}
	plan, err := reload.Decide(c, history{s.log(f.Fields)})
	if err != nil {
		return nil, err
	}
	plan.Close()
	return plan, nil
}

// reasons words those of a plan, if the session is to give them.
func reasons(s *session, f *file, plan *reload.Plan) (sentences []string) {
	if !s.explains {
		return nil
	}
	for _, reason := range plan.Reasons {
		sentence := reason.Text
		if reason.Other != nil {
			sentence = fmt.Sprintf(reason.Text, nameOf(s, f, reason.Other))
		}
		sentences = append(sentences, sentence)
	}
	return sentences
}

// nameOf names a version that a file was held against.
func nameOf(s *session, f *file, v *reload.Version) string {
	name := cmp.Or(v.Path, "standard input")
	if v.HasPathOf(&f.version) {
		name = "the last file at this path"
	}
	// A load of this session is about to be rolled back, so its id must not be shown.
	if v.Load == 0 || v.Load >= s.firstLoad {
		return name
	}
	return fmt.Sprintf("%s (load %d)", name, v.Load)
}

// effect says what a plan does.
func effect(p *reload.Plan) string {
	return fmt.Sprintf("add %s, change %d and take back %d", problem.Plural(p.Added, "row"), p.Changed, p.TakenBack)
}

// evidence returns the counts of the file as a new version, and a row or two that only one side has.
func evidence(log ledger.Log, f *file, p *reload.Plan) ([]string, error) {
	lines := []string{fmt.Sprintf("rows that agree: %d; that differ: %d; only in this file: %d; that would vanish: %d",
		p.Known-p.Outdated, p.Changed, p.Added+p.Outdated, p.TakenBack)}
	for _, r := range p.Vanishing {
		texts, err := log.Show(r)
		if err != nil {
			return nil, err
		}
		lines = append(lines, "stored, and not in this file: "+showRow(texts))
	}
	for _, r := range p.New {
		line, texts, err := f.Show(r.ID)
		if err != nil {
			return nil, err
		}
		lines = append(lines, fmt.Sprintf("on line %d, and not stored: %s", line, showRow(texts)))
	}
	return lines, nil
}

func showRow(texts []string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), ", ")
}
