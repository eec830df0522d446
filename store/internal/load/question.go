package load

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/tables"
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

// questionError returns the error for a plan's question: the two files, the counts, a row or two, and what each answer
// would do.
func questionError(s *session, f *file, asking *reload.Plan) error {
	question, answers, err := wording(s, f, asking.Question)
	if err != nil {
		return err
	}
	p := problem.Problem{File: f.name, Cause: question}
	var hints []string
	for _, reason := range reasons(s, f, asking) {
		hints = append(hints, "why: "+reason)
	}
	var offered []api.Mode
	for _, a := range answers {
		mode, plan, err := tryAnswer(s, f, a.mode)
		if err != nil {
			return err
		}
		if plan == nil || slices.Contains(offered, mode) {
			continue
		}
		if offered == nil {
			lines, err := evidenceLines(s.log(f.Fields), f, plan)
			if err != nil {
				return err
			}
			hints = append(hints, lines...)
		}
		offered = append(offered, mode)
		p.Remedies = append(p.Remedies, problem.Remedy{
			Before: a.when + ",", Flags: []problem.Flag{{Name: mode.Flag()}}, After: "would " + effect(plan),
		})
	}
	hints = append(hints, otherWaysOut(asking.Question.Kind)...)
	if f.path == "" && !f.canBeRefreshed() {
		hints = append(hints, "if it is to replace the earlier rows, first undo their load with `tally unload ID`")
	}
	p.Hint = strings.Join(hints, "\n")
	return problem.Fail(errQuestion, p)
}

// otherWaysOut returns the hints for when none of a question's answers is right.
func otherWaysOut(kind reload.Kind) []string {
	const misplaced = "if this file is in the wrong place, move it or correct its name, and give no answer"
	switch kind {
	case reload.Renamed:
		return []string{
			misplaced, "if the name has changed, `tally alias` joins the two, also for the rows that this file lacks",
		}
	case reload.InDoubt, reload.MostVanish:
		return []string{misplaced}
	case reload.OtherUnit:
		return []string{"if its unit has changed, give no answer: export it in the old unit, or name the new one"}
	}
	return nil
}

// wording returns a question, and the answers that it may have. The first takes the file for a new version.
func wording(s *session, f *file, q *reload.Question) (string, []answer, error) {
	other := nameOf(s, f, q.Other)
	removed := "deleted"
	if s.table == tables.Sales {
		removed = "voided"
	}
	switch q.Kind {
	case reload.SomeVanish:
		return "is a new version of " + other + ", but lacks some of its rows; are they to go?", []answer{
			{api.Refresh, "if they were " + removed + " or corrected"},
			{api.Merge, "if the file is only a part"},
		}, nil
	case reload.MostVanish:
		return "lacks most rows of " + other + "; is it to stand in its place?", []answer{
			{api.Refresh, "if the rows that it lacks were wrong"},
			{api.Replace, "if all the earlier rows were wrong"},
			{api.Merge, "if the file is only a part"},
		}, nil
	case reload.OlderHasMore:
		question := "is an older version of " + other + ", and has rows which that lacks; " +
			"were they " + removed + " or corrected?"
		return question, []answer{
			{api.Refresh, "if so, and this file is only to be marked as read"},
			{api.Merge, "if the later export is only a part"},
		}, nil
	case reload.MendedDate:
		question := "lacks the earliest row or two of " + other + "; was a date mistyped?"
		return question, []answer{
			{api.Replace, "if the date has been mended"},
			{api.Refresh, "if the export has only moved on"},
		}, nil
	case reload.Renamed:
		return wordRenaming(s, f, q)
	case reload.OtherUnit:
		question := "has the workouts of " + other + ", but one of the two seems to be in miles; is the unit right?"
		return question, []answer{{api.Refresh, "if this file's distances are the right ones"}}, nil
	}
	return "is this another version of " + other + ", or more rows?", []answer{
		{api.Refresh, "if it is a corrected version"},
		{api.Merge, "if the two only overlap"},
		{api.Append, "if it is another till, shift or watch"},
	}, nil
}

func wordRenaming(s *session, f *file, q *reload.Question) (string, []answer, error) {
	stored, err := s.log(f.Fields).Show(q.Stored)
	if err != nil {
		return "", nil, err
	}
	_, given, err := f.Show(q.Given.ID)
	if err != nil {
		return "", nil, err
	}
	who := tables.IndexOf(f.Fields, tables.Who)
	question := fmt.Sprintf("has rows for %q that %s has for %q; was the %s renamed, or is a file in the wrong place?",
		given[who], nameOf(s, f, q.Other), stored[who], f.Fields[who].Kind)
	return question, []answer{
		{api.Refresh, fmt.Sprintf("if they belong to %q", given[who])},
		{api.Append, "if both are right"},
	}, nil
}

// tryAnswer returns the counts and examples of what a load would do with an answer, by the very steps of a load.
// Where Refresh would be refused, the answer becomes Replace. The plan is nil if that is refused too.
func tryAnswer(s *session, f *file, mode api.Mode) (api.Mode, *reload.Plan, error) {
	if mode == api.Refresh && !f.canBeRefreshed() {
		mode = api.Replace
	}
	if mode == api.Replace && f.path == "" {
		return mode, nil, nil
	}
	c, err := newCase(s, f, mode)
	if errors.Is(err, problem.ErrBadInput) {
		return mode, nil, nil
	}
	if err != nil {
		return mode, nil, err
	}
	plan, err := reload.Decide(c, newHistory(s, f))
	if err != nil {
		return mode, nil, err
	}
	plan.Close()
	switch {
	case plan.Question == nil:
		return mode, plan, nil
	case mode == api.Refresh:
		return tryAnswer(s, f, api.Replace)
	}
	return mode, nil, nil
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

// evidenceLines returns the counts of the file as a new version, and a row or two that only one side has.
func evidenceLines(log ledger.Log, f *file, p *reload.Plan) ([]string, error) {
	lines := []string{fmt.Sprintf("rows that agree: %d; that differ: %d; only in this file: %d; that would vanish: %d",
		p.Known-p.Outdated, p.Changed, p.Added+p.Outdated, p.TakenBack)}
	for _, r := range p.Vanishing {
		texts, err := log.Show(r)
		if err != nil {
			return nil, err
		}
		lines = append(lines, "stored, and not in this file: "+showRow(f.Fields, texts))
	}
	for _, r := range p.New {
		line, texts, err := f.Show(r.ID)
		if err != nil {
			return nil, err
		}
		lines = append(lines, fmt.Sprintf("on line %d, and not stored: %s", line, showRow(f.Fields, texts)))
	}
	return lines, nil
}

// showRow lists a row's fields as a file would have them.
func showRow(fields []tables.Field, texts []string) string {
	for i, text := range texts {
		if cents, err := strconv.ParseInt(text, 10, 64); err == nil && fields[i].Column == "cents" {
			texts[i] = inWholeUnits(cents)
		}
	}
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), ", ")
}
