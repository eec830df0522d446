package read

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/format/lazyregexp"
	"github.com/tally/tally/store/internal/tables"
)

// wildcards are what makes a value of --sheet a pattern.
var wildcards = lazyregexp.New(`\*+|\{(?:kiosk|runner|type|date)\}`)

// sheetPattern chooses sheets, or an archive's files, by their names. Letter case makes no difference.
type sheetPattern struct {
	// expression has a group for each of fields.
	expression *regexp.Regexp
	fields     []string
	// folders counts the folders that it names before the file, for an archive.
	folders int
}

// parseSheetPattern returns nil if a value of --sheet is a plain name.
func parseSheetPattern(text string) *sheetPattern {
	// The first test spares most loads the compiling of an expression.
	if !strings.ContainsAny(text, "*{") || !wildcards().MatchString(text) {
		return nil
	}
	text = cell.Tidy(strings.ToValidUTF8(text, "?"))
	p := &sheetPattern{folders: strings.Count(text, "/")}
	literals := wildcards().Split(text, -1)
	expression := regexp.QuoteMeta(literals[0])
	for i, wildcard := range wildcards().FindAllString(text, -1) {
		switch {
		case wildcard[0] == '*':
			expression += `.*`
		case wildcard == "{date}":
			expression += `(\d{4}-\d\d-\d\d|\d{8}|\d\d?\.\d\d?\.\d{4})`
		default:
			expression += `([^/]+?)`
		}
		if wildcard[0] == '{' {
			p.fields = append(p.fields, strings.Trim(wildcard, "{}"))
		}
		expression += regexp.QuoteMeta(literals[i+1])
	}
	p.expression = regexp.MustCompile(`(?is)^` + expression + `$`)
	return p
}

// check refuses a pattern that gives a field which a table lacks, or which a flag gives too.
func (p *sheetPattern) check(table *tables.Table, o Options) error {
	for i, field := range p.fields {
		_, isSet := o.Columns.Set[field]
		switch {
		case !slices.Contains(fieldNames(table.Fields), field):
			return badFlag("sheet", "has {"+field+"}, which is no field of "+table.Name, "")
		case isSet || o.Columns.Map[field] != "" || slices.Contains(p.fields[:i], field):
			return badFlag("sheet", givesTwice(field), "")
		}
	}
	return nil
}

// matchSheet reports whether a name fits, and returns the fields that it gives, as FIELD=VALUE.
func (p *sheetPattern) matchSheet(name string) (named []string, ok bool) {
	groups := p.expression.FindStringSubmatch(cell.Tidy(name))
	if groups == nil {
		return nil, false
	}
	for i, field := range p.fields {
		named = append(named, field+"="+strings.TrimSpace(groups[i+1]))
	}
	return named, true
}

// matchMember is matchSheet for a file in an archive. The pattern may leave out its ending, and its outer folders.
func (p *sheetPattern) matchMember(name string) (named []string, ok bool) {
	parts := strings.Split(strings.ReplaceAll(name, `\`, "/"), "/")
	name = path.Join(parts[max(len(parts)-1-p.folders, 0):]...)
	unpacked := strings.TrimSuffix(name, ".gz")
	if named, ok := p.matchSheet(strings.TrimSuffix(unpacked, path.Ext(unpacked))); ok {
		return named, true
	}
	return p.matchSheet(name)
}
