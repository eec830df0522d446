// Package pattern finds files. It takes a path with *, ** and placeholders such as {kiosk} in it, and gives the
// files that match, each with the text that its placeholders matched. Start with ForInput, and then Pattern.Find.
//
// It is written here because libraries give [, ? and braces meanings that would surprise in a file's name, and none
// returns what a placeholder matched.
package pattern

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/paths"
	"github.com/tally/tally/store"
)

// Match is a path that fits a pattern.
type Match struct {
	Path string
	// Values holds the text that each placeholder matched. A date is given as YYYY-MM-DD.
	Values map[string]string
}

// Input returns the match as a file to load, whose rows take the values from its path.
func (m Match) Input() store.Source {
	return store.Source{
		Name:   m.Path,
		Kiosk:  m.Values["kiosk"],
		Runner: m.Values["runner"],
		Type:   m.Values["type"],
		Date:   m.Values["date"],
	}
}

// Unread is a path that could not be searched. Its Values are those matched on the way to it.
type Unread struct {
	Match
	Err error
}

// Pattern is a path. A * matches part of a name, and ** any number of folders.
// An accented letter matches whether it is one character or, as macOS writes it, two.
type Pattern struct {
	// root is the path up to the first name that is not plain, and parts are the names from there on.
	root  string
	parts []part
}

// New returns the pattern for a path that starts from a folder. The folder's own
// name is plain text, and so are braces around anything but one of Placeholders.
func New(folder, path string) Pattern { return newPattern(folder, path, Placeholders) }

// ForOutput is New for the files of an output, whose path may also hold {flavor}, {month} and the like.
func ForOutput(folder, path string) Pattern { return newPattern(folder, path, option.SplitWords) }

func newPattern(folder, path string, placeholders []string) Pattern {
	p := Pattern{root: folder}
	if filepath.IsAbs(path) {
		volume := filepath.VolumeName(path)
		p.root = volume + string(filepath.Separator)
		path = strings.TrimPrefix(path, volume)
	}
	for _, name := range namesIn(path) {
		next := newPart(name, placeholders)
		if p.parts == nil && next.isPlain() {
			p.root = filepath.Join(p.root, name)
		} else {
			p.parts = append(p.parts, next)
		}
	}
	return p
}

// namesIn splits a path, and spells out its short forms: "**.csv" means "**/*.csv", and "in/**" means "in/**/*".
func namesIn(path string) []string {
	var names []string
	for name := range strings.SplitSeq(filepath.ToSlash(path), "/") {
		if name == "" || name == "." {
			continue
		}
		if strings.HasPrefix(name, anyFolders) && strings.Trim(name, "*") != "" {
			names = append(names, anyFolders)
		}
		names = append(names, name)
	}
	if len(names) > 0 && names[len(names)-1] == anyFolders {
		names = append(names, "*")
	}
	return names
}

// Plain returns the pattern for just one path, whatever characters it holds.
func Plain(path string) Pattern { return Pattern{root: path} }

// ForInput is New, unless a file of just that name exists. Then the pattern is plain.
func ForInput(folder, path string) Pattern {
	whole := paths.InFolder(folder, path)
	if exists(whole) {
		return Plain(whole)
	}
	return New(folder, path)
}

// IsPlain reports whether the pattern is just one path.
func (p Pattern) IsPlain() bool { return p.parts == nil }

// Root returns the path of a plain pattern, or else the folder that all its matches are under.
func (p Pattern) Root() string { return filepath.Clean(p.root) }

// Equal reports whether two patterns are the same, from the current folder.
func (p Pattern) Equal(other Pattern) bool {
	sameText := func(a, b part) bool { return a.text == b.text }
	return paths.Absolute(p.Root()) == paths.Absolute(other.Root()) && slices.EqualFunc(p.parts, other.parts, sameText)
}

// Matches reports whether a path, which need not exist, fits a pattern that has no **.
func (p Pattern) Matches(path string) bool {
	path = paths.Absolute(path)
	names := make([]string, len(p.parts))
	for i := range slices.Backward(names) {
		names[i] = filepath.Base(path)
		path = filepath.Dir(path)
	}
	values := map[string]string{}
	for i, part := range p.parts {
		var ok bool
		values, ok = part.match(names[i], values)
		if !ok {
			return false
		}
	}
	root := paths.Absolute(p.Root())
	return path == root || paths.Existing(root).Has(path)
}

// Find returns the files that match, in order, and the folders that could not be read.
// A plain pattern matches whatever is at its path. ** does not follow links, so a loop of them does no harm.
func (p Pattern) Find() ([]Match, []Unread) {
	var s search
	root := asOnDisk(p.Root())
	if p.IsPlain() {
		if _, err := os.Stat(root); err != nil {
			s.noteFailure(err, nil)
			return nil, s.unread
		}
		return []Match{{Path: root}}, nil
	}
	s.walk(root, p.parts, map[string]string{})
	// With two ** in a pattern, a file can be reached twice.
	slices.SortStableFunc(s.matches, func(a, b Match) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(s.matches, func(a, b Match) bool { return a.Path == b.Path }), s.unread
}
