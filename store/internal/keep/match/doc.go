// Package match compares a file's rows with stored ones, in bounded memory. It takes checked rows and rows from a
// table, reduces each to a Row, and gives the pairs of rows that agree. It decides nothing: package reload does.
//
// Start with Row. A List is some rows by day, which a Scratch keeps on disk, and a Pairing pairs two lists.
// Throughout, "given" rows are the file's and "stored" rows are the table's.
package match
