package pattern

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Placeholders lists what may stand between braces in the path of an input.
var Placeholders = []string{"kiosk", "runner", "type", "date"}

// dateExpressions holds what each placeholder for a date matches. So {month}.csv does not take sales.csv for its own.
var dateExpressions = map[string]string{
	"date":    `(\d{4}-\d\d-\d\d|\d{8})`,
	"day":     `(\d{4}-\d\d-\d\d)`,
	"week":    `(\d{4}-\d\d-\d\d)`,
	"month":   `(\d{4}-\d\d)`,
	"quarter": `(\d{4}-Q\d)`,
	"year":    `(\d{4})`,
}

const anyFolders = "**"

var starsOrBraces = regexp.MustCompile(`\*+|\{\w+\}`)

// copyNumber matches what a browser adds to the name of a second download, as in "Ada (1).csv". It has at most
// three digits, so that a year stays part of the name.
const copyNumber = `(?: ?\(\d{1,3}\))*`

// Braced returns the words that a path has between braces, whether they are Placeholders or not.
func Braced(path string) []string {
	var words []string
	for _, text := range starsOrBraces.FindAllString(path, -1) {
		if text[0] == '{' {
			words = append(words, strings.Trim(text, "{}"))
		}
	}
	return words
}

// part is one name in a pattern.
type part struct {
	// text is as written.
	text string
	// expression is nil for a plain name, and for **. It has a group for each of placeholders.
	expression   *regexp.Regexp
	placeholders []string
	// around holds the expressions before, between and after those groups.
	around []string
}

func newPart(name string, placeholders []string) part {
	name = norm.NFC.String(name)
	p := part{text: name}
	if name == anyFolders {
		return p
	}
	// expression matches the text from the last placeholder up to name[translated].
	var expression string
	var translated int
	for _, bounds := range starsOrBraces.FindAllStringIndex(name, -1) {
		start, end := bounds[0], bounds[1]
		word := strings.Trim(name[start:end], "{}")
		switch {
		case name[start] == '*':
			expression += literal(name[translated:start]) + `.*`
		case slices.Contains(placeholders, word):
			p.around = append(p.around, expression+literal(name[translated:start]))
			p.placeholders = append(p.placeholders, word)
			expression = ""
			if endsBaseName := end == len(name) || name[end] == '.'; endsBaseName {
				expression = copyNumber
			}
		default:
			continue
		}
		translated = end
	}
	if translated > 0 {
		p.around = append(p.around, expression+literal(name[translated:]))
		p.expression = p.expressionGiven(nil)
	}
	return p
}

// expressionGiven returns the part's expression, in which a placeholder for a name that is known matches only that.
func (p part) expressionGiven(known map[string]string) *regexp.Regexp {
	expression := p.around[0]
	for i, placeholder := range p.placeholders {
		group := `(.+?)`
		if name, isKnown := known[placeholder]; isKnown {
			group = `((?i)` + literal(name) + `)`
		}
		expression += cmp.Or(dateExpressions[placeholder], group) + p.around[i+1]
	}
	return regexp.MustCompile(`(?s)^` + expression + `$`)
}

// literal returns the expression that matches some text. A byte that is not UTF-8
// would not compile, so it becomes U+FFFD, which is how regexp reads it in a name.
func literal(text string) string { return regexp.QuoteMeta(string([]rune(text))) }

func (p part) isPlain() bool { return p.expression == nil && p.text != anyFolders }

// match reports whether a name fits the part, and returns earlier with the values of the part's placeholders added.
// A placeholder that comes twice must match the same text.
func (p part) match(name string, earlier map[string]string) (values map[string]string, ok bool) {
	name = norm.NFC.String(name)
	if p.expression == nil {
		return earlier, name == p.text
	}
	if isHidden(name) && !isHidden(p.text) {
		return nil, false
	}
	groups := p.expression.FindStringSubmatch(name)
	values, ok = p.valuesOf(groups, earlier)
	if ok || groups == nil {
		return values, ok
	}
	// A placeholder takes as little as it can, which may be less than its folder has shown it to be.
	return p.valuesOf(p.expressionGiven(earlier).FindStringSubmatch(name), earlier)
}

// valuesOf returns earlier with what the groups of a match have added. It fails if they disagree, or are nil.
func (p part) valuesOf(groups []string, earlier map[string]string) (values map[string]string, ok bool) {
	if groups == nil {
		return nil, false
	}
	values = maps.Clone(earlier)
	for i, placeholder := range p.placeholders {
		value := groups[i+1]
		if placeholder == "date" {
			value = withDashes(value)
		}
		if first, isRepeated := values[placeholder]; isRepeated && !strings.EqualFold(first, value) {
			return nil, false
		}
		values[placeholder] = value
	}
	return values, true
}

// withDashes returns a date of the form YYYYMMDD or YYYY-MM-DD as the latter.
func withDashes(date string) string {
	if strings.Contains(date, "-") {
		return date
	}
	return date[:4] + "-" + date[4:6] + "-" + date[6:]
}

// isHidden reports whether a name is hidden, or that of the file that Office keeps beside an open one.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") }
