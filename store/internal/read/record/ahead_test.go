package record

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"testing"
)

// reusingReader yields so many records and then an error. Like a format, it writes each over the one before. Two cells
// are cut from Raw, and the third is not.
func reusingReader(count int, end error) Reader {
	r := &Record{}
	var raw, apart []byte
	return ReaderFunc(func() (*Record, error) {
		line := r.Line + 1
		if line > count {
			return nil, end
		}
		r.Reset(line)
		raw = fmt.Appendf(raw[:0], "%d,%s", line, bytes.Repeat([]byte("x"), line%50))
		apart = fmt.Appendf(apart[:0], "apart %d", line)
		first, second, _ := bytes.Cut(raw, []byte(","))
		r.Raw = raw
		r.Cells = append(r.Cells, first, second, apart)
		if line%3 == 0 {
			r.Kinds = append(r.Kinds, Number, Text, Kind(line%2))
			r.Fault = "a fault"
		}
		return r, nil
	})
}

func TestAheadGivesWhatItsSourceDoes(t *testing.T) {
	for _, count := range []int{0, firstAhead - 1, firstAhead, firstAhead + 1, 3 * firstAhead} {
		for _, end := range []error{io.EOF, errors.New("damaged")} {
			plain := reusingReader(count, end)
			ahead := NewAhead(reusingReader(count, end))
			for range count + 2 {
				want, wantErr := plain.Next()
				got, err := ahead.Next()
				if fmt.Sprint(got) != fmt.Sprint(want) || !errors.Is(err, wantErr) {
					t.Fatalf("of %d records: got %v, %v, want %v, %v", count, got, err, want, wantErr)
				}
			}
			ahead.Close()
		}
	}
}

func TestAheadLeavesItsSourceAloneOnceClosed(t *testing.T) {
	calls := 0
	source := reusingReader(100*firstAhead, io.EOF)
	ahead := NewAhead(ReaderFunc(func() (*Record, error) {
		calls++
		return source.Next()
	}))
	for range firstAhead + 1 {
		if _, err := ahead.Next(); err != nil {
			t.Fatal(err)
		}
	}
	ahead.Close()
	if next, err := source.Next(); err != nil || next.Line != calls+1 {
		t.Errorf("after %d calls, the source gives %v, %v", calls, next, err)
	}
}
