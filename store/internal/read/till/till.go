// Package till knows what a till's export holds besides plain sales. It takes a table of sales and its records, and
// gives each record's status and money. Start with whichever you need:
//
//   - Statuses finds the voids and refunds;
//   - NewRevenue chooses the column of money, and Revenue reads it and finds what a price means;
//   - QuantityRules, RevenueGuesses and the like find columns whose headers are not known;
//   - RefundedItems finds a summary's column of refunds;
//   - SuggestAcross recognises a table with a column for each flavor.
//
// Some of this shows only at the end of a file. A Learn method then notes it, and the file is read again.
//
// No code here tests which till wrote a file. What is known of each vendor is in package preset, which says it with
// flags such as --void and --order-discount.
package till
