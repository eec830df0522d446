package json_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/read/format/formattest"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/record"
)

func TestLayouts(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	for text, want := range map[string]string{
		"{\"a\":1},\n\n// note\n{\"a\":\n{\"a\":2} {}\n[3]\n{\"a\":4}": `1["1"] 4fault 5fault 6fault 7["4"]`,
		"[{\"a\":1},\n{\n\"a\":[2]\n}, 3,]\n[{\"a\":null}]":            `1["1"] 2["[2]"] 4fault 5[""]`,
		"{\n \"a\": 1\n}\n{\n \"a\": \"\\u00e9\"\n}":                   `1["1"] 4["é"]`,
		`[{"a":"` + long + `"},{"a":2}]`:                               `1["` + long + `"] 1["2"]`,
		`{"a":"\x22\xC3\xA9\\x41"}`:                                    `1["\"é\\x41"]`,
	} {
		all, fault := formattest.Records(t, text, input.Options{})
		var described []string
		for _, r := range formattest.BelowHeader(all) {
			if r.Fault == "" {
				described = append(described, fmt.Sprintf("%d%q", r.Line, formattest.Cells(r)))
			} else {
				described = append(described, fmt.Sprintf("%dfault", r.Line))
			}
		}
		if got := strings.Join(described, " "); got != want || fault != nil {
			t.Errorf("%.80q gave %.200s, %v; want %.80s", text, got, fault, want)
		}
	}
}

func TestFaultsThatEndAFile(t *testing.T) {
	for text, want := range map[string]string{
		"[{\"a\":1},\n{\"a\":\nNaN}]":                      "3: not valid JSON",
		`[{"a":1},{"a":2`:                                  "0: the JSON file is damaged or cut short",
		`{"a":` + strings.Repeat("[", 64):                  "1: values are nested past",
		`[{"a":"` + strings.Repeat("x", 1_100_000) + `"}]`: "1: the record is over the limit",
	} {
		_, fault := formattest.Records(t, text, input.Options{})
		if fault == nil || !strings.HasPrefix(fmt.Sprintf("%d: %s", fault.Line, fault.Cause), want) {
			t.Errorf("%.80q gave %v, want %s", text, fault, want)
		}
	}
}

func TestValuesMayBe64Deep(t *testing.T) {
	lists := strings.Repeat("[", 63) + strings.Repeat("]", 63)
	if got := formattest.Columns(t, `{"a":`+lists+"}", input.Options{}, "a"); got != lists {
		t.Errorf("got %s", got)
	}
}

func TestKeyOver1KiBHasNoColumn(t *testing.T) {
	longest := strings.Repeat("k", 1024)
	got := formattest.Table(t, fmt.Sprintf(`{"%s":1,"%sk":2}`, longest, longest), input.Options{})
	if got != longest+"\n1" {
		t.Errorf("got %s", got)
	}
}

func TestNestedKeysWithoutEndDoNotRefuseAFile(t *testing.T) {
	var text strings.Builder
	for i := range record.MaxColumns + 1 {
		fmt.Fprintf(&text, `{"seen":{"user%d":1}}`+"\n", i+record.MaxColumns)
	}
	if parts := formattest.View(t, text.String()).Parts; parts != 1000 {
		t.Errorf("%d parts have a column", parts)
	}
}

func TestHeadersOfOneRequestCrowdOutNoOthers(t *testing.T) {
	var odd []string
	for i := range 30_000 {
		odd = append(odd, fmt.Sprintf(`"X%d":["1"]`, i))
	}
	for layout, column := range map[string]string{
		`{"uri":"/a","headers":{%s}}`: "headers.Agent",
		`{"uri":"/a",%s}`:             "Agent",
	} {
		text := fmt.Sprintf(layout+"\n"+layout+"\n", strings.Join(odd, ","), `"Agent":"bot"`)
		if got := formattest.Columns(t, text, input.Options{}, "uri", column); got != "/a|; /a|bot" {
			t.Errorf("%s: got %s", layout, got)
		}
	}
}

func TestCloudFrontJSONReadsAsItsW3C(t *testing.T) {
	const text = `{"date":"2026-03-01","time":"20:00:00","cs-uri-stem":"/a%2520b","cs-uri-query":"x=1","cs(User-Agent)":"A%20B"}`
	if got := formattest.Columns(t, text, input.Options{}, "cs-uri", "cs(User-Agent)"); got != "/a%20b?x=1|A B" {
		t.Errorf("got %s", got)
	}
	if utc := formattest.View(t, text).UTC; !slices.Equal(utc, []int{1}) {
		t.Errorf("the columns in UTC are %v", utc)
	}
}

// FuzzJSON checks the strings of each record against encoding/json.
func FuzzJSON(f *testing.F) {
	f.Add(`[{"a": "\u00e9\"", "b": [1, {"c": null}]},` + "\n" + `{"d": -1.5e3},]`)
	f.Add("// note\n{\"a\":true}\n{\"a\":")
	f.Fuzz(func(t *testing.T, text string) {
		all, _ := formattest.Records(t, text, input.Options{Format: input.JSON})
		for _, r := range formattest.BelowHeader(all) {
			var object map[string]json.RawMessage
			if r.Fault != "" || !utf8.Valid(r.Raw) || json.Unmarshal(r.Raw, &object) != nil {
				continue
			}
			for key, raw := range object {
				var want string
				got := r.Cell(slices.Index(formattest.Cells(all[0]), key))
				if json.Unmarshal(raw, &want) == nil && string(got) != want {
					t.Errorf("%q is %q, want %q", key, got, want)
				}
			}
		}
	})
}

// FuzzJSONParts checks a nested string against encoding/json.
func FuzzJSONParts(f *testing.F) {
	f.Add("uri", "GET /é\" HTTP/1.1")
	f.Fuzz(func(t *testing.T, key, value string) {
		object := map[string]any{"a": map[string]any{key: []string{value}, "b.b": struct{}{}}, "z": 1}
		text, _ := json.MarshalIndent(object, "", " ")
		all, _ := formattest.Records(t, string(text), input.Options{})
		if !utf8.ValidString(key) || !utf8.ValidString(value) || key == "b.b" || len(text) > 1000 {
			return
		}
		// The keys a and z have the first two columns.
		column := slices.Index(formattest.Cells(all[0]), "a."+key)
		if column < 2 || string(all[1].Cell(column)) != value {
			t.Errorf("%s has %q under %q", text, all[1].Cells, all[0].Cells)
		}
	})
}
