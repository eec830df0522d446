package report

import (
	"fmt"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/problem"
)

// nameChooser works out which names a selection stands for in one report.
type nameChooser struct {
	tx       *db.Tx
	resolver *names.Resolver
	plan     *plan
	// out is given the kiosks or types that count, and the warnings of names that cannot.
	out *Description
}

// resolveAll returns the selection with the names that its own count as, or else with a counted file's query.
func (n nameChooser) resolveAll(s selection) (selection, error) {
	for _, kind := range kinds {
		chosen, err := n.resolve(kind, s)
		if err != nil {
			return s, err
		}
		s = s.withNames(kind, chosen)
	}
	return n.withCategories(s)
}

// withCategories returns the selection with the categories of each kind that it rolls up. It warns of a kind that has
// none, since all its names then count as one.
func (n nameChooser) withCategories(s selection) (selection, error) {
	s.rollups = rollups{}
	for _, kind := range kinds {
		if !slices.Contains(s.Rollup, kind) {
			continue
		}
		categories, err := n.resolver.Categories(kind)
		if err != nil {
			return s, err
		}
		s.rollups[kind] = categories
		if len(categories.All()) == 0 {
			n.out.warn("no "+kind+" has a category, so all count as "+api.OtherCategory, names.HowToCategorise(kind))
		}
	}
	return s, nil
}

// resolve returns the names of a kind that count, or nil if all do.
func (n nameChooser) resolve(kind string, s selection) (chosen []string, err error) {
	asked := s.names(kind)
	isStored := asked == nil
	if isStored {
		asked, err = n.countedQuery(kind, s)
	}
	if err != nil || asked == nil {
		return nil, err
	}
	// A counted file's query holds only names, whatever they look like.
	if !isStored {
		var warnings []problem.Problem
		asked, warnings, err = n.resolver.Expand(kind, asked)
		if err != nil {
			return nil, err
		}
		n.out.Warnings = append(n.out.Warnings, warnings...)
	}
	resolved, err := n.resolver.Resolve(kind, asked)
	if err != nil {
		return nil, err
	}
	chosen = distinctNames(resolved)
	if isQueriedKind(kind) {
		n.out.Names = chosen
		n.out.Stored = isStored
	}
	// A counted file may ask for a kiosk that has no sale.
	if isStored {
		return chosen, nil
	}
	return chosen, n.warnOfNames(kind, resolved)
}

// countedQuery returns the names of a kind that the last counted file asked for, or nil if no such query applies.
func (n nameChooser) countedQuery(kind string, s selection) ([]string, error) {
	if !isQueriedKind(kind) || !n.plan.definition.CountedQuery || s.All {
		return nil, nil
	}
	log, _ := totals.FindKind(kind)
	if !slices.Contains(n.plan.logs, log) {
		return nil, nil
	}
	return ledger.Query(n.tx, log.Name)
}

// distinctNames returns each name once, in order. The result is not nil, which would select all.
func distinctNames(resolved []names.Resolved) []string {
	chosen := []string{}
	met := map[string]bool{}
	for _, r := range resolved {
		if !met[r.Name] {
			met[r.Name] = true
			chosen = append(chosen, r.Name)
		}
	}
	return chosen
}

// warnOfNames warns of each selected name that is excluded or was never loaded.
func (n nameChooser) warnOfNames(kind string, chosen []names.Resolved) error {
	var unknown []string
	var warnings []problem.Problem
	for _, name := range chosen {
		switch {
		case name.Excluded:
			cause := fmt.Sprintf("the %s %q is excluded", kind, name.Name)
			n.out.warn(cause, "`tally exclude "+kind+"` lists the rules")
		case !name.Known:
			unknown = append(unknown, name.Name)
			cause := fmt.Sprintf("no %s named %q was loaded", kind, name.Name)
			warnings = append(warnings, problem.Problem{Cause: cause})
		}
	}
	if unknown == nil {
		return nil
	}
	spellings, err := n.resolver.Spellings(kind)
	if err != nil {
		return err
	}
	categories, err := n.resolver.Categories(kind)
	if err != nil {
		return err
	}
	spellings.HintNearest(warnings, unknown)
	categories.HintCategories(warnings, unknown)
	n.out.Warnings = append(n.out.Warnings, warnings...)
	return nil
}
