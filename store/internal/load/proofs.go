package load

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/evidence"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/reload"
)

// This file has a file of sales that proves nothing read as the others with its headers have proved.
// misread.go is for a proof that comes too late.

// proofs holds the last file of one command that proved each subject.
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

// firstBesides returns the first of some proofs that is not nil, and is not just a file's own beginning. The rest of
// the file speaks against such a proof, and loading in pieces must give the same rows as loading whole.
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
	begun, _ := beginnings(f.content, f.version.Size, []*reload.Version{v})
	return begun != nil
}

// hasGuessed reports whether a proof in another file could change the file's rows.
func (f *file) hasGuessed() bool {
	guessedPrice := f.version.PriceBasis == evidence.Guess && f.PriceMatters
	return guessedPrice || f.version.Refunds == evidence.Guess
}

// shareProofs has those of some files that made a guess read as the command's other files, or the database's,
// have proved. It is for before the write lock is taken.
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

// learntOfRefunds reports whether a file is just a version that passed over refunded sales, and is known to keep them.
func learntOfRefunds(f *file, v *reload.Version) bool {
	return f.digests.are(v) && v.Refunds == evidence.Guess && f.version.Refunds == evidence.Memory
}

// completeMeanings gives the version of a case the one that it supersedes, and the refunded sales that it is the first
// to pass over.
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

// linesWithin counts the line ends in a file's first bytes.
func linesWithin(c content, size int64) (lines int64, err error) {
	err = c.unpacked(func(r *bufio.Reader) error {
		beginning := bufio.NewReader(io.LimitReader(r, size))
		for {
			piece, err := beginning.ReadSlice('\n')
			if bytes.HasSuffix(piece, []byte("\n")) {
				lines++
			}
			if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
				return err
			}
		}
	})
	if errors.Is(err, io.EOF) {
		return lines, nil
	}
	return lines, err
}
