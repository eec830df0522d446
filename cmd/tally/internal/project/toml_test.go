package project

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestParseEntries(t *testing.T) {
	const text = `# ours
[[source]]
name = 'x' # why
list = [
  "1",
  2,
]

[[output]]
on = true
day = 2026-03-01
`
	want := []entry{
		{kind: "source", line: 2, keys: []key{
			{name: "name", line: 3, values: []string{"x"}},
			{name: "list", line: 4, values: []string{"1", "2"}},
		}},
		{kind: "output", line: 9, keys: []key{
			{name: "on", line: 10, values: []string{"true"}, isSwitch: true},
			{name: "day", line: 11, values: []string{"2026-03-01"}},
		}},
	}
	fromNotepad := byteOrderMark + strings.ReplaceAll(text, "\n", "\r\n")
	for _, text := range []string{text, fromNotepad} {
		got, problem := parseEntries([]byte(text))
		if problem != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v, %v", text, got, problem)
		}
	}
}

func TestFaultsOfSyntax(t *testing.T) {
	for _, c := range []struct {
		text string
		line int
		says string
	}{
		{"\xff\xfe[\x00", 1, "UTF-16"},
		{"x = 1", 1, "before any table"},
		{"\n[source]", 2, "two brackets"},
		{"[[sauce]]", 1, "not a table"},
		{"[[source]]\nx = 1\nx = 2", 3, "already defined"},
		{"[[source]]\nx = 2d", 2, "straight quotes"},
		{"[[source]]\nx = “a”", 2, "straight quotes"},
		{"[[source]]\r\nx = \"C:\\Users\"\r\n", 2, backslashHint},
		{"[[source]]\nx = {kiosk = 'Park'}", 2, "cannot take a table"},
		{"[[source]]\nx = [[1]]", 2, "list of lists"},
	} {
		_, problem := parseEntries([]byte(c.text))
		if problem == nil || problem.Line != c.line || !strings.Contains(problem.Cause+problem.Hint, c.says) {
			t.Errorf("%q gives %#v, want %q on line %d", c.text, problem, c.says, c.line)
		}
	}
}

func TestAppendKeepsTheLayout(t *testing.T) {
	added := entry{kind: "a", keys: []key{{name: "on", values: []string{"true"}, isSwitch: true}}}
	for text, want := range map[string]string{
		"":                         "[[a]]\non = true\n",
		byteOrderMark:              byteOrderMark + "[[a]]\non = true\n",
		"# no end":                 "# no end\n\n[[a]]\non = true\n",
		"# gap\n\n":                "# gap\n\n[[a]]\non = true\n",
		byteOrderMark + "# pc\r\n": byteOrderMark + "# pc\r\n\r\n[[a]]\r\non = true\r\n",
	} {
		if got := string(appendEntry([]byte(text), added)); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}

// FuzzAppend checks that any text is parsed or refused, and that any value comes back as it was appended.
func FuzzAppend(f *testing.F) {
	f.Add("", `C:\tills\"new"`)
	f.Add("[[source]]\r\nx = '''\n'''# end", "\x00\t\r\n\x7f\u0085\ufeff\ufffd😀")
	f.Add("[[source]]\nx = [", "")
	f.Fuzz(func(t *testing.T, text, value string) {
		before, problem := parseEntries([]byte(text))
		if problem != nil || !utf8.ValidString(value) {
			return
		}
		one := key{name: "one", values: []string{value}}
		two := key{name: "two", values: []string{value, value + "'"}}
		appended := appendEntry([]byte(text), entry{kind: sourceKind, keys: []key{one, two}})
		after, problem := parseEntries(appended)
		if problem != nil || len(after) != len(before)+1 || !bytes.HasPrefix(appended, []byte(text)) {
			t.Fatalf("%q gives %+v, %v", appended, after, problem)
		}
		keys := after[len(before)].keys
		if !slices.Equal(keys[0].values, one.values) || !slices.Equal(keys[1].values, two.values) {
			t.Errorf("%q comes back as %+v", value, keys)
		}
	})
}
