package totals

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/cell"
)

// visitsOn returns a visit to one page for each date, with ids from firstID on.
func visitsOn(a *Adder, firstID int64, dates ...string) (rows []Row) {
	for i, date := range dates {
		row := Row{ID: firstID + int64(i), Hour: NoHour, Amount: cell.Quantity{Whole: 1}}
		row.Words[0] = a.Word(0, "/a")
		row.Words[DateColumn] = a.Word(DateColumn, date)
		rows = append(rows, row)
	}
	return rows
}

func TestWhatRowsAddToTheirBlocks(t *testing.T) {
	const mon, tue = "2026-06-01", "2026-06-02"
	for _, c := range []struct {
		name    string
		stored  []block
		firstID int64
		dates   []string
		want    []block
	}{
		{
			name:  "three rows to a total are summed by day",
			dates: []string{tue, tue, tue, mon, mon, mon},
			want:  []block{{Rows: 6, FirstDate: mon, LastDate: tue, ByDay: true}},
		},
		{
			name:  "fewer are not",
			dates: []string{mon, mon, mon, tue, tue},
			want:  []block{{Rows: 5, FirstDate: mon, LastDate: tue}},
		},
		{
			name:   "a stored block stays as it was decided",
			stored: []block{{ByDay: true}},
			dates:  []string{mon},
			want:   []block{{Rows: 1, FirstDate: mon, LastDate: mon, ByDay: true}},
		},
		{
			name:    "a block has 4,096 ids",
			firstID: 4095,
			dates:   []string{"", tue},
			want:    []block{{Rows: 1}, {Number: 1, Rows: 1, FirstDate: tue, LastDate: tue}},
		},
	} {
		a := newAdder(Visits, c.stored, nil)
		a.Add(visitsOn(a, c.firstID, c.dates...))
		if got := a.pending.blocks; !slices.Equal(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestAnAdderIsFullAfter28MiB(t *testing.T) {
	a := newAdder(Visits, nil, nil)
	text := strings.Repeat("x", 1<<20)
	for i := range 28 {
		if a.Full() {
			t.Fatalf("it is full after %d MiB", i)
		}
		a.Word(0, text[i:])
	}
	if !a.Full() {
		t.Error("it is not full")
	}
	must(t, a.Flush())
	if a.Full() {
		t.Error("it is full after a flush")
	}
}

func TestOverflowIsAnError(t *testing.T) {
	for _, c := range []struct {
		first, second int64
		want          error
	}{
		{math.MaxInt64 - 1, 1, nil},
		{math.MaxInt64, 1, errOverflow},
		{math.MaxInt64, -1, nil},
		{-math.MaxInt64, -2, errOverflow},
	} {
		a := newAdder(Visits, nil, func(*summary) error { return nil })
		rows := visitsOn(a, 1, "", "")
		rows[0].Amount.Whole = c.first
		rows[1].Amount.Whole = c.second
		a.Add(rows)
		if err := a.Flush(); !errors.Is(err, c.want) {
			t.Errorf("%d + %d gives %v, want %v", c.first, c.second, err, c.want)
		}
	}
}

func TestWhatARowMeasures(t *testing.T) {
	for _, c := range []struct {
		log           *Log
		amount, extra int64
		want          Sums
	}{
		{Sales, -2, -500, Sums{Rows: 1, Amount: -2, Extra: -500, Known: 1}},
		{Sales, 2, 0, Sums{Rows: 1, Amount: 2, Known: 1}},
		{Sales, 2, Null, Sums{Rows: 1, Amount: 2}},
		{Diary, 900, 60, Sums{Rows: 1, Amount: 900, Extra: 60, Known: 1, Paced: 1, PacedAmount: 900, PacedExtra: 60}},
		{Diary, 900, 0, Sums{Rows: 1, Amount: 900, Known: 1}},
		{Diary, Null, 60, Sums{Rows: 1, Extra: 60}},
		{Visits, 3, Null, Sums{Rows: 1, Amount: 3}},
	} {
		var got Sums
		c.log.measure(&got, cell.Quantity{Whole: c.amount}, c.extra)
		if got != c.want {
			t.Errorf("%s, %d and %d: got %v, want %v", c.log.Name, c.amount, c.extra, got, c.want)
		}
	}
}
