package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/problem"
)

// This file settles which names a selection stands for.

// settleNames replaces the selected names of a kind with those that they count as, or with a counted file's query.
func (r *Report) settleNames(p *plan, kind string, s *Selection) (err error) {
	names, isStored := s.names(kind), false
	if log, _ := totals.Naming(kind); *names == nil && isMain(kind) && p.definition.CountedQuery && !s.All && slices.Contains(logsOf(p.read), log) {
		*names, err = ledger.Query(p.tx, log.Name)
		isStored = *names != nil
	}
	if *names == nil || err != nil {
		return err
	}
	resolved, err := p.naming.Resolve(kind, *names)
	if err != nil {
		return err
	}
	*names = []string{}
	met := map[string]bool{}
	for _, name := range resolved {
		if !met[name.Name] {
			*names, met[name.Name] = append(*names, name.Name), true
		}
	}
	if isMain(kind) {
		r.Names, r.Stored = *names, isStored
	}
	if isStored {
		return nil
	}
	return r.warnOfNames(p, kind, resolved)
}

// warnOfNames warns of each selected name that is excluded or was never loaded.
func (r *Report) warnOfNames(p *plan, kind string, names []catalogue.Resolved) error {
	var unknown []string
	var warnings []problem.Problem
	for _, name := range names {
		switch {
		case name.Excluded:
			r.warn(fmt.Sprintf("the %s %q is excluded", kind, name.Name), "`tally exclude "+kind+"` lists the rules")
		case !name.Known:
			unknown = append(unknown, name.Name)
			warnings = append(warnings, problem.Problem{Cause: fmt.Sprintf("no %s named %q was loaded", kind, name.Name)})
		}
	}
	spellings, err := p.naming.Of(kind)
	if err != nil {
		return err
	}
	spellings.HintNearest(warnings, unknown)
	r.Warnings = append(r.Warnings, warnings...)
	return nil
}

// noteNames says which names of a kind count. Those that have no rows are marked, and come first.
func (r *Report) noteNames(p *plan, kind string, s Selection) error {
	names, label := *s.names(kind), strings.ToUpper(kind[:1])+kind[1:]+"s: "
	switch {
	case names == nil && isMain(kind) && slices.Contains(p.flags, "all") && slices.Contains(p.flags, kind):
		r.note(NoteAllNames, label+"all")
		return nil
	case names == nil:
		return nil
	case s.MarkEmpty:
		hasRows, err := p.namesWithRows(kind, s)
		if err != nil {
			return err
		}
		var empty, filled []string
		for _, name := range names {
			if hasRows[name] {
				filled = append(filled, name)
			} else {
				empty = append(empty, name+" (no rows)")
			}
		}
		names = append(empty, filled...)
	}
	text := label + someOf(names)
	if r.Stored && isMain(kind) {
		text += " (the query of the last counted file)"
	}
	r.note(NoteNames, text)
	return nil
}

func someOf(names []string) string {
	const most = 20
	switch {
	case len(names) == 0:
		return "none"
	case len(names) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
