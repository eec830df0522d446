package logs

import (
	"fmt"
	"iter"
	"math"
	"sync"

	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/internal/tables"
)

// Batches yields the rows of a load. An error ends them.
type Batches = iter.Seq2[*checked.Batch, error]

// Appended says what Append did.
type Appended struct {
	IDs
	// Rows is less than was given if a trigger of the user's skipped some.
	Rows int64
	// Listed counts the flavors that the rows were the first to name.
	Listed int64
}

// highestIDBeforeLoad leaves room for more rows than any file has. Past the highest id of all, SQLite would give out
// ids at random, and a load's rows would be no range.
const highestIDBeforeLoad = math.MaxInt64 - 1<<40

// appender is one Append under way.
type appender struct {
	tx     *db.Tx
	log    *totals.Log
	schema *logSchema
	load   int64
	fields []tables.Field

	spellers spellers
	summer   *summer
	effects  *effects
	// parameters keeps its memory from one batch to the next.
	parameters parameters

	firstID  int64
	inserted int64
}

func newAppender(t *db.Tx, log *totals.Log, schema *logSchema, load int64, fields []tables.Field) (*appender, error) {
	last, err := lastID(t, log)
	if err != nil {
		return nil, err
	}
	if last > highestIDBeforeLoad {
		return nil, fmt.Errorf("%s has no ids left above %d", log.Name, last)
	}
	e := &effects{tx: t, log: log, load: load, areRegistered: true}
	adder, err := totals.NewAdder(t, log, totals.Plus, last, e.listen)
	if err != nil {
		return nil, err
	}
	return &appender{
		tx: t, log: log, schema: schema, load: load, fields: fields,
		spellers: spellers{},
		summer:   &summer{log: log, fields: fields, adder: adder, nextID: last + 1},
		effects:  e,
		firstID:  last + 1,
	}, nil
}

func lastID(t *db.Tx, log *totals.Log) (int64, error) {
	return db.One[int64](t, "SELECT coalesce(max(id), 0) FROM "+log.Name)
}

// add stores a batch, and sums it unless triggers will note its rows.
func (a *appender) add(b *checked.Batch) error {
	if err := a.spellers.respell(a.tx, a.fields, b); err != nil {
		return err
	}
	if a.schema.hasUsersRules {
		return a.insert("INSERT", b)
	}
	if a.summer.isForAllTime {
		a.summer.add(b)
		a.inserted += int64(b.Len())
		return a.summer.flushIfFull()
	}
	// The sums take the other core while SQLite takes the rows.
	var summing sync.WaitGroup
	summing.Go(func() { a.summer.add(b) })
	err := a.insertQuickly(b)
	summing.Wait()
	if err != nil {
		return err
	}
	return a.summer.flushIfFull()
}

// insertQuickly stores a batch in a log that has no triggers.
func (a *appender) insertQuickly(b *checked.Batch) error {
	// OR FAIL saves SQLite a journal for each statement. Any failure ends the transaction anyway.
	insert := func() error { return a.insert("INSERT OR FAIL", b) }
	if a.schema.maySkipChecks(b.Len()) {
		return a.tx.WithoutChecks(insert)
	}
	return insert()
}

func (a *appender) insert(verb string, b *checked.Batch) error {
	columns := "load_id"
	for _, f := range a.fields {
		columns += ", " + sqltext.Name(f.Column)
	}
	statement := fmt.Sprintf("%s INTO %s (%s) %s", verb, a.log.Name, columns, db.ValuesList)
	inserted, err := a.parameters.bulk(a.tx, statement, []string{fmt.Sprint(a.load)}, a.fields, b)
	a.inserted += inserted
	return err
}

// finish brings the totals and the catalogues up to date with the rows that went in.
func (a *appender) finish() (Appended, error) {
	last, err := lastID(a.tx, a.log)
	if err != nil {
		return Appended{}, err
	}
	switch {
	case a.schema.hasUsersRules:
		// The user's triggers may have changed any name.
		a.effects.areRegistered = false
		err = a.effects.takeInEdits()
	case last != a.summer.nextID-1 && !a.summer.isForAllTime:
		// The ids are not those that were summed: the user has made the table again with AUTOINCREMENT.
		a.effects.areRegistered = false
		err = a.effects.sumAgain()
	default:
		err = a.storeSums()
	}
	return Appended{IDs: IDs{First: a.firstID, Last: last}, Rows: a.inserted, Listed: a.effects.listed}, err
}

func (a *appender) storeSums() error {
	if err := a.summer.adder.Flush(); err != nil {
		return err
	}
	if err := totals.MarkSummed(a.tx, a.log.Name); err != nil {
		return err
	}
	return a.effects.listFlavors()
}
