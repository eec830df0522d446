package project

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/tally/tally/store"
)

// The kinds of entry.
const (
	sourceKind = "source"
	outputKind = "output"
)

const byteOrderMark = "\ufeff"

// backslashHint is for a path that was written as on Windows.
const backslashHint = `write a path with / in place of \, as in "tills/*.csv"; that works on Windows too`

// entry is one [[source]] or [[output]] as it is written, with its keys in order. TOML calls it a table.
type entry struct {
	kind string
	line int
	keys []key
}

// key returns the key of a name, or the zero key.
func (e entry) key(name string) key {
	for _, k := range e.keys {
		if k.name == name {
			return k
		}
	}
	return key{}
}

// lineOf returns the line of a key, or of the entry if it has no such key.
func (e entry) lineOf(name string) int { return cmp.Or(e.key(name).line, e.line) }

// parseEntries returns the entries of a file in order, or else what is wrong with a line. It knows TOML, and not
// what any key means.
func parseEntries(text []byte) ([]entry, *store.Problem) {
	if bytes.HasPrefix(text, []byte("\xff\xfe")) || bytes.HasPrefix(text, []byte("\xfe\xff")) {
		return nil, &store.Problem{Line: 1, Cause: "the file is in UTF-16", Hint: "save it as UTF-8"}
	}
	text = bytes.TrimPrefix(text, []byte(byteOrderMark))
	// Only the decoder finds every fault, such as a key given twice. Only the parser gives the lines.
	if err := toml.Unmarshal(text, &map[string]any{}); err != nil {
		return nil, syntaxProblem(text, err)
	}
	var entries []entry
	var parser unstable.Parser
	parser.Reset(text)
	for parser.NextExpression() {
		node := parser.Expression()
		name, line := nameOf(&parser, node)
		isKind := name == sourceKind || name == outputKind
		switch {
		case node.Kind == unstable.ArrayTable && isKind:
			entries = append(entries, entry{kind: name, line: line})
		case node.Kind != unstable.KeyValue:
			return nil, &store.Problem{
				Line:  line,
				Cause: fmt.Sprintf("%q is not a table that tally.toml has", name),
				Hint:  "start each with [[source]] or [[output]], in two brackets",
			}
		case entries == nil:
			return nil, &store.Problem{
				Line:  line,
				Cause: fmt.Sprintf("the key %q stands before any table", name),
				Hint:  "put it under [[source]] or [[output]]",
			}
		default:
			k, problem := parseKey(name, line, node.Value())
			if problem != nil {
				return nil, problem
			}
			last := &entries[len(entries)-1]
			last.keys = append(last.keys, k)
		}
	}
	return entries, nil
}

// nameOf returns the name of a header or key, with any dots in it, and its line.
func nameOf(parser *unstable.Parser, node *unstable.Node) (name string, line int) {
	var parts []string
	for keys := node.Key(); keys.Next(); {
		parts = append(parts, string(keys.Node().Data))
		line = parser.Shape(keys.Node().Raw).Start.Line
	}
	return strings.Join(parts, "."), line
}

func parseKey(name string, line int, value *unstable.Node) (key, *store.Problem) {
	k := key{name: name, line: line, isSwitch: value.Kind == unstable.Bool}
	for _, item := range itemsOf(value) {
		if item.Kind == unstable.Array || item.Kind == unstable.InlineTable {
			return key{}, &store.Problem{
				Line:  line,
				Cause: name + " cannot take a table, or a list of lists",
				Hint:  `write pairs as text, such as set = ["kiosk=Park"]`,
			}
		}
		k.values = append(k.values, string(item.Data))
	}
	return k, nil
}

// itemsOf returns the items of a list, or else the value itself.
func itemsOf(value *unstable.Node) []*unstable.Node {
	if value.Kind != unstable.Array {
		return []*unstable.Node{value}
	}
	var items []*unstable.Node
	for children := value.Children(); children.Next(); {
		items = append(items, children.Node())
	}
	return items
}

func syntaxProblem(text []byte, err error) *store.Problem {
	problem := &store.Problem{Line: 1, Cause: strings.TrimPrefix(err.Error(), "toml: ")}
	if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
		problem.Line, _ = decodeErr.Position()
	}
	lines := strings.Split(string(text), "\n")
	problem.Hint = syntaxHint(lines[min(problem.Line, len(lines))-1])
	return problem
}

// syntaxHint returns a hint for the usual slips in a line that is not TOML, or "".
func syntaxHint(line string) string {
	if strings.Contains(line, `\`) {
		return backslashHint
	}
	_, value, _ := strings.Cut(line, "=")
	value = strings.TrimSpace(value)
	if value != "" && !strings.ContainsAny(value[:1], `"'[`) {
		return `put text between straight quotes, as in expect = "2d"`
	}
	return ""
}
