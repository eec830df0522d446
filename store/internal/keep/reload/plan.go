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
	// Exports are those that the file is a version of. If there are several, they become one.
	Exports []int64

	// Each row of the file is Added, has Changed a stored one, or is Known.
	Added, Changed, Known int64
	// Filled counts the known rows that bring columns which their stored rows lack.
	Filled int64
	// SharedWith is the last load of another export that holds some of the rows, or 0.
	SharedWith int64
	// Outdated counts the known rows that a newer version lacks or has changed.
	Outdated  int64
	TakenBack int64
	// Vanishing and New are a row or two that the file lacks, and that only it has.
	Vanishing, New []match.Row

	// Anew is set if a corrected row takes the file's values whole, NULLs included, unless another export has it.
	Anew bool
	// Fingerprints are to be stored with the file's version.
	Fingerprints []int64
	// KnownFirst counts the file's first rows, which are known by their bytes.
	KnownFirst int64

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

// IsLoad reports whether the plan does anything that there would be to undo.
func (p *Plan) IsLoad() bool { return p.Added > 0 || p.HasChanges() }

// Adds reports whether the file's row at a position is to be added.
func (p *Plan) Adds(position int64) bool {
	return position >= p.KnownFirst && !p.notAdded.Has(uint32(position))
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

// knowFirst counts the file's first rows as already loaded.
func (p *Plan) knowFirst(rows int64) {
	p.KnownFirst = rows
	p.Added -= rows
	p.Known += rows
}

// know counts one of the file's rows as already loaded.
func (p *Plan) know(given *match.Row) {
	p.notAdded.Add(given.Number)
	p.Added--
	p.Known++
}

// update pairs one of the file's rows with a stored one. That gets its values if corrects is set, and otherwise only
// those that it lacks.
func (p *Plan) update(given, stored *match.Row, corrects bool) {
	p.know(given)
	switch {
	case corrects:
		p.Known--
		p.Changed++
		fate := Correct
		if p.Anew && !stored.Is(match.Shared) {
			fate = Overwrite
		}
		p.write(fate, given, stored)
	case given.HasMoreThan(stored):
		p.Filled++
		p.write(Fill, given, stored)
	}
}

// rename pairs one of the file's rows with a stored one that differs only in its kiosk or runner.
func (p *Plan) rename(given, stored *match.Row) {
	p.know(given)
	p.Known--
	p.Changed++
	p.write(Rename, given, stored)
}

// claim records the file's row as its export's claim on a stored one.
func (p *Plan) claim(given, stored *match.Row) { p.write(Claim, given, stored) }

func (p *Plan) write(fate Fate, given, stored *match.Row) {
	p.written.Add(given.Number)
	p.changes.add(Change{Fate: fate, ID: stored.ID, Load: int64(stored.Load), Position: given.ID})
}

// release ends the claim that a stored row was read from.
func (p *Plan) release(stored *match.Row) {
	p.changes.add(Change{Fate: Release, ID: stored.ID, Load: int64(stored.Load), StatedBy: int64(stored.StatedBy)})
}

// takeBack removes a stored row, unless another export has it too.
func (p *Plan) takeBack(stored *match.Row) {
	if stored.Is(match.Shared) {
		p.release(stored)
		return
	}
	p.TakenBack++
	p.remove(stored)
}

// remove has the table and the ledger forget a stored row.
func (p *Plan) remove(stored *match.Row) {
	p.changes.add(Change{Fate: TakeBack, ID: stored.ID, Load: int64(stored.Load)})
}
