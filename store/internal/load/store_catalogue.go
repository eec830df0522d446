package load

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/problem"
)

// storeCatalogue loads a list of flavors or pages. It takes effect whether or not it was seen before.
func storeCatalogue(s *session, f *file, result *api.Loaded) error {
	warn(result, f.cutLines(nil)...)
	list, err := catalogue.Receive(s.tx, s.table, f.Rows)
	if err != nil {
		return err
	}
	if f.Hosts.Clash != nil {
		// It is the reason why a page has two titles.
		list.Warnings = []problem.Problem{*f.Hosts.Clash}
	}
	otherSite, err := otherSiteWarnings(s, f)
	if err != nil {
		return err
	}
	warn(result, slices.Concat(list.Warnings, otherSite)...)
	replaced, err := replacedLists(s, f)
	if err != nil {
		return err
	}
	dropped, err := catalogue.CountMissing(s.tx, s.table, replaced)
	if err != nil {
		return err
	}
	takesEffect := list.IsNews || dropped > 0 || f.options.Mode == api.Again
	if list.Entries == 0 || !takesEffect {
		result.Known = list.Entries
		return nil
	}

	result.Added, result.TakenBack = list.Entries, dropped
	warn(result, f.badRowWarnings(0)...)
	entry := ledger.Entry{Path: f.version.Path, Format: result.Format, Rows: result.Added, BadRows: result.Bad}
	result.ID, err = ledger.Add(s.tx, s.table, entry)
	if err != nil {
		return err
	}
	if err := catalogue.Apply(s.tx, s.table, result.ID, replaced); err != nil {
		return err
	}
	f.version.Load = result.ID
	if err := ledger.AddVersion(s.tx, s.table, &f.version, nil); err != nil {
		return err
	}
	if dropped == 0 {
		return nil
	}
	return catalogue.Prune(s.tx, ledger.Besides(replaced...))
}

// replacedLists returns the loads whose entries go if the file lacks them. Under --replace, or if the file was loaded
// before with another --site, those are all the loads from its path. If it has grown from a version whose last line had
// no line end, it is that version's load, since the line may have been cut off.
func replacedLists(s *session, f *file) ([]int64, error) {
	if f.options.Mode == api.Replace {
		last, err := versionToReplace(s, f)
		if err != nil || last == nil {
			return nil, err
		}
		return ledger.LoadsFrom(s.tx, s.table, last.Path, last.Scope)
	}
	grown, err := grownFrom(s, f)
	if err != nil || grown == nil {
		return nil, err
	}
	if f.version.HasPathOf(grown) && correctsSite(f, grown) {
		return ledger.LoadsFrom(s.tx, s.table, grown.Path, grown.Scope)
	}
	if grown.Unended != "" && f.version.Overwrites(grown) && !readsAnew(f, grown) {
		return []int64{grown.Load}, nil
	}
	return nil, nil
}
