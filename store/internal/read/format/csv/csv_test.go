package csv_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/formattest"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/record"
)

// describe returns each record as its line, its cells and any flags.
func describe(all []*record.Record) string {
	var texts []string
	for _, r := range all {
		text := fmt.Sprintf("%d%q", r.Line, formattest.Cells(r))
		if r.Unended {
			text += "open"
		}
		if r.Fault != "" {
			text += "fault"
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, " ")
}

func TestDelimitedRecordsAndTheirLines(t *testing.T) {
	for text, want := range map[string]string{
		"a,\"b,c\"\r\n\"\",\"d\"\"e\"\r\n": `1["a" "b,c"] 2["" "d\"e"]`,
		"\"a\r\nb\";1\rc;2":                `1["a\r\nb" "1"] 3["c" "2"]open`,
		"a, \"b\" ,c\n":                    `1["a" "b" "c"]`,
		"SEP=|\na,b|c\n":                   `2["a,b" "c"]`,
		"a,\"b\nc,d\n":                     `1["a"]fault 2["c" "d"]`,
		"\ufeff\"ʤ\",\"{\"\"k\"\": 1}\"\n": `1["ʤ" "{\"k\": 1}"]`,
		"\"12\" cone\",\"Big\" cone\n":     `1["12\" cone" "\"Big\" cone"]`,

		// A whole record in quotes has three cells or more, and as many as those above it.
		"\"a,b\"\n":                           `1["a,b"]`,
		"\"a,b,c\"\n\"d,e,f\"\n\"g,h,i,j\"\n": `1["a" "b" "c"] 2["d" "e" "f"] 3["g,h,i,j"]`,
	} {
		all, _ := formattest.Records(t, text, input.Options{})
		if got := describe(all); got != want {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
}

func TestLikeliestDelimiter(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       byte
	}{
		{"the most even", "a;b,c\nd,e\n", ','},
		{"a tie", "a;1,5\nb;2,5\n", ';'},
		{"none", "a\nb\n", ','},
		{"in the 100th record", strings.Repeat("a\n", 99) + "b|c\n", '|'},
		{"in the 101st", strings.Repeat("a\n", 100) + "b|c\n", ','},
		{"sep= with text in its 64th byte", "sep=:" + strings.Repeat(" ", 58) + "x\n", ','},
		{"sep= with text in its 65th", "sep=:" + strings.Repeat(" ", 59) + "x\n", ':'},
	} {
		if got := formattest.View(t, c.text).Delimiter; got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestLimitsOfARecord(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{strings.Repeat("x", 1<<20), ""},
		{strings.Repeat("x", 1<<20+1), "the record is over the limit of 1 MiB"},
		{strings.Repeat(",", 19_999), ""},
		{strings.Repeat(",", 20_000), "the record is over the limit of 20,000 columns"},
	} {
		if got := formattest.Refusal(t, c.text+"\r\n", input.Options{Delimiter: ','}); got != c.want {
			t.Errorf("%d bytes: got %q, want %q", len(c.text), got, c.want)
		}
	}
}

func TestRecordsAcrossTheEdgeOfTheBuffer(t *testing.T) {
	const bufferSize = 64 << 10
	const last = "\"é\"\"\r\n\",b\r\nc,d\r\n"
	const want = `2["é\"\r\n" "b"] 4["c" "d"]`
	for padding := bufferSize - len(last) - 4; padding <= bufferSize; padding++ {
		all, fault := formattest.Records(t, strings.Repeat("x", padding)+",\r\n"+last, input.Options{})
		if got := describe(formattest.BelowHeader(all)); fault != nil || got != want {
			t.Fatalf("after %d bytes: %s, %v", padding, got, fault)
		}
	}
}

// FuzzDelimited checks that any text gives records or a fault, and that whatever encoding/csv writes is read back.
func FuzzDelimited(f *testing.F) {
	f.Add("a,\"b\"\"\n\",c\r\n|;\tsep=")
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = formattest.Records(t, text, input.Options{Format: input.CSV})

		cells := append([]string{"first"}, strings.Split(text, "|")...)
		if !utf8.ValidString(text) || len(cells) > record.MaxColumns || len(text) >= record.MaxBytes/4 {
			return
		}
		// The first line keeps control characters out of the head, where they would make the file look binary.
		saved := bytes.NewBufferString(content.BOM + strings.Repeat("x", content.HeadSize) + "\n")
		_ = csv.NewWriter(saved).WriteAll([][]string{cells})
		all, fault := formattest.Records(t, saved.String(), input.Options{Format: input.CSV, Delimiter: ','})
		if len(all) != 2 || !slices.Equal(formattest.Cells(all[1]), cells) {
			t.Errorf("%q came back as %d records, %v", cells, len(all), fault)
		}
	})
}
