// Package overlap decides what loading a file should do, from facts about it and
// about earlier loads. Decide is the way in. It changes nothing, and knows no database.
//
// These words have one meaning here:
//
//   - A record is a line of a file, and a row is what the table holds of one.
//   - Ours are the records of the file, and theirs the rows of earlier loads.
//   - A mark is a record's time of day and receipt number.
//   - A print is what a load's file is recognised by.
//   - A sighting is the print of a file that changed nothing, and so made no load.
//   - A series is the loads of one file as it grew, and its tip is the last of them.
//   - A family is the loads of one source. It is kin to a file that has the path or name of one.
//   - A fragment is a last line that was loaded before all of it was written.
//   - Former means as in database format 5, which the first release wrote. See misread.go.
package overlap
