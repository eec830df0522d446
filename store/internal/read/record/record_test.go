package record_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tally/tally/store/internal/read/record"
)

func TestSetPadsAShortRecord(t *testing.T) {
	r := record.Record{Cells: [][]byte{[]byte("a")}}
	r.Set(2, []byte("1"), record.Number)
	if got := fmt.Sprintf("%q", r.Cells); got != `["a" "" "1"]` {
		t.Errorf("the cells are %s", got)
	}
	if want := []record.Kind{record.Text, record.Text, record.Number}; !slices.Equal(r.Kinds, want) {
		t.Errorf("the kinds are %v, want %v", r.Kinds, want)
	}
	if r.Cell(3) != nil || r.Kind(3) != record.Text {
		t.Error("a column past the end is not blank text")
	}
}

func TestCloneSharesNoBytes(t *testing.T) {
	line := []byte("a,b")
	r := record.Record{Raw: line, Cells: [][]byte{line[:1], line[2:]}}
	clone := r.Clone()
	copy(line, "x,y")
	if got := fmt.Sprintf("%s %s", clone.Raw, clone.Cells); got != "a,b [a b]" {
		t.Errorf("the clone became %s", got)
	}
}

func TestColumnsKeepTheOrderOfFirstUse(t *testing.T) {
	columns := record.Columns{}
	for _, name := range []string{"b", "a", "b", "c"} {
		columns.Add(name)
	}
	if got := columns.Names(); !slices.Equal(got, []string{"b", "a", "c"}) {
		t.Errorf("got %q", got)
	}
}

func TestSixteenMebibytesOfTextAreKept(t *testing.T) {
	const perEntry = 32
	for size, isRefused := range map[int]bool{16<<20 - 2*perEntry: false, 16<<20 - 2*perEntry + 1: true} {
		var kept record.KeptText
		if err := kept.Add(size); err != nil {
			t.Fatal(err)
		}
		if err := kept.Add(0); record.IsFault(err) != isRefused {
			t.Errorf("after %d bytes: %v", size, err)
		}
	}
}
