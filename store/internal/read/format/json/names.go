package json

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/read/record"
)

// commonNames keeps the commonest of a file's names in bounded memory. There may be no end to them: an object may be
// keyed by ids, and a visitor chooses the names of a request's headers.
type commonNames struct {
	limit int
	uses  map[string]*nameUse
	// added counts the names that have been put in uses, those dropped since included.
	added int
}

type nameUse struct {
	name string
	// order is lower for a name that was met earlier.
	order  int
	weight float64
}

func newCommonNames(limit int) *commonNames {
	return &commonNames{limit: limit, uses: map[string]*nameUse{}}
}

// add counts one use of a name.
func (c *commonNames) add(name []byte, weight float64) {
	if use := c.uses[string(name)]; use != nil {
		use.weight += weight
		return
	}
	// Dropping half at a time spreads the cost of sorting over many names.
	if len(c.uses) >= 2*c.limit {
		c.dropRarest()
	}
	use := &nameUse{name: string(name), order: c.added, weight: weight}
	c.uses[use.name] = use
	c.added++
}

// dropRarest leaves no more names than the limit.
func (c *commonNames) dropRarest() {
	if len(c.uses) <= c.limit {
		return
	}
	uses := slices.SortedFunc(maps.Values(c.uses), commonestFirst)
	for _, use := range uses[c.limit:] {
		delete(c.uses, use.name)
	}
}

// addTo gives the commonest names their columns, in the order in which they were met.
func (c *commonNames) addTo(columns record.Columns) {
	c.dropRarest()
	for _, use := range slices.SortedFunc(maps.Values(c.uses), earliestFirst) {
		columns.Add(use.name)
	}
}

func earliestFirst(a, b *nameUse) int { return cmp.Compare(a.order, b.order) }

func commonestFirst(a, b *nameUse) int {
	return cmp.Or(cmp.Compare(b.weight, a.weight), earliestFirst(a, b))
}
