package reload

import "iter"

// Plan says what loading a file does.
type Plan struct {
	// Question, if set, stops the load.
	Question *Question
	// Sources are those that the file is a version of, and which become one.
	Sources []int64
	// Each row of the file is Added, has Changed a stored one, or is Known. Filled counts
	// the known ones that bring columns which their stored rows lack.
	Added, Changed, Known, Filled int64
	TakenBack                     int64
	// Outdated counts the known rows that a newer version lacks or has changed.
	Outdated int64
	// Vanishing and New are a row or two that the file lacks, and that only it has.
	Vanishing, New []Row

	// known is the position of the first row that is not known by its bytes.
	known int64
	// kept and written hold the positions of the rows that are not added, and of those among them that are in a Change.
	kept, written bitset
	scratch       *scratch
	changes       *pile
}

// shown is how many rows of one kind a question shows.
const shown = 2

func newPlan(c Case) *Plan {
	s := &scratch{}
	return &Plan{Added: c.Rows.Count, scratch: s, changes: s.newPile()}
}

// Close frees the plan's temporary file.
func (p *Plan) Close() { p.scratch.Close() }

// Adds reports whether the file's row at a position is to be added.
func (p *Plan) Adds(position int64) bool { return position >= p.known && !p.kept.has(uint32(position)) }

// Writes reports whether the file's row at a position is in a Change.
func (p *Plan) Writes(position int64) bool { return p.written.has(uint32(position)) }

// Fate is what becomes of a stored row.
type Fate int32

// The fates.
const (
	TakeBack Fate = iota
	// Correct gives it the values of the file's row, and Fill only those that it lacks.
	Correct
	Fill
)

// Change is the fate of one stored row.
type Change struct {
	Fate     Fate
	ID, Load int64
	// Position is that of the file's row, unless the stored one is taken back.
	Position int64
}

// Changes yields the stored rows that do not stay as they are.
func (p *Plan) Changes() iter.Seq2[Change, error] {
	return func(yield func(Change, error) bool) {
		for r := range listOf(p.changes).all() {
			if !yield(Change{Fate(r.Amount), r.ID, int64(r.Load), int64(r.number)}, nil) {
				return
			}
		}
		if p.scratch.err != nil {
			yield(Change{}, p.scratch.err)
		}
	}
}

// note keeps a Change, in the shape of a Row so that a pile can hold it.
func (p *Plan) note(fate Fate, stored *Row, position uint32) {
	p.changes.add(&Row{ID: stored.ID, Load: stored.Load, Amount: int32(fate), number: position})
	if fate != TakeBack {
		p.written.add(position)
	}
}

func (p *Plan) takeBack(stored *Row) {
	p.note(TakeBack, stored, 0)
	p.TakenBack++
}

func (p *Plan) keep(r *Row) {
	p.kept.add(r.number)
	p.Added, p.Known = p.Added-1, p.Known+1
}

func (p *Plan) leaveOut(rows list) {
	for r := range rows.all() {
		p.keep(r)
	}
}

// update takes a file's row for a stored one.
func (d *decision) update(our, their *Row) {
	switch corrects := our.corrects(their, d.Replaces != nil); {
	case corrects && their.Deleted:
		// A row that was deleted by hand comes back once the file changes it.
		d.note(TakeBack, their, 0)
	case corrects:
		d.keep(our)
		d.note(Correct, their, our.number)
		d.Known, d.Changed = d.Known-1, d.Changed+1
	case our.Given&^their.Given != 0:
		d.keep(our)
		d.note(Fill, their, our.number)
		d.Filled++
	default:
		d.keep(our)
	}
}

// Question is why a load stops.
type Question struct {
	Kind Kind
	// Other is the version that the file was held against.
	Other *Version
}

// Kind is a kind of question.
type Kind int

// The kinds.
const (
	// InDoubt asks whether the file is a version of Other, or of another source.
	InDoubt Kind = iota
	// SomeVanish and MostVanish ask whether the rows that it lacks are to go.
	SomeVanish
	MostVanish
	// OlderHasMore asks about its rows that Other, which ends later, lacks.
	OlderHasMore
	// MendedDate asks about rows from long before its start, which Other had.
	MendedDate
)
