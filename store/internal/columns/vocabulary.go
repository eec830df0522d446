package columns

import (
	"strings"
	"sync"

	"github.com/tally/tally/store/internal/language"
)

// rank is how well a header names a field. Zero is not at all.
type rank int

// The ranks that start with "other" are those of language.Words.Other.
const (
	otherWeak rank = 2 * (iota + 1)
	weak
	otherAlias
	alias
	ownName
	otherPreferred
	preferred
)

// vocabulary holds the rank of each header for one field.
type vocabulary struct {
	// core has the core headers as they are spelled, and folded has every header.
	core, folded map[string]rank
	// numbered lets a header end in a number, as a repeated one does once renamed.
	numbered bool
}

// vocabularies holds each that has been made, since one takes longer than reading a small file, and more memory.
var vocabularies = struct {
	sync.Mutex
	made map[wording]vocabulary
}{made: map[wording]vocabulary{}}

// wording is what a field's vocabulary is made from.
type wording struct {
	name     string
	words    language.Words
	numbered bool
}

// vocabulary returns the field's, which must not be changed.
func (f Field) vocabulary() vocabulary {
	vocabularies.Lock()
	defer vocabularies.Unlock()
	w := wording{f.Name, f.Words, f.IsDistance}
	if _, ok := vocabularies.made[w]; !ok {
		vocabularies.made[w] = newVocabulary(w)
	}
	return vocabularies.made[w]
}

func newVocabulary(w wording) vocabulary {
	v := vocabulary{core: map[string]rank{}, folded: map[string]rank{}, numbered: w.numbered}
	core, other := w.words.Core, w.words.Other
	for r, list := range map[rank]string{weak: core.Weak, alias: core.Aliases, ownName: w.name, preferred: core.Preferred} {
		enter(v.core, list, r, runTogether)
		enter(v.folded, list, r, language.Fold)
	}
	for r, list := range map[rank]string{otherWeak: other.Weak, otherAlias: other.Aliases, otherPreferred: other.Preferred} {
		enter(v.folded, list, r, language.Fold)
	}
	return v
}

func enter(ranks map[string]rank, list string, r rank, key func(string) string) {
	for header := range strings.SplitSeq(list, ",") {
		if k := key(header); k != "" {
			ranks[k] = max(ranks[k], r)
		}
	}
}

// rank returns how well a heading names the field. "Distance (km)" ranks just
// below "Distance", which is why the ranks go up in twos.
func (v vocabulary) rank(h heading) rank {
	r := max(v.folded[h.foldedWhole], v.folded[h.foldedStem]-1, 0)
	if v.numbered {
		r = max(r, v.folded[h.unnumbered()]-1)
	}
	return r
}

// coreRank is rank by the core headers alone.
func (v vocabulary) coreRank(h heading) rank { return max(v.core[h.whole], v.core[h.stem]-1, 0) }
