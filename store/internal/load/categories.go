package load

import (
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/reload"
)

// This file stores the categories that a till gives its flavors. They have no say in which rows a file adds.

// newCategories returns those categories of a file that are to be stored with its version.
func newCategories(s *session, f *file, c reload.Case, plan *reload.Plan) (ledger.Categories, error) {
	hasKnownBytes := c.Grown != nil && f.digests.are(c.Grown)
	switch {
	case hasKnownBytes:
		return ledger.Categories{}, catchUpCategories(s, f, c.Grown)
	case c.Replaces != nil:
		// What its export has stated is about to be set aside, so no category may be left out as a repeat of that.
		return ledger.CompareCategories(s.tx, f.Categories, nil)
	}
	return ledger.CompareCategories(s.tx, f.Categories, plan.Exports)
}

// catchUpCategories gives a file's categories to the version that it is, if that was read before format 10 and so
// without them. This is no load: the file stays a known one.
func catchUpCategories(s *session, f *file, known *reload.Version) error {
	if !known.PredatesFormat10() {
		return nil
	}
	categories, err := ledger.CompareCategories(s.tx, f.Categories, []int64{known.Export})
	if err != nil {
		return err
	}
	return categories.Add(s.tx, known.ID)
}

// addCategories stores some categories, once the file's version has been added.
func addCategories(s *session, c reload.Case, categories ledger.Categories) error {
	if c.Replaces != nil {
		if err := ledger.ReplaceCategories(s.tx, c.Replaces, c.File.ID); err != nil {
			return err
		}
	}
	return categories.Add(s.tx, c.File.ID)
}
