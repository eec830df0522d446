package load

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/evidence"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/reload"
)

// This file shares what one file of sales proves of its columns. A file that proves nothing itself is read as the
// others with its headers have proved. misread.go is for a proof that comes after such a file was stored.

// proofs holds, for each subject, the version that proves it and ends latest, among the files of one command.
type proofs map[subject]*reload.Version

// subject is what a proof is about.
type subject struct {
	headers int64
	// priceColumn is empty for the proof that a refund has its own row.
	priceColumn string
	// who digests one kiosk. It is 0 for any.
	who int64
}

// add notes what a file proves.
func (p proofs) add(f *file) {
	v := new(f.version)
	if v.PriceBasis == evidence.Proof {
		p.keepLater(subject{headers: v.Headers, priceColumn: v.PriceColumn, who: v.OnlyWho}, v)
		p.keepLater(subject{headers: v.Headers, priceColumn: v.PriceColumn}, v)
	}
	if v.Refunds == evidence.Proof {
		p.keepLater(subject{headers: v.Headers}, v)
	}
}

func (p proofs) keepLater(s subject, v *reload.Version) {
	kept := p[s]
	// The digest breaks a tie, so that the order of the files makes no difference.
	if kept == nil || cmp.Or(cmp.Compare(v.Last, kept.Last), cmp.Compare(v.Digest, kept.Digest)) > 0 {
		p[s] = v
	}
}

// ofPrice returns what other files have proved a file's prices to mean, or "". Two tills may share their headers, so
// the files of its own kiosk come first. t is nil if there is no database to ask.
func (p proofs) ofPrice(t *db.Tx, f *file) (evidence.Meaning, error) {
	v := &f.version
	for _, who := range slices.Compact([]int64{v.OnlyWho, 0}) {
		candidates := []*reload.Version{p[subject{headers: v.Headers, priceColumn: v.PriceColumn, who: who}]}
		if t != nil {
			stored, err := ledger.PriceProofs(t, v, who)
			if err != nil {
				return "", err
			}
			candidates = append(candidates, stored...)
		}
		if proof := firstBesides(f, candidates); proof != nil {
			return proof.PriceMeans, nil
		}
	}
	return "", nil
}

// ofRefunds reports whether another file has proved that a file's refunds have rows of their own. t may be nil.
func (p proofs) ofRefunds(t *db.Tx, f *file) (bool, error) {
	candidates := []*reload.Version{p[subject{headers: f.version.Headers}]}
	if t != nil {
		stored, err := ledger.RefundProofs(t, &f.version)
		if err != nil {
			return false, err
		}
		candidates = append(candidates, stored...)
	}
	return firstBesides(f, candidates) != nil, nil
}

// firstBesides returns the first of some proofs that is not nil, and is not just the file's own beginning. If the whole
// file proves nothing, its later rows must contradict that beginning, and loading in pieces must give the same rows as
// loading whole.
func firstBesides(f *file, candidates []*reload.Version) *reload.Version {
	for _, v := range candidates {
		if v != nil && !isBeginningOf(f, v) {
			return v
		}
	}
	return nil
}

func isBeginningOf(f *file, v *reload.Version) bool {
	startsAlike := f.version.HasPathOf(v) || f.version.Head == v.Head
	if !startsAlike || !f.version.SameScope(v.Scope) {
		return false
	}
	// A file that cannot be read again fails when it is stored.
	return hasBeginning(f.content, f.version.Size, v)
}

// hasGuessed reports whether a proof in another file could change the file's rows.
func (f *file) hasGuessed() bool {
	guessedPrice := f.version.PriceBasis == evidence.Guess && f.PriceMatters
	return guessedPrice || f.version.Refunds == evidence.Guess
}

// shareProofs replaces the guesses of some files with what the command's other files, or the database's, have proved.
// It is called before the write lock is taken.
func (r *reading) shareProofs(files []*file) error {
	if !slices.ContainsFunc(files, (*file).hasGuessed) {
		return nil
	}
	if r.ask(func(t *db.Tx) error { return r.replaceGuesses(t, files) }) {
		return nil
	}
	return r.replaceGuesses(nil, files)
}

// replaceGuesses has each file that made a guess go by a proof, if there is one. t may be nil.
func (r *reading) replaceGuesses(t *db.Tx, files []*file) error {
	for _, f := range files {
		if err := r.replaceGuess(t, f); err != nil {
			return err
		}
	}
	return nil
}

func (r *reading) replaceGuess(t *db.Tx, f *file) error {
	if f.fault != nil {
		return nil
	}
	v := &f.version
	rowsChange := false
	if v.PriceBasis == evidence.Guess {
		means, err := r.proofs.ofPrice(t, f)
		if err != nil {
			return err
		}
		if means != "" {
			rowsChange = means != v.PriceMeans && f.PriceMatters
			f.parsed.RememberedPrice = means
			v.PriceMeans = means
			v.PriceBasis = evidence.Memory
		}
	}
	if v.Refunds == evidence.Guess {
		haveRows, err := r.proofs.ofRefunds(t, f)
		if err != nil {
			return err
		}
		f.parsed.RefundsHaveRows = haveRows
		rowsChange = rowsChange || haveRows
	}
	if rowsChange {
		r.readAgain(f)
	}
	return nil
}

// learntOfRefunds reports whether a file has just the bytes of a version that passed over refunded sales by a guess,
// and another file has since proved that they are to be kept.
func learntOfRefunds(f *file, v *reload.Version) bool {
	return f.digests.are(v) && v.Refunds == evidence.Guess && f.version.Refunds == evidence.Memory
}

// completeMeanings sets the last fields of c.File.Meanings: the version that it supersedes, and the count and span of
// the refunded sales that it passed over. Of a file that has grown, it counts only the new ones.
func completeMeanings(f *file, c reload.Case) error {
	if earlier := cmp.Or(c.Grown, c.Replaces); earlier != nil {
		c.File.Supersedes = earlier.ID
	}
	if f.Refunded == nil {
		return nil
	}
	var known int64
	if c.Grown != nil {
		if f.digests.are(c.Grown) {
			return nil
		}
		lines, err := linesWithin(f.content, c.Grown.Size)
		if err != nil {
			return err
		}
		known, err = f.Refunded.After(lines)
		if err != nil {
			return err
		}
	}
	var refunded reload.Version
	err := refunded.Describe(f.Refunded, known, false)
	c.File.Refunded = refunded.Rows
	c.File.RefundedFirst, c.File.RefundedLast = refunded.First, refunded.Last
	return err
}
