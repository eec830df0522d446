package totals

import (
	"slices"
	"sync"

	"github.com/tally/tally/store/internal/db"
)

// Snapshot sums the logs as they are in one transaction, which must not change them.
type Snapshot struct {
	tx      *db.Tx
	states  map[string]State
	undated map[*Log]int64
	sizes   map[*Log]logSize
	copies  *db.SortedCopies
	// summedThousandths is what the stored totals hold of that measure, for all sales. It is read only once.
	summedThousandths func() (int64, error)
}

// NewSnapshot returns a Snapshot that has read nothing yet.
func NewSnapshot(t *db.Tx) *Snapshot {
	summedThousandths := sync.OnceValues(func() (int64, error) {
		return db.One[int64](t, "SELECT thousandths FROM "+Sales.totalsTable()+" WHERE parts = 0 AND span = ''")
	})
	return &Snapshot{
		tx:                t,
		states:            map[string]State{},
		undated:           map[*Log]int64{},
		sizes:             map[*Log]logSize{},
		copies:            db.NewSortedCopies(t),
		summedThousandths: summedThousandths,
	}
}

// State is StateOf, read only once for each table.
func (s *Snapshot) State(table string) (State, error) {
	if state, known := s.states[table]; known {
		return state, nil
	}
	state, err := StateOf(s.tx, table)
	if err != nil {
		return State{}, err
	}
	s.states[table] = state
	return state, nil
}

// Sum returns a total for each key that has rows, in no order. It is right after any edit.
func (s *Snapshot) Sum(q Query) ([]Total, error) {
	state, err := s.State(q.Log.Name)
	if err != nil {
		return nil, err
	}
	totals, err := s.addUp(q, state, plan(q, state))
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(totals, func(t Total) bool { return t.Sums[Rows] == 0 }), nil
}

// Touched returns the spellings in a log's first column that an edit has given to a row or taken from one. The log's
// state must be trusted.
func (s *Snapshot) Touched(log *Log) (spellings []string, err error) {
	state, err := s.State(log.Name)
	if err != nil {
		return nil, err
	}
	q := Query{Log: log, By: First}
	totals, err := s.addUp(q, state, planEdits(q, state))
	if err != nil {
		return nil, err
	}
	for _, total := range totals {
		spellings = append(spellings, total.Names[0])
	}
	return spellings, nil
}

// HasFractions reports whether the scoops of any sale are not whole.
func (s *Snapshot) HasFractions() (bool, error) {
	state, err := s.State(Sales.Name)
	if err != nil {
		return false, err
	}
	if !state.IsTrusted() {
		// This is several times quicker than summing the rows.
		return db.One[bool](s.tx, "SELECT EXISTS (SELECT 1 FROM main.sales WHERE scoops <> CAST(scoops AS INTEGER))")
	}
	all, err := s.Sum(Query{Log: Sales, Through: Amount})
	return len(all) > 0 && all[0].Sums[Thousandths] > 0, err
}

// Undated counts a log's rows that have no date.
func (s *Snapshot) Undated(log *Log) (int64, error) {
	if undated, known := s.undated[log]; known {
		return undated, nil
	}
	all, err := s.countRows(Query{Log: log})
	if err != nil {
		return 0, err
	}
	dated, err := s.countRows(Query{Log: log, By: Month})
	if err != nil {
		return 0, err
	}
	s.undated[log] = all - dated
	return all - dated, nil
}

func (s *Snapshot) countRows(q Query) (rows int64, err error) {
	totals, err := s.Sum(q)
	for _, total := range totals {
		rows += total.Sums[Rows]
	}
	return rows, err
}

// addUp reads some pieces, and returns a total for each key in them, even one whose rows cancel out.
func (s *Snapshot) addUp(q Query, state State, pieces []piece) ([]Total, error) {
	answer := newAnswer(q, pieces)
	for _, p := range pieces {
		if p.from == storedTotals && q.addsThousandths() {
			// Most shops sell nothing by weight, and a column less saves their longest reports a twentieth.
			thousandths, err := s.summedThousandths()
			if err != nil {
				return nil, err
			}
			p.readsThousandths = thousandths > 0
		}
		statements, err := s.selectPiece(q, state, p)
		if err != nil {
			return nil, err
		}
		for _, statement := range statements {
			err := s.tx.Scan(statement, nil, func(row db.Row) bool {
				answer.add(row, &p)
				return true
			})
			if err != nil {
				return nil, err
			}
		}
	}
	if answer.overflowed {
		return nil, errOverflow
	}
	return answer.totals, nil
}
