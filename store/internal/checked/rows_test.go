package checked_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/spool"
	"github.com/tally/tally/store/internal/tables"
)

func TestRowsComeBackAsTheyWereAdded(t *testing.T) {
	const count = 70_000
	fields := []tables.Field{
		{Type: tables.Name}, {Type: tables.FreeText}, {Type: tables.Number}, {Type: tables.Day}, {Type: tables.Clock},
	}
	kiosks := []*checked.Entry{{Text: "Park"}, {Text: "Пирс"}}
	numbers := []int64{0, -1, checked.Null, 1 << 60, -1 << 60}
	var buffer spool.Buffer
	defer buffer.Close()
	w := checked.NewWriter(&buffer, fields)
	for i := range count {
		values := []checked.Value{
			{Entry: kiosks[i%2]}, {Text: fmt.Append(nil, i)}, {Number: numbers[i%5]},
			{Number: checked.Null}, {Number: int64(i)},
		}
		if err := w.Add(2*i+2, values); err != nil {
			t.Fatal(err)
		}
	}
	rows, err := w.Close()
	if err != nil {
		t.Fatal(err)
	}
	for position, want := range map[int64]string{
		-1:        "0 []",
		0:         "2 [Park 0 0  00:00:00]",
		2:         "6 [Park 2   00:00:02]",
		32_768:    "65538 [Park 32768 1152921504606846976  09:06:08]",
		count - 1: "140000 [Пирс 69999 -1152921504606846976  19:26:39]",
		count:     "0 []",
	} {
		if line, texts, err := rows.Show(position); fmt.Sprint(line, " ", texts) != want || err != nil {
			t.Errorf("row %d is %d %q, %v; want %s", position, line, texts, err, want)
		}
	}
	for line, want := range map[int64]int64{0: 0, 2: 1, 65_536: 32_768, 65_539: 32_769, 140_000: count} {
		if got, err := rows.After(line); got != want || err != nil {
			t.Errorf("After(%d) = %d, %v; want %d", line, got, err, want)
		}
	}
}

// writeTexts returns rows of one field, which have some values.
func writeTexts(t *testing.T, values []checked.Value) *checked.Rows {
	t.Helper()
	buffer := new(spool.Buffer)
	t.Cleanup(func() { buffer.Close() })
	w := checked.NewWriter(buffer, []tables.Field{{Type: tables.FreeText}})
	for i, value := range values {
		if err := w.Add(i+1, []checked.Value{value}); err != nil {
			t.Fatal(err)
		}
	}
	rows, err := w.Close()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestWhereABatchEnds(t *testing.T) {
	halfMiB := strings.Repeat("x", 1<<19)
	entry := checked.Value{Entry: &checked.Entry{Text: halfMiB}}
	for _, c := range []struct {
		name   string
		values []checked.Value
		want   []int
	}{
		{"at 32,768 rows", make([]checked.Value, 32_769), []int{32_768, 1}},
		{"at 1 MiB of text", []checked.Value{{Text: []byte(halfMiB)}, {Text: []byte(halfMiB)}, {}}, []int{2, 1}},
		{"not a byte before", []checked.Value{{Text: []byte(halfMiB)}, {Text: []byte(halfMiB[1:])}, {}}, []int{3}},
		{"an entry counts once", []checked.Value{entry, entry, entry}, []int{3}},
	} {
		var got []int
		for batch, err := range writeTexts(t, c.values).Batches(0) {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, batch.Len())
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: the batches have %v rows, want %v", c.name, got, c.want)
		}
	}
}

func TestFilter(t *testing.T) {
	batch := &checked.Batch{
		Start:   10,
		Lines:   []int64{2, 3, 4},
		Columns: []checked.Column{{Values: []int64{0, 0, 1}, Dictionary: []string{"Park", "Pier"}}, {}},
	}
	filtered, positions := batch.Filter(func(position int64) bool { return position != 11 })
	if !slices.Equal(positions, []int64{10, 12}) || !slices.Equal(filtered.Lines, []int64{2, 4}) {
		t.Fatalf("kept the positions %v, on the lines %v", positions, filtered.Lines)
	}
	if got := filtered.Columns[0].Text(tables.Name, 1); got != "Pier" {
		t.Errorf("the second row has %q, want Pier", got)
	}
	if got := filtered.Columns[1].At(1); got != checked.Null {
		t.Errorf("a column with no values has %d", got)
	}
}
