package columns_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

const smallTable = "item,weight\na,1\n"

func mustFind(t *testing.T, text string) *columns.Table {
	t.Helper()
	table, err := find(t, text, stock, columns.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestWhatMayStandAboveAHeader(t *testing.T) {
	const (
		data  = "rows of data stand above the header"
		table = "another table stands above"
	)
	for _, c := range []struct{ name, preamble, refusal string }{
		{"9,999 blank lines", strings.Repeat("\n", 9_999), ""},
		{"10,000 blank lines", strings.Repeat("\n", 10_000), "no column"},
		{"a label that fits", "Orders,12\n", ""},
		{"two labels that fit", "Orders,12\nStaff,3\n", data},
		{"a wide line that fits", "Orders,12,x\n", data},
		{"three labels with numbers", "a,b\n1,c\n2,d\n", ""},
		{"four labels with numbers", "a,b\n1,c\n2,d\n3,e\n", table},
		{"two wide lines", "a,b,c\n1,c,d\n", ""},
		{"three wide lines", "a,b,c\n1,c,d\n2,e,f\n", table},
		// Only so much of a preamble is kept to be judged.
		{"data as its 100th record", strings.Repeat("title\n", 99) + "a,1,x\n", data},
		{"data as its 101st record", strings.Repeat("title\n", 100) + "a,1,x\n", ""},
		{"data of 999 cells", "a,1" + strings.Repeat(",x", 997) + "\n", data},
		{"data of 1,000 cells", "a,1" + strings.Repeat(",x", 998) + "\n", ""},
		{"data of 41,942 bytes", "a,1," + strings.Repeat("x", 41_938) + "\n", data},
		{"data of 41,943 bytes", "a,1," + strings.Repeat("x", 41_939) + "\n", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			// A title first keeps a file with no header in reach from counting as blank.
			text := strings.Replace(c.preamble, "\n\n", "title\n\n", 1) + smallTable
			_, err := find(t, text, stock, columns.Options{})
			if c.refusal == "" && err != nil {
				t.Errorf("refused: %v", err)
			}
			if c.refusal != "" && !strings.Contains(fmt.Sprint(err), c.refusal) {
				t.Errorf("got %v, want %s", err, c.refusal)
			}
		})
	}
}

func TestABetterHeaderMayFollowWithinNineRecords(t *testing.T) {
	for gap, wantLine := range map[int]int{8: 10, 9: 1} {
		table := mustFind(t, "name,mass\n"+strings.Repeat("\n", gap)+"item,weight\n")
		if got := table.HeaderLine(); got != wantLine {
			t.Errorf("with %d lines between the two, the header is on line %d, want %d", gap, got, wantLine)
		}
	}
}

func TestAHeaderHasAtMost200Bytes(t *testing.T) {
	for length, wantNote := range map[int]string{200: "km", 201: ""} {
		header := columns.Header{strings.Repeat("x", length-len("(km)")) + "(km)"}
		if got := header.Note(0); got != wantNote {
			t.Errorf("a header of %d bytes has the note %q, want %q", length, got, wantNote)
		}
	}
}

func TestAHintLists100Columns(t *testing.T) {
	for count, wantEnd := range map[int]string{100: `#100 "x"`, 101: `#100 "x", and 1 more`} {
		_, err := find(t, "item"+strings.Repeat(",x", count-1)+"\n", stock, columns.Options{})
		fault, ok := errors.AsType[*problem.Problem](err)
		if !ok || !strings.HasSuffix(fault.Hint, wantEnd) {
			t.Errorf("with %d columns the error is %+v, want a hint that ends in %s", count, fault, wantEnd)
		}
	}
}

func TestTheSizeOfTheSample(t *testing.T) {
	// A record counts as its text and 32 bytes for each cell.
	recordOf := func(size int) string { return strings.Repeat("x", size-len(",1")-2*32) + ",1\n" }
	for _, c := range []struct {
		name, data string
		want       int
	}{
		{"100 records", strings.Repeat("a,1\n", 101), 100},
		{"4 MiB", strings.Repeat(recordOf(1<<19), 9), 8},
		{"just under 4 MiB", strings.Repeat(recordOf(1<<19-1), 9), 9},
	} {
		if got := len(mustFind(t, "item,weight\n"+c.data).Sample); got != c.want {
			t.Errorf("%s: the sample has %d records, want %d", c.name, got, c.want)
		}
	}
}

// sampleOf returns a Sample of one column, from values with spaces between them.
func sampleOf(values string) columns.Sample {
	var sample columns.Sample
	for value := range strings.FieldsSeq(values) {
		sample = append(sample, &record.Record{Cells: [][]byte{[]byte(value)}})
	}
	return sample
}

func TestMostlyIsOverTwoThirds(t *testing.T) {
	for values, want := range map[string]bool{"1 2 3 x": true, "1 2 x": false, "1 NA NA": true, "NA": false} {
		if got := sampleOf(values).Mostly(0, notation.LooksLikeNumber); got != want {
			t.Errorf("%s are mostly numbers: %v, want %v", values, got, want)
		}
	}
}

func TestRepeatsIsUnderHalfDistinct(t *testing.T) {
	for values, want := range map[string]bool{"a a b b": false, "a a b b b": true} {
		if got := sampleOf(values).Repeats(0); got != want {
			t.Errorf("%s repeats: %v, want %v", values, got, want)
		}
	}
}

// findsSecondTable reports whether some record is refused as a second header. One is bad if its weight is no number.
func findsSecondTable(t *testing.T, text string) bool {
	t.Helper()
	table := mustFind(t, text)
	rows, err := table.Open()
	if err != nil {
		t.Fatal(err)
	}
	for {
		r, err := rows.Next()
		if errors.Is(err, io.EOF) {
			return false
		}
		if err != nil {
			t.Fatal(err)
		}
		isBad := !notation.LooksLikeNumber(table.Origin("weight").Text(r))
		if rows.RefuseSecondTable(r, isBad, false) != nil {
			return true
		}
	}
}

func TestASecondTable(t *testing.T) {
	const first = "item,weight,bin,row\na,1,x,y\n"
	for below, want := range map[string]bool{
		"weight,item\n":          true,
		"b,heavy,x,y\n":          false,
		"\nb,heavy,x,y\n":        false,
		"\nstaff,hours\n":        true,
		"\nPrinted by:,Ada\n":    false,
		"product,colour,price\n": true,
		"product,colour\n":       false,
	} {
		if got := findsSecondTable(t, first+below); got != want {
			t.Errorf("%q starts a second table: %v, want %v", below, got, want)
		}
	}
}
