package overlap

import (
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

// believe weighs a beginning that the file shares with p. kin says that p's series has had the file's path or name.
func (c *fileCase) believe(p *Print, s strength, kin bool) belief {
	f := c.file
	samePath := p.samePath(&f.Print)
	elsewhere := !kin && !samePath
	switch {
	case s < strong && !kin && p.namedApart(&f.Print):
		return chance
	case s < strong && !p.Scope.sameFilter(f.Scope) && (p.Scope.Sheet != f.Scope.Sheet || s < likely && !samePath):
		return chance
	case elsewhere && !f.dated() && !f.Staged.HasIDs:
		return believedWithWarning
	case s == strong:
		return believed
	case samePath && c.pathWasReusedAfter(p):
		return c.whenReused(p, s)
	case elsewhere && c.ledger.StillThere(c.tipOf(p)):
		return c.whenSideBySide(p, s)
	}
	return believed
}

// pathWasReusedAfter reports whether the file's path has held another file since a print's series.
func (c *fileCase) pathWasReusedAfter(p *Print) bool {
	latest := c.latest()
	return latest != nil && latest.Series != p.Series && latest.Load > c.tipOf(p).Load
}

// whenReused weighs a short beginning that a file shares with an earlier holder of its path.
func (c *fileCase) whenReused(p *Print, s strength) belief {
	same := c.hasSameRecords(p)
	switch {
	case same && c.file.dated():
		return believed
	case same && s == likely:
		return believedWithWarning
	}
	return doubted
}

// whenSideBySide weighs a short beginning that two files share, neither of which can be the other renamed.
func (c *fileCase) whenSideBySide(p *Print, s strength) belief {
	same := c.hasSameRecords(p)
	isCopy := c.file.Path == "" || differInExtensionOnly(p.Path, c.file.Path)
	severalDays := min(p.Span.Last, c.file.Span.Last) > c.file.Span.First
	switch {
	case isCopy, same && (s == likely || severalDays), s == likely && severalDays:
		return believed
	case same, s == likely:
		return believedWithWarning
	}
	return doubted
}

// differInExtensionOnly is true of till.csv and till.csv.gz in one folder.
func differInExtensionOnly(original, path string) bool {
	stem, _, _ := strings.Cut(filepath.Base(original), ".")
	return filepath.Dir(original) == filepath.Dir(path) && strings.HasPrefix(filepath.Base(path), stem+".")
}
