package totals

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
)

// This file keeps a log's groupTable. A group that is new is stored as it was counted. If the rows that a group gains
// or loses leave its figures unknown, it is marked stale, and is counted again from its rows before the write ends.

// GroupTables lists the tables that hold the orders and the bests.
func GroupTables() []string { return []string{ordersTable.name, omittedTable, bestsTable.name} }

// columns returns those that a group is stored in.
func (table *groupTable) columns() []string {
	return slices.Concat(table.keyColumns, []string{"first_id", "last_id"}, table.figureColumns)
}

// store takes in the groups of some rows that have been added or, with the sign Minus, taken away.
func (table *groupTable) store(t *db.Tx, changed iter.Seq2[groupKey, *group], sign int64) error {
	var cells []db.Value
	for key, g := range changed {
		cells = append(cells, db.Str(key.first), db.Str(key.other), db.Int(g.ids.first), db.Int(g.ids.last))
		cells = append(cells, table.cells(g.sums)...)
	}
	statement := table.upsertSQL()
	if sign == Minus {
		statement = table.markStaleSQL()
	}
	_, err := t.BulkValues(statement, len(table.columns()), cells)
	return err
}

func (table *groupTable) upsertSQL() string {
	return fmt.Sprintf(`
		INSERT OR FAIL INTO main.%s (%s) %s
		ON CONFLICT DO UPDATE SET
		  first_id = min(first_id, excluded.first_id), last_id = max(last_id, excluded.last_id), %s`,
		table.name, strings.Join(table.columns(), ", "), db.ValuesList, table.merge)
}

func (table *groupTable) markStaleSQL() string {
	return fmt.Sprintf(`
		WITH gone (%[2]s) AS (%[3]s)
		UPDATE main.%[1]s AS kept SET is_stale = 1
		FROM gone
		WHERE kept.%[4]s = gone.%[4]s AND kept.%[5]s = gone.%[5]s AND (%[6]s)`,
		table.name, strings.Join(table.columns(), ", "), db.ValuesList,
		table.keyColumns[0], table.keyColumns[1], table.isSpoilt)
}

// recountStaleGroups counts a log's stale groups again. One that has no row left goes.
func recountStaleGroups(t *db.Tx, log *Log) error {
	table := log.groups
	stale, err := table.read(t, "is_stale")
	if err != nil || len(stale) == 0 {
		return err
	}
	var counted groups[groupKey]
	err = scanMembersOf(t, log, stale, func(m member) { table.add(counted.of(table.keyOf(m)), m) })
	if err != nil {
		return err
	}
	if err := t.Exec("DELETE FROM main." + table.name + " WHERE is_stale"); err != nil {
		return err
	}
	return table.store(t, counted.finished, Plus)
}

// CountGroupsAgain fills a log's table of orders or of bests from its rows. The log must be Sales or Diary.
func CountGroupsAgain(t *db.Tx, log *Log) error {
	counted, err := countAllGroups(t, log)
	if err != nil {
		return err
	}
	if err := t.Exec("DELETE FROM main." + log.groups.name); err != nil {
		return err
	}
	return log.groups.store(t, counted.finished, Plus)
}

func countAllGroups(t *db.Tx, log *Log) (*groups[groupKey], error) {
	table := log.groups
	var counted groups[groupKey]
	rows := foundRows{from: log.allRows(), condition: table.members}
	return &counted, scanMembers(t, rows, table.readsDay, func(m member) { table.add(counted.of(table.keyOf(m)), m) })
}

// groupsAreRight reports whether a log's stored groups agree with its rows, of which none may have been edited.
func groupsAreRight(t *db.Tx, log *Log) (bool, error) {
	stored, err := log.groups.read(t, "true")
	if err != nil {
		return false, err
	}
	counted, err := countAllGroups(t, log)
	if err != nil {
		return false, err
	}
	for key, g := range counted.finished {
		s := stored[key]
		if s.sums != g.sums || s.ids.first > g.ids.first || s.ids.last < g.ids.last {
			return false, nil
		}
	}
	return len(stored) == len(counted.list), nil
}

// storedGroups is some rows of a groupTable. They have no receipts.
type storedGroups map[groupKey]group

// read returns the stored groups that meet a condition.
func (table *groupTable) read(t *db.Tx, condition string) (storedGroups, error) {
	stored := storedGroups{}
	return stored, table.scan(t, condition, func(key groupKey, g group) { stored[key] = g })
}

// scan visits the stored groups that meet a condition.
func (table *groupTable) scan(t *db.Tx, condition string, visit func(groupKey, group)) error {
	const firstAt, otherAt, firstIDAt, lastIDAt, figuresAt = 0, 1, 2, 3, 4
	figures := make([]db.Value, len(table.figureColumns))
	query := fmt.Sprintf("SELECT %s FROM main.%s WHERE %s", strings.Join(table.columns(), ", "), table.name, condition)
	return t.ScanAll(query, func(r db.Row) error {
		for i := range figures {
			figures[i] = r.Value(figuresAt + int32(i))
		}
		key := groupKey{first: r.Text(firstAt), other: r.Text(otherAt)}
		visit(key, group{ids: idRange{r.Int(firstIDAt), r.Int(lastIDAt)}, sums: table.sums(figures)})
		return nil
	})
}

// cluster is some groups whose ids overlap.
type cluster struct {
	ids idRange
	// firsts are the spellings that start their keys.
	firsts []string
}

// clusters returns ranges of ids that hold all the rows of the groups, and that do not overlap.
func (stored storedGroups) clusters() (all []cluster) {
	byFirstID := func(a, b groupKey) int { return cmp.Compare(stored[a].ids.first, stored[b].ids.first) }
	for _, key := range slices.SortedFunc(maps.Keys(stored), byFirstID) {
		ids := stored[key].ids
		if len(all) == 0 || ids.first > all[len(all)-1].ids.last {
			all = append(all, cluster{ids: ids})
		}
		last := &all[len(all)-1]
		last.ids.last = max(last.ids.last, ids.last)
		last.firsts = append(last.firsts, key.first)
	}
	return all
}

// scanMembersOf visits the rows that are in some stored groups of a log.
func scanMembersOf(t *db.Tx, log *Log, wanted storedGroups, visit func(member)) error {
	table := log.groups
	for _, c := range wanted.clusters() {
		slices.Sort(c.firsts)
		// SQLite passes over a row several times sooner than it hands one over.
		condition := fmt.Sprintf("id BETWEEN %d AND %d AND +first IN %s AND %s",
			c.ids.first, c.ids.last, sqltext.List(slices.Compact(c.firsts)), table.members)
		err := scanMembers(t, foundRows{from: log.allRows(), condition: condition}, table.readsDay, func(m member) {
			if _, isWanted := wanted[table.keyOf(m)]; isWanted {
				visit(m)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
