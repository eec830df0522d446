package input

import (
	"cmp"
	"maps"
	"slices"
)

// maxColumnName is the longest name that a record can give a column.
const maxColumnName = 1 << 10

// columnSet numbers the columns of a format whose records name their own cells.
type columnSet map[string]int

func (c columnSet) has(name string) bool {
	_, ok := c[name]
	return ok
}

// place returns the column of a name, which is a new one if need be.
func (c columnSet) place(name string) int {
	if !c.has(name) {
		c[name] = len(c)
	}
	return c[name]
}

func (c columnSet) names() []string {
	names := make([]string, len(c))
	for name, column := range c {
		names[column] = name
	}
	return names
}

// commonNames keeps the commonest of a file's names in bounded memory. There may be no end
// to them: an object may be keyed by ids, and a visitor chooses the names of a request's headers.
type commonNames struct {
	most int
	uses map[string]*nameUse
	seen int
}

type nameUse struct {
	name   string
	order  int
	weight float64
}

func newCommonNames(most int) *commonNames {
	return &commonNames{most: most, uses: map[string]*nameUse{}}
}

func (c *commonNames) add(name []byte, weight float64) {
	if use := c.uses[string(name)]; use != nil {
		use.weight += weight
		return
	}
	if len(c.uses) >= 2*c.most {
		c.dropRarest()
	}
	use := &nameUse{string(name), c.seen, weight}
	c.uses[use.name] = use
	c.seen++
}

func (c *commonNames) dropRarest() {
	uses := slices.SortedFunc(maps.Values(c.uses), func(a, b *nameUse) int { return cmp.Or(cmp.Compare(b.weight, a.weight), a.order-b.order) })
	for _, use := range uses[min(c.most, len(uses)):] {
		delete(c.uses, use.name)
	}
}

// placeIn gives the commonest names their columns, in the order in which they first stood.
func (c *commonNames) placeIn(columns columnSet) {
	c.dropRarest()
	for _, use := range slices.SortedFunc(maps.Values(c.uses), func(a, b *nameUse) int { return a.order - b.order }) {
		columns.place(use.name)
	}
}
