package checked_test

import (
	"fmt"
	"testing"

	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/spool"
	"github.com/tally/tally/store/internal/tables"
)

func TestRowsComeBackAsTheyWereAdded(t *testing.T) {
	const count = 70_000
	fields := []tables.Field{{Type: tables.Name}, {Type: tables.Free}, {Type: tables.Number}, {Type: tables.Day}, {Type: tables.Clock}}
	words := []*checked.Word{{Text: "Park"}, {Text: "Пирс"}}
	numbers := []int64{0, -1, checked.Null, 1 << 60, -1 << 60}
	var buffer spool.Buffer
	defer buffer.Close()
	w := checked.NewWriter(&buffer, fields)
	for i := range count {
		values := []checked.Value{{Word: words[i%2]}, {Text: fmt.Append(nil, i)}, {N: numbers[i%5]}, {N: checked.Null}, {N: int64(i)}}
		if err := w.Add(2*i+2, values); err != nil {
			t.Fatal(err)
		}
	}
	rows, err := w.Close()
	if err != nil {
		t.Fatal(err)
	}
	for position, want := range map[int64]string{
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
