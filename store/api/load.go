package api

import (
	"io"
	"strings"

	"github.com/tally/tally/store/problem"
)

// Source is something to load: the file at Name or, if Reader is set, a stream called Name.
type Source struct {
	Name   string
	Reader io.Reader
	// Each of these that is not empty is added to LoadOptions.Set, for this file alone.
	Kiosk, Runner, Type, Date string
	// Owner, if set, is the kiosk or runner if neither the file nor an option gives any.
	Owner string
}

// Feed is the files of a source in tally.toml, and how to read them. The source's name is Options.Source.
type Feed struct {
	Table string
	// Files are all that the source has now. They are remembered by their paths from Folder, which may move.
	Files   []Source
	Folder  string
	Options LoadOptions
	// Unread are the folders that could not be searched. They count as refused files.
	Unread []Source
	// Once, if set, takes the place of Options.Mode without counting as a change of options.
	Once Mode
	// Only, if set, is the path of the one file to look at.
	Only string
	// DryRun has everything undone afterwards.
	DryRun bool
}

// Loaded says what became of one file.
type Loaded struct {
	File string
	// Sheet is set if a pattern chose one of several tables in the file. Each of those has a Loaded of its own.
	Sheet string
	// ID is the new load, or 0 if the file changed nothing.
	ID int64
	// Format is what the file was read as.
	Format string
	// Preset names the known export that it was read as, such as "Square items", or is empty.
	Preset string
	// IsForgotten is set if it has only a forgotten runner's rows, and so was passed over.
	IsForgotten bool

	// Added counts the new rows, or a catalogue's entries.
	Added int64
	// Changed counts the stored rows that the file corrected, and TakenBack those that it lacks.
	Changed, TakenBack int64
	// Known counts the rows that earlier loads hold. Earlier is the last of those loads.
	Known, Earlier int64
	// Filled counts the known rows that gained columns.
	Filled int64
	// TookList is set if a counted file's catalogue or query took effect.
	TookList bool
	// Recategorised counts the flavors that the till has moved from one category to another.
	Recategorised int64

	// Bad counts the rows that SkipBad dropped, and Filtered those that Where left out.
	Bad, Filtered int64
	// Skipped counts an access log's requests that are no visits, and Voided the rows that the file marks as void.
	Skipped, Voided int64
	// NoSales counts a till's rows that are no sales, such as tips.
	NoSales int64

	// Total counts the table's rows afterwards, and Unmatched the visits in it that match no page.
	Total, Unmatched int64

	// Sums are those of the whole file, whether or not its rows were new.
	Sums FileSums

	// Reasons say which steps of the rule for loading again decided, a sentence each. Only a dry run has them.
	Reasons  []string
	Warnings []problem.Problem
}

// FileSums are what a file's rows come to, so that they can be held against the till or the service that wrote it.
// They are zero for a file with no rows.
type FileSums struct {
	// Amount sums the scoops, metres or views. In a catalogue it counts the entries.
	Amount FileSum
	// Detail sums the revenue in whole units of money, or the durations in seconds. For pages it counts the titles.
	Detail FileSum
	// First and Last are the earliest and the latest date, as YYYY-MM-DD. They are empty if no row has one.
	First, Last string
}

// FileSum is one of some FileSums.
type FileSum struct {
	// Figure is an exact number, such as "906" or "2222.40". It is empty if no row has a value.
	Figure string
	// From names the columns that it is from, such as "Qty" or "Price × scoops". It is empty if none gives it.
	From string
}

// Unloaded says what undoing a load took back.
type Unloaded struct {
	ID          int64
	Table, File string
	// Rows counts the rows removed, or the entries of a catalogue.
	Rows int64
	// Restored counts the rows put back as they were, which the load had changed or taken back.
	Restored int64
	// First and Last are the earliest and the latest date that its file had, or empty.
	First, Last string
	// Reloadable lists the files that held its rows and are still there. Loading one would bring the rows back.
	Reloadable []string
	// WasUpdated is set if an update had made the load, or had found a file's rows in it.
	WasUpdated bool
}

// NeededError is the kind of error for loads that cannot be undone while later ones stand.
type NeededError struct {
	// Arguments, given to `tally unload`, undo those loads and all that rest on them. Each is an id or a path.
	Arguments []string
}

func (*NeededError) Error() string { return "later loads rest on it" }

// Hint returns the advice to undo them all, with some more flags in its command.
func (e *NeededError) Hint(flags ...problem.Flag) string {
	words := []string{"tally unload"}
	for _, argument := range e.Arguments {
		words = append(words, problem.ShellWord(argument))
	}
	for _, flag := range flags {
		words = append(words, flag.String())
	}
	return "`" + strings.Join(words, " ") + "` undoes them together"
}

// Preview is a file as a load would understand it.
type Preview struct {
	File             string
	Format, Encoding string
	Gzipped          bool
	// Preset names the known export that it is read as, or is empty.
	Preset string
	// Sheet, Delimiter and HeaderLine are zero where the file has none.
	Sheet, Delimiter string
	HeaderLine       int
	// Fields are the table's. Sources says where the file has each, and is empty for one that it lacks.
	Fields, Sources []string
	// Reasons says why each field has those columns. It is empty for one that has none.
	Reasons []string
	// Count is how many rows the file holds, and Rows are the first of them.
	Count    int64
	Rows     [][]Value
	Sums     FileSums
	Warnings []problem.Problem
}

// Trial is what a load would do.
type Trial struct {
	// Previews has an entry for each file that could be read.
	Previews []*Preview
	// Results has one for each file, unless the database cannot be written now, or
	// does not exist and there is just one. Its IDs are those that the loads would get.
	Results  []Loaded
	Warnings []problem.Problem
}
