// Package report answers reports. It takes a report's file and a selection, and gives a statement, notes on what that
// covers, and its rows. It owns no table, and only reads.
//
// A report's query reads relations, such as selected_sales, which tally defines before it as CTEs. It does so in one of
// two ways, which give the same answer:
//
//   - Over the rows (over_rows.go): the text of the database's own view, narrowed by the selection. This is what
//     --show-sql prints. It runs in sqlite3, and stays right whatever is loaded later.
//   - From the totals (from_totals.go): a temporary table, filled with the selected sums. This is how tally itself runs
//     a report.
//
// --by runs the query once for each group (groups.go), and --compare joins it to itself (compare.go). --rollup puts
// categories in place of the names in each relation (rollup.go). --pivot lays the groups side by side (pivot.go).
//
// No group may cost as much as the whole log. So sums.go sums for all the names at once, temp_tables.go keeps what the
// groups share, and rows that are searched for each group are copied in order (db.SortedCopies).
//
// Start with Reader.Prepare and Reader.Query in reader.go, and then read relations.go and plan.go.
package report
