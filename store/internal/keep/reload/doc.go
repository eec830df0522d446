// Package reload is the rule for loading again, which docs/reloading.md states. It takes a file's checked rows and the
// History of earlier loads. It gives a Plan: which rows to add, change and take back, or what to ask, and why.
// It changes nothing.
//
// Start with Decide, in decide.go. It takes these steps, each in a file of its own:
//
//   - grown.go sets aside the rows that are known by the file's bytes.
//   - near.go finds the exports that could hold the same rows, in a crowd by the fingerprints of crowd.go.
//   - relation.go says which of them it is a version of, and renamed.go whether a kiosk has another name there.
//     aliases.go has what the user's aliases mean for those steps.
//   - voids.go takes back the rows that the file marks as void.
//   - reach.go finds the stored rows on which the file has the last word.
//   - revise.go brings those in line with the file, and question.go asks before too many go.
//     mended.go asks about a first row that may have had a mistyped date.
//   - share.go counts once the workouts and visits that another export has. Package workout says when two are one.
//   - miles.go asks if the workouts that were paired seem to be in another unit.
//
// Throughout, "given" rows are the file's and "stored" rows are the table's. Package match compares them.
package reload
