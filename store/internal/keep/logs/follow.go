package logs

import (
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/totals"
)

// follower keeps the names, the flavors and the bigrams' views in step with one change to a log's totals.
type follower struct {
	tx  *db.Tx
	log *totals.Log
	// load is 0 for edits by hand.
	load int64
	// registered is set if tally_names has every spelling already.
	registered bool

	// sold are the flavors to list, and listed counts those that were new.
	sold   []string
	listed int64
}

// see is told the spellings of the rows that have been added to the totals, or taken from them.
func (f *follower) see(sign int64, spellings [2][]string) (err error) {
	switch {
	case f.log == totals.Visits:
		return catalogue.CopyViews(f.tx, spellings[0])
	case sign < 0:
		return nil
	case f.log == totals.Sales:
		// A trigger has listed what was sold by hand, unless the table had lost it. The user may have taken a flavor off the list since.
		sold := spellings[1]
		if f.load == 0 {
			sold, err = catalogue.Unseen(f.tx, sold)
		}
		f.sold = append(f.sold, sold...)
	}
	for column, kind := range f.log.Kinds {
		if err == nil && !f.registered {
			err = catalogue.Register(f.tx, kind, spellings[column], f.load == 0)
		}
	}
	return err
}

// finish lists the flavors and, if rows may have gone, forgets the spellings that went with them.
// It comes last, since a trigger of the user's on flavors may edit the log again.
func (f *follower) finish(mayHaveGone bool) (err error) {
	if f.listed, err = catalogue.ListSold(f.tx, f.load, f.sold); err != nil || !mayHaveGone || f.log == totals.Visits {
		return err
	}
	for _, kind := range f.log.Kinds {
		if err := catalogue.Tidy(f.tx, kind); err != nil {
			return err
		}
	}
	return nil
}

// catchUp takes in the edits that triggers have noted. With anew set, or if some may have gone unnoticed, it sums all the rows again.
func (f *follower) catchUp(anew bool) error {
	state, err := totals.StateOf(f.tx, f.log.Name)
	switch {
	case err != nil:
	case anew || state.Hidden:
		err = f.log.Resum(f.tx, f.see)
		if err == nil && f.log == totals.Visits {
			err = catalogue.SplitEdited(f.tx, true)
		}
	case state.Edited:
		err = f.log.Fold(f.tx, state, f.see)
	default:
		return nil
	}
	if err != nil {
		return err
	}
	return f.finish(true)
}
