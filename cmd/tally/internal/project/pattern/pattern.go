// Package pattern finds files by a path with *, ** and places such as {kiosk} in it.
//
// It is written here because libraries give [, ? and braces meanings that
// would surprise in a file's name, and none returns what a place matched.
package pattern

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Places lists what may stand between braces.
var Places = []string{"kiosk", "runner", "type", "date"}

// Match is a file, with the text that each place matched. A date is given as YYYY-MM-DD.
type Match struct {
	Path   string
	Values map[string]string
	// Err is set if the path could not be searched.
	Err error
}

// Pattern is a path. A * matches part of a name, and ** any number of folders.
// An accented letter matches whether it is one character or, as macOS writes it, two.
type Pattern struct {
	// root is the folder before the first part that is not plain.
	root  string
	parts []part
}

// part is one name in a path.
type part struct {
	// text is as written. It is all there is to a plain name, and to **.
	text   string
	regexp *regexp.Regexp
	places []string
}

var special = regexp.MustCompile(`\*+|\{\w+\}`)

// copyNumber matches what a browser adds to the name of a second download, as in "Ada (1).csv".
const copyNumber = `(?: ?\(\d{1,3}\))*`

// New returns the pattern for a path that starts from a folder. The folder's own
// name is plain text, and so are braces around anything but a place.
func New(folder, path string) Pattern {
	p := Pattern{root: folder}
	if filepath.IsAbs(path) {
		p.root = filepath.VolumeName(path) + string(filepath.Separator)
		path = path[len(filepath.VolumeName(path)):]
	}
	for name := range strings.SplitSeq(filepath.ToSlash(path), "/") {
		// "**.csv" means "**/*.csv".
		if strings.HasPrefix(name, "**") && strings.Trim(name, "*") != "" {
			p.parts = append(p.parts, part{text: "**"})
		}
		next := newPart(name)
		switch {
		case name == "" || name == ".":
		case p.parts == nil && next.regexp == nil && name != "**":
			p.root = filepath.Join(p.root, name)
		default:
			p.parts = append(p.parts, next)
		}
	}
	if n := len(p.parts); n > 0 && p.parts[n-1].text == "**" {
		p.parts = append(p.parts, newPart("*"))
	}
	return p
}

// Plain returns the pattern for just one path, whatever characters it holds.
func Plain(path string) Pattern { return Pattern{root: path} }

func newPart(name string) part {
	name = norm.NFC.String(name)
	p := part{text: name}
	// expression matches the name up to done.
	expression, done := "", 0
	for _, at := range special.FindAllStringIndex(name, -1) {
		start, end := at[0], at[1]
		place := strings.Trim(name[start:end], "{}")
		var wildcard string
		switch {
		case name[start] == '*':
			wildcard = `.*`
		case place == "date":
			wildcard = `(\d{4}-\d\d-\d\d|\d{8})`
			p.places = append(p.places, place)
		case slices.Contains(Places, place):
			wildcard = `(.+?)`
			p.places = append(p.places, place)
		default:
			continue
		}
		expression += literal(name[done:start]) + wildcard
		done = end
		if name[start] == '{' && (end == len(name) || name[end] == '.') {
			expression += copyNumber
		}
	}
	if done > 0 && name != "**" {
		p.regexp = regexp.MustCompile(`(?s)^` + expression + literal(name[done:]) + `$`)
	}
	return p
}

// literal returns the expression that matches some text. A byte that is not UTF-8
// would not compile, so it becomes U+FFFD, which is how regexp reads it in a name.
func literal(text string) string { return regexp.QuoteMeta(string([]rune(text))) }

// IsPlain reports whether the pattern is just one path.
func (p Pattern) IsPlain() bool { return p.parts == nil }

// Root returns the path of a plain pattern, or else the folder that all its matches are under.
func (p Pattern) Root() string { return filepath.Clean(p.root) }

// Equal reports whether two patterns are the same, from the current folder.
func (p Pattern) Equal(q Pattern) bool {
	ours, _ := filepath.Abs(p.Root())
	theirs, _ := filepath.Abs(q.Root())
	return ours == theirs && slices.EqualFunc(p.parts, q.parts, func(a, b part) bool { return a.text == b.text })
}

// Braced returns the words that a path has between braces, whether they are places or not.
func Braced(path string) (words []string) {
	for _, text := range special.FindAllString(path, -1) {
		if text[0] == '{' {
			words = append(words, strings.Trim(text, "{}"))
		}
	}
	return words
}

// match returns values with those of the part's places added, or nil if it does not match a name.
func (p part) match(name string, values map[string]string) map[string]string {
	name = norm.NFC.String(name)
	if p.regexp == nil {
		if name != p.text {
			return nil
		}
		return values
	}
	found := p.regexp.FindStringSubmatch(name)
	if found == nil || isHidden(name) && !isHidden(p.text) {
		return nil
	}
	values = maps.Clone(values)
	for i, place := range p.places {
		value := found[i+1]
		if place == "date" && len(value) == 8 {
			value = value[:4] + "-" + value[4:6] + "-" + value[6:]
		}
		if earlier, twice := values[place]; twice && !strings.EqualFold(earlier, value) {
			return nil
		}
		values[place] = value
	}
	return values
}

// isHidden reports whether a name is hidden, or that of the file that Office keeps beside an open one.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") }

// Matches reports whether a path, which need not exist, fits a pattern that has no **.
func (p Pattern) Matches(path string) bool {
	root, _ := filepath.Abs(p.Root())
	path, _ = filepath.Abs(path)
	values := map[string]string{}
	for _, part := range slices.Backward(p.parts) {
		if part.match(filepath.Base(path), values) == nil {
			return false
		}
		path = filepath.Dir(path)
	}
	if path == root {
		return true
	}
	ours, err := os.Stat(root)
	theirs, _ := os.Stat(path)
	return err == nil && os.SameFile(ours, theirs)
}
