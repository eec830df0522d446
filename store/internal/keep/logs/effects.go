package logs

import (
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/totals"
)

// ByHand stands in place of a load's id, for a change that no load has made.
const ByHand = 0

// TakeInEdits brings a log's totals and names up to date with the edits that its triggers have noted.
func TakeInEdits(t *db.Tx, log *totals.Log) error {
	e := &effects{tx: t, log: log, load: ByHand}
	return e.takeInEdits()
}

// SumAgain makes a log's totals again from its rows, and brings its names up to date with those.
func SumAgain(t *db.Tx, log *totals.Log) error {
	e := &effects{tx: t, log: log, load: ByHand}
	return e.sumAgain()
}

// effects carries one change to a log's totals over to what depends on them: the spellings in use, the list of flavors,
// and the pages' views that are stored with the bigrams.
type effects struct {
	tx   *db.Tx
	log  *totals.Log
	load int64
	// areRegistered is set if tally_names has every spelling of the change already.
	areRegistered bool

	// sold are the flavors to list, and listed counts those that were new.
	sold   []string
	listed int64
}

// listen is the totals.Listener of the change.
func (e *effects) listen(sign int64, spellings [2][]string) error {
	if e.log == totals.Visits {
		return catalogue.CopyViews(e.tx, spellings[0])
	}
	if sign == totals.Minus {
		return nil
	}
	if e.log == totals.Sales {
		if err := e.noteSold(spellings[1]); err != nil {
			return err
		}
	}
	if e.areRegistered {
		return nil
	}
	for column, kind := range e.log.Kinds {
		if err := names.Register(e.tx, kind, spellings[column], e.load == ByHand); err != nil {
			return err
		}
	}
	return nil
}

// noteSold keeps some flavors for listFlavors.
func (e *effects) noteSold(flavors []string) error {
	if e.load != ByHand {
		e.sold = append(e.sold, flavors...)
		return nil
	}
	// A trigger has listed what was sold by hand, unless the table had lost it. The user may have taken a flavor off
	// the list since, and it must then stay off.
	unseen, err := names.UnseenFlavors(e.tx, flavors)
	e.sold = append(e.sold, unseen...)
	return err
}

// listFlavors ends a change that has only added rows. It must come after the totals are stored, since a trigger of the
// user's on flavors may edit the log again.
func (e *effects) listFlavors() error {
	listed, err := catalogue.ListSold(e.tx, e.load, e.sold)
	e.listed = listed
	return err
}

// finish ends a change in which rows may have gone. It lists the flavors, and forgets the spellings that no row has.
func (e *effects) finish() error {
	if err := e.listFlavors(); err != nil {
		return err
	}
	// A page's code has no other spellings.
	if e.log == totals.Visits {
		return nil
	}
	for _, kind := range e.log.Kinds {
		if err := names.Tidy(e.tx, kind); err != nil {
			return err
		}
	}
	return nil
}

// takeInEdits sums the edits that triggers have noted or, if some may have gone unnoticed, all the rows.
func (e *effects) takeInEdits() error {
	state, err := totals.StateOf(e.tx, e.log.Name)
	if err != nil || !state.Edited {
		return err
	}
	if state.Hidden {
		return e.sumAgain()
	}
	if err := totals.TakeInEdits(e.tx, e.log, state, e.listen); err != nil {
		return err
	}
	return e.finish()
}

func (e *effects) sumAgain() error {
	if err := totals.SumAgain(e.tx, e.log, e.listen); err != nil {
		return err
	}
	if e.log == totals.Visits {
		// listen was not told of a page whose visits have all gone, so its bigrams still have the old count of views.
		const allTitles = true
		if err := catalogue.SplitEdited(e.tx, allTitles); err != nil {
			return err
		}
	}
	return e.finish()
}
