package config

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestParse(t *testing.T) {
	const text = "# ours\n[[a]]\nname = 'x' # why\nlist = [\n  \"1\",\n  2,\n]\n\n[[b]]\non = true\nday = 2026-03-01\n"
	want := []Table{
		{"a", 2, []Key{{Name: "name", Line: 3, Values: []string{"x"}}, {Name: "list", Line: 4, Values: []string{"1", "2"}}}},
		{"b", 9, []Key{{Name: "on", Line: 10, Values: []string{"true"}, IsSwitch: true}, {Name: "day", Line: 11, Values: []string{"2026-03-01"}}}},
	}
	for _, text := range []string{text, bom + strings.ReplaceAll(text, "\n", "\r\n")} {
		if got, err := Parse([]byte(text), "a", "b"); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v, %v", text, got, err)
		}
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		text string
		line int
		says string
	}{
		{"\xff\xfe[\x00", 1, "UTF-16"},
		{"x = 1", 1, "before any table"},
		{"\n[a]", 2, "two brackets"},
		{"[[c]]", 1, "not a table"},
		{"[[a]]\nx = 1\nx = 2", 3, "already defined"},
		{"[[a]]\nx = 2d", 2, "straight quotes"},
		{"[[a]]\nx = “a”", 2, "straight quotes"},
		{"[[a]]\r\nx = \"C:\\Users\"\r\n", 2, BackslashHint},
		{"[[a]]\nx = {kiosk = 'Park'}", 2, "cannot take a table"},
		{"[[a]]\nx = [[1]]", 2, "list of lists"},
	} {
		if _, fault := Parse([]byte(c.text), "a"); fault == nil || fault.Line != c.line || !strings.Contains(fault.Cause+fault.Hint, c.says) {
			t.Errorf("%q gives %#v, want %q on line %d", c.text, fault, c.says, c.line)
		}
	}
}

func TestAppendKeepsTheLayout(t *testing.T) {
	table := Table{Kind: "a", Keys: []Key{{Name: "on", Values: []string{"true"}, IsSwitch: true}}}
	for text, want := range map[string]string{
		"":               "[[a]]\non = true\n",
		bom:              bom + "[[a]]\non = true\n",
		"# no end":       "# no end\n\n[[a]]\non = true\n",
		"# gap\n\n":      "# gap\n\n[[a]]\non = true\n",
		bom + "# pc\r\n": bom + "# pc\r\n\r\n[[a]]\r\non = true\r\n",
	} {
		if got := string(Append([]byte(text), table)); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}

// FuzzAppend checks that any text is parsed or refused, and that any value comes back as it was appended.
func FuzzAppend(f *testing.F) {
	f.Add("", `C:\tills\"new"`)
	f.Add("[[a]]\r\nx = '''\n'''# end", "\x00\t\r\n\x7f\u0085\ufeff\ufffd😀")
	f.Add("[[a]]\nx = [", "")
	f.Fuzz(func(t *testing.T, text, value string) {
		before, err := Parse([]byte(text), "a")
		if err != nil || !utf8.ValidString(value) {
			return
		}
		values := []string{value, value + "'"}
		after := Append([]byte(text), Table{Kind: "a", Keys: []Key{{Name: "one", Values: values[:1]}, {Name: "two", Values: values}}})
		tables, err := Parse(after, "a")
		if err != nil || len(tables) != len(before)+1 || !bytes.HasPrefix(after, []byte(text)) {
			t.Fatalf("%q gives %+v, %v", after, tables, err)
		}
		if keys := tables[len(before)].Keys; !slices.Equal(keys[0].Values, values[:1]) || !slices.Equal(keys[1].Values, values) {
			t.Errorf("%q comes back as %+v", value, keys)
		}
	})
}
