package reload

import (
	"iter"

	"github.com/tally/tally/store/internal/keep/match"
)

// examplesShown is how many rows of one kind a question shows.
const examplesShown = 2

// Plan says what loading a file does.
type Plan struct {
	// Question, if set, stops the load.
	Question *Question
	// Reasons are the steps of the rule that led here, in order.
	Reasons []Reason
	// Exports are those that the file is a version of, and which become one.
	Exports []int64

	// Each row of the file is Added, has Changed a stored one, or is Known.
	Added, Changed, Known int64
	// Filled counts the known rows that bring columns which their stored rows lack.
	Filled int64
	// Outdated counts the known rows that a newer version lacks or has changed.
	Outdated  int64
	TakenBack int64
	// Vanishing and New are a row or two that the file lacks, and that only it has.
	Vanishing, New []match.Row

	// knownFirst counts the file's first rows, which are known by their bytes.
	knownFirst int64
	// notAdded holds the positions of the other rows that are not added, and written of those that are in a Change.
	notAdded, written match.Set
	changes           changeLog
}

// Reason is a step of the rule, as a sentence.
type Reason struct {
	// Text has a %s for Other, if that is set.
	Text  string
	Other *Version
}

// Close frees the plan's temporary file.
func (p *Plan) Close() { p.changes.file.Close() }

// ChangesRows reports whether the plan adds, changes or takes back any row.
func (p *Plan) ChangesRows() bool { return p.Added+p.Changed+p.Filled+p.TakenBack > 0 }

// Adds reports whether the file's row at a position is to be added.
func (p *Plan) Adds(position int64) bool {
	return position >= p.knownFirst && !p.notAdded.Has(uint32(position))
}

// Writes reports whether the file's row at a position is in a Change.
func (p *Plan) Writes(position int64) bool { return p.written.Has(uint32(position)) }

// HasChanges reports whether Changes yields any.
func (p *Plan) HasChanges() bool { return len(p.changes.latest) > 0 || p.changes.file.Size() > 0 }

// Changes yields the stored rows that do not stay as they are, some at a time. Each list is valid until the next.
func (p *Plan) Changes() iter.Seq2[[]Change, error] { return p.changes.all() }

func (p *Plan) explain(other *Version, text string) {
	p.Reasons = append(p.Reasons, Reason{Text: text, Other: other})
}

// knowFirst takes the file's first rows as stored.
func (p *Plan) knowFirst(rows int64) {
	p.knownFirst = rows
	p.Added -= rows
	p.Known += rows
}

// know takes one of the file's rows as stored.
func (p *Plan) know(given *match.Row) {
	p.notAdded.Add(given.Number)
	p.Added--
	p.Known++
}

// leaveOut takes some of the file's rows as stored.
func (p *Plan) leaveOut(given match.List) {
	for r := range given.All() {
		p.know(r)
	}
}

func (p *Plan) correct(given, stored *match.Row) {
	p.notAdded.Add(given.Number)
	p.Added--
	p.Changed++
	p.write(Correct, given, stored)
}

func (p *Plan) fill(given, stored *match.Row) {
	p.know(given)
	p.Filled++
	p.write(Fill, given, stored)
}

func (p *Plan) write(fate Fate, given, stored *match.Row) {
	p.written.Add(given.Number)
	p.changes.add(Change{Fate: fate, ID: stored.ID, Load: int64(stored.Load), Position: given.ID})
}

func (p *Plan) takeBack(stored *match.Row) {
	p.TakenBack++
	p.changes.add(Change{Fate: TakeBack, ID: stored.ID, Load: int64(stored.Load)})
}

// bringBack is for a row that was deleted by hand, and that the file has since changed.
// The ledger forgets the deleted row, and the file's is added.
func (p *Plan) bringBack(stored *match.Row) {
	p.changes.add(Change{Fate: TakeBack, ID: stored.ID, Load: int64(stored.Load)})
}
