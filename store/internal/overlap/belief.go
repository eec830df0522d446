package overlap

import (
	"cmp"
	"path/filepath"
	"strings"
)

// belief is what is made of a file that begins as an earlier one does.
type belief int

const (
	chance              belief = iota // the two are of different sources
	doubted                           // the rows are added, with a warning
	believedWithWarning               // they are left out, with a warning
	believed
)

// believe weighs a beginning that the file shares with p. familiar says that p's series has had the file's path or name.
func (c *fileCase) believe(p *Print, s strength, familiar bool) belief {
	f, same := c.file, c.hasSameRecords(p)
	latest := c.latest()
	switch {
	case !familiar && s < strong && p.namedApart(&f.Print):
		return chance
	case !p.Scope.sameFilter(f.Scope) && s < strong && (p.Scope.Sheet != f.Scope.Sheet || s < likely && !p.samePath(&f.Print)):
		return chance
	case !familiar && !p.samePath(&f.Print) && !f.dated() && !f.Staged.HasIDs:
		return believedWithWarning
	case s == strong:
		return believed
	case p.samePath(&f.Print) && latest != nil && latest.Series != p.Series && latest.Load > c.tipOf(p).Load:
		// The path has held another file since.
		return whenReused(s, same, f.dated())
	case !familiar && !p.samePath(&f.Print) && c.ledger.StillThere(c.tipOf(p)):
		return c.whenSideBySide(p, s, same)
	}
	return believed
}

func (c *fileCase) tipOf(p *Print) *Print { return cmp.Or(c.tips[p.Series], p) }

// whenReused weighs a short beginning that a file shares with an earlier holder of its path.
func whenReused(s strength, same, dated bool) belief {
	switch {
	case same && dated:
		return believed
	case same && s == likely:
		return believedWithWarning
	}
	return doubted
}

// whenSideBySide weighs a short beginning that two files share, neither of which can be the other renamed.
func (c *fileCase) whenSideBySide(p *Print, s strength, same bool) belief {
	stem, _, _ := strings.Cut(filepath.Base(p.Path), ".")
	isCopy := c.file.Path == "" || strings.HasPrefix(filepath.Base(c.file.Path), stem+".") && filepath.Dir(p.Path) == filepath.Dir(c.file.Path)
	severalDays := min(p.Span.Last, c.file.Span.Last) > c.file.Span.First
	switch {
	case isCopy, same && (s == likely || severalDays), s == likely && severalDays:
		return believed
	case same, s == likely:
		return believedWithWarning
	}
	return doubted
}
