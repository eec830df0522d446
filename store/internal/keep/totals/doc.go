// Package totals keeps sums beside the three logs, so that a report need not read their rows. It takes the rows that
// a write adds or removes, and gives the sums of any selection. The sums are only a cache: an answer is the same
// without them, and is right whatever a user has edited.
//
// # What is kept
//
// Each log has a table of totals, such as tally_sales_totals. A total holds the measures (rows, scoops, cents, ...)
// of the rows that agree in some Parts: kiosk, flavor, month and so on. A combination of parts that is kept is a
// grain, and parts.go lists the grains. Each row counts in every grain, so one sale adds to totals such as these:
//
//	grain                   span        kiosk  flavor
//	(none)                  ''          ''     ''
//	flavor                  ''          ''     Mint
//	month, kiosk            2026-06     Pier   ''
//	date, kiosk, flavor     2026-06-03  Pier   Mint
//
// tally_blocks cuts each log into blocks of 4,096 ids, and has the first and last date of each. The rows of a period
// are found through it, so a log needs no index on date.
//
// A grain by date and kiosk (or runner, or page) could be as large as the log. It holds only the rows of the blocks
// where it saves room, which are marked by_day. Such a grain is called partial.
//
// Two things are no sum of rows, and are kept apart: tally_orders has the orders of each kiosk and day, and tally_bests
// the bests of each runner and type. groups.go has what the two share.
//
// Two tables say how far the totals are behind the rows. tally_cache has the highest id that is summed. tally_edits,
// which triggers fill, has each row that a user has changed since, as it was when it was summed. State reads both.
//
// # How a question is answered
//
// Snapshot.Sum takes a Query, and adds up the pieces that plan.go chooses for it:
//
//  1. If an edit may have gone unnoticed, the one piece is the log's rows.
//  2. Otherwise it takes the smallest grain that has the parts it needs. A long period is read as whole months, plus
//     or minus the odd days at its ends.
//  3. If that grain is partial, it adds the rows of the blocks that the grain lacks. If no grain fits, it reads the
//     rows of all the period's blocks.
//  4. It subtracts each edited row as it was, and adds the edited and the new rows as they are.
//
// find.go finds the rows of a period. If it must read the same rows for many periods, it sorts a copy of them by date.
//
// # How the totals are kept up
//
// A load passes its rows to an Adder, which sums them in memory and then adds the sums to the tables. upkeep.go does
// the same for rows that are already stored: those that were edited, or all of them. Verify compares the tables with
// the rows.
//
// Start with log.go and parts.go. Then read plan.go for answering, or adder.go for keeping.
package totals
