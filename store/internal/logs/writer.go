// Package logs adds rows to sales, diary and visits, and takes rows from them.
// It keeps the totals and the names in step, by summing in Go.
package logs

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/totals"
)

// Writer changes one log, inside a transaction. It must be closed before that commits.
type Writer struct {
	tx  *db.Tx
	log *dataset.Table

	begun bool
	// suspended are tally's triggers on the log, which sum a row at a time. They
	// are dropped meanwhile, and no other connection ever sees them missing.
	suspended []db.Object
	// copiers are the triggers that copy views to bigrams, and copiersDropped says that many pages have changed.
	copiers        []db.Object
	copiersDropped bool
	// watched is set if the user has triggers, which may skip, change or delete
	// any row. The totals then follow temp.tally_changes, and not the rows as given.
	watched bool
	// constrained is set if the user may have added a CHECK. Staging has enforced tally's own.
	constrained bool
}

// NewWriter returns a Writer that touches nothing until its first change.
func NewWriter(t *db.Tx, log *dataset.Table) *Writer { return &Writer{tx: t, log: log} }

// Begin suspends the log's triggers. The first change does that, unless it may be rolled back to a savepoint.
func (w *Writer) Begin() error {
	if w.begun || w.log.IsCatalogue() {
		return nil
	}
	schema, err := w.tx.Schema()
	if err != nil {
		return err
	}
	w.begun = true
	ours := []string{w.log.Name + "_inserted", w.log.Name + "_updated", w.log.Name + "_deleted", w.log.Name + "_id_is_free"}
	var statements []string
	for _, o := range schema {
		switch {
		case o.Type == "trigger" && slices.Contains(ours, o.Name):
			w.suspended, statements = append(w.suspended, o), append(statements, "DROP TRIGGER "+o.Name)
		case w.log.Catalogue == dataset.Pages && slices.Contains(catalogue.ViewCopiers, o.Name):
			w.copiers = append(w.copiers, o)
		case o.Type == "trigger" && !o.IsOurs():
			w.watched, w.constrained = true, true
		case o.Name == w.log.Name && !o.IsOurs():
			w.constrained = true
		}
	}
	if w.watched {
		statements = append(statements, w.watching()...)
	}
	for _, o := range schema {
		// What the user's own triggers do to a loaded row counts as an edit by hand.
		if !w.watched && (o.Name == "tally_"+w.log.Name+"_edited" || o.Name == "tally_"+w.log.Name+"_removed") {
			w.suspended, statements = append(w.suspended, o), append(statements, "DROP TRIGGER "+o.Name)
		}
	}
	return w.tx.Script(statements)
}

// store is storeSums. For many pages it leaves their bigrams until
// Close, since to find those of one page after another reads the table over and over.
func (w *Writer) store(sums *totals.Sums, sign int64) (listing []string, err error) {
	if len(sums.Terms()) > manyPages && w.copiers != nil {
		w.copiersDropped = true
		if err := w.dropCopiers(); err != nil {
			return nil, err
		}
	}
	return storeSums(w.tx, w.log, sums, sign)
}

const manyPages = 3000

// dropCopiers may find them there again, if a savepoint was rolled back.
func (w *Writer) dropCopiers() error {
	for _, trigger := range w.copiers {
		if err := w.tx.Exec("DROP TRIGGER IF EXISTS " + trigger.Name); err != nil {
			return err
		}
	}
	return nil
}

// Close puts the log's triggers back.
func (w *Writer) Close() error {
	if _, err := w.settle(0); err != nil {
		return err
	}
	if w.copiersDropped {
		if err := cmp.Or(w.dropCopiers(), catalogue.CopyViews(w.tx)); err != nil {
			return err
		}
		w.suspended = append(w.suspended, w.copiers...)
	}
	var statements []string
	if w.watched {
		statements = slices.Clone(unwatching)
	}
	for _, trigger := range w.suspended {
		statements = append(statements, trigger.SQL)
	}
	*w = Writer{tx: w.tx, log: w.log}
	return w.tx.Script(statements)
}
