// Package config reads tally.toml into tables of keys, each with its line, and
// adds to it. It knows TOML, and not what any key means.
package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// Table is one [[kind]] and its keys, in order.
type Table struct {
	Kind string
	Line int
	Keys []Key
}

// Key returns the key of a name, or the zero Key.
func (t Table) Key(name string) Key {
	for _, key := range t.Keys {
		if key.Name == name {
			return key
		}
	}
	return Key{}
}

// LineOf returns the line of a key, or of the table if it has no such key.
func (t Table) LineOf(name string) int { return cmp.Or(t.Key(name).Line, t.Line) }

// Key is a key and its value, or each value of its list, as text.
type Key struct {
	Name   string
	Line   int
	Values []string
	// IsSwitch is set for true or false.
	IsSwitch bool
}

// Fault is what is wrong with a line.
type Fault struct {
	Line        int
	Cause, Hint string
}

// BackslashHint is for a path that was written as on Windows.
const BackslashHint = `write a path with / in place of \, as in "tills/*.csv"; that works on Windows too`

const bom = "\ufeff"

// Parse returns the tables of a file, in order. Each must be of one of some kinds.
func Parse(text []byte, kinds ...string) ([]Table, *Fault) {
	if bytes.HasPrefix(text, []byte("\xff\xfe")) || bytes.HasPrefix(text, []byte("\xfe\xff")) {
		return nil, &Fault{1, "the file is in UTF-16", "save it as UTF-8"}
	}
	text = bytes.TrimPrefix(text, []byte(bom))
	// The decoder finds every fault, such as a key given twice. The parser then gives the lines.
	if err := toml.Unmarshal(text, &map[string]any{}); err != nil {
		return nil, syntaxError(text, err)
	}
	headers := "[[" + strings.Join(kinds, "]] or [[") + "]]"
	var tables []Table
	var parser unstable.Parser
	parser.Reset(text)
	for parser.NextExpression() {
		node := parser.Expression()
		name, line := nameOf(&parser, node)
		switch {
		case node.Kind == unstable.ArrayTable && slices.Contains(kinds, name):
			tables = append(tables, Table{Kind: name, Line: line})
		case node.Kind != unstable.KeyValue:
			return nil, &Fault{line, fmt.Sprintf("%q is not a table that tally.toml has", name), "start each with " + headers + ", in two brackets"}
		case tables == nil:
			return nil, &Fault{line, fmt.Sprintf("the key %q stands before any table", name), "put it under " + headers}
		default:
			key, fault := newKey(name, line, node.Value())
			if fault != nil {
				return nil, fault
			}
			last := &tables[len(tables)-1]
			last.Keys = append(last.Keys, key)
		}
	}
	return tables, nil
}

func nameOf(parser *unstable.Parser, node *unstable.Node) (name string, line int) {
	var parts []string
	for keys := node.Key(); keys.Next(); {
		parts = append(parts, string(keys.Node().Data))
		line = parser.Shape(keys.Node().Raw).Start.Line
	}
	return strings.Join(parts, "."), line
}

func newKey(name string, line int, value *unstable.Node) (Key, *Fault) {
	key := Key{Name: name, Line: line, IsSwitch: value.Kind == unstable.Bool}
	values := []*unstable.Node{value}
	if value.Kind == unstable.Array {
		values = nil
		for items := value.Children(); items.Next(); {
			values = append(values, items.Node())
		}
	}
	for _, v := range values {
		if v.Kind == unstable.Array || v.Kind == unstable.InlineTable {
			return key, &Fault{line, name + " cannot take a table, or a list of lists", `write pairs as text, such as set = ["kiosk=Park"]`}
		}
		key.Values = append(key.Values, string(v.Data))
	}
	return key, nil
}

func syntaxError(text []byte, err error) *Fault {
	e := &Fault{Line: 1, Cause: strings.TrimPrefix(err.Error(), "toml: ")}
	if decoding, ok := errors.AsType[*toml.DecodeError](err); ok {
		e.Line, _ = decoding.Position()
	}
	lines := bytes.Split(text, []byte("\n"))
	line := lines[min(e.Line, len(lines))-1]
	_, value, isKey := bytes.Cut(line, []byte("="))
	value = bytes.TrimSpace(value)
	switch {
	case bytes.Contains(line, []byte(`\`)):
		e.Hint = BackslashHint
	case isKey && len(value) > 0 && !bytes.ContainsAny(value[:1], `"'[`):
		e.Hint = `put text between straight quotes, as in expect = "2d"`
	}
	return e
}
